"""`faces_since` gives a seat the faces that it may have missed, and no others."""

from tests.tables.playing import Evening


def dealt(clock, suits):
    """A table of two whose first deal suits the test, with the seat that starts and the other."""
    for number in range(1, 200):
        game = Evening(clock, secret=f"{number:064x}")
        if suits(game.state.match.position):
            return game, game.state.match.position.turn, 1 - game.state.match.position.turn
    raise AssertionError("No deal suits the test.")


def peeked(clock):
    def peeks_at_another(position):
        held = {hand[0] for hand in position.hands}
        return (
            position.stock[0] in (9, 10) and position.stock[1] < 7 and position.stock[0] not in held
        )

    game, one, other = dealt(clock, peeks_at_another)
    game.get_ready()
    game.move(one, "draw")
    game.move(one, "discard")
    game.move(one, "peek", owner=other, slot=1)
    face = {"owner": other, "slot": 1, "card": game.state.match.position.hands[other][1]}
    return game, one, other, {"seq": game.state.seq, **face}


def test_a_peek_is_given_again_to_the_peeker_alone_until_their_next_move(evening, time_machine):
    game, one, other, face = peeked(time_machine)
    game.move(other, "draw")
    game.move(other, "discard")
    assert game.state.faces_since(0, one) == game.state.faces_since(face["seq"] - 1, one) == [face]
    assert game.state.faces_since(face["seq"], one) == []
    assert game.state.faces_since(0, other) == game.state.faces_since(0, None) == []
    game.move(one, "draw")
    assert game.state.faces_since(0, one) == []


def test_a_mistake_is_given_to_every_seat(evening, time_machine):
    game, one, other, face = peeked(time_machine)
    game.move(other, "throw", owner=one, slot=0, target=1)
    card = game.state.match.position.hands[one][0]
    missed = {"seq": game.state.seq, "owner": one, "slot": 0, "card": card}
    assert game.state.faces_since(0, one) == [face, missed]
    assert game.state.faces_since(0, other) == [missed]


def test_the_two_nearest_cards_are_given_once_and_only_until_ready(evening):
    game = evening()
    game.move(1, "ready")
    hand = game.state.match.position.hands[0]
    nearest = [{"seq": 1, "owner": 0, "slot": slot, "card": hand[slot]} for slot in (2, 3)]
    assert (game.state.faces_since(0, 0), game.state.faces_since(0, 1)) == (nearest, [])

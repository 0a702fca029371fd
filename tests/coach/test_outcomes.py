"""The board after a move that is tried again."""

import pytest

from games.engine import GAMES
from games.engine.fox.cards import SHEEP
from games.reviews.outcomes import states_after
from tests.coach.matches import FoxRound, round_of


def view_after(played, kind, **fields):
    [state] = states_after(played.positions, 0, [{"seat": 0, "type": kind} | fields])
    assert (state["seq"], state["legal"]) == (played.positions[-1].seq + 1, [])
    return state["view"]


def test_a_seen_card_goes_face_up_to_the_pile_and_an_unseen_one_face_down():
    played = FoxRound((5, 6, 3, 12), (1, 1, 2, 2), (4,))
    assert view_after(played, "draw")["drawn"] == "?"
    played.move(0, "draw")
    seen, unseen = (view_after(played, "replace", slot=slot) for slot in (3, 0))
    assert (seen["hands"], seen["discard_top"]) == ([["?", "?", 3, 4], ["?"] * 4], 12)
    assert (unseen["hands"], unseen["discard_top"]) == ([[4, "?", 3, 12], ["?"] * 4], "?")


@pytest.mark.parametrize("made", [(), ("draw",), ("draw", "discard")])
def test_unseen_cards_change_nothing_of_what_any_move_shows(made):
    shown = []
    for own, other in [((5, 6, 3, 12), (1, 1, 2, 2)), ((SHEEP, 0, 3, 12), (9, 8, 7, 6))]:
        played = FoxRound(own, other, (9,))
        for kind in made:
            played.move(0, kind)
        legal = played.positions[-1].state(0)["legal"]
        shown.append(states_after(played.positions, 0, legal))
    assert shown[0] == shown[1] != []


@pytest.mark.parametrize("game", [key for key in GAMES if key != "fox"])
def test_a_card_leaves_the_hand_and_no_other_hand_is_turned_up_even_by_the_last_move(game):
    positions = next(
        found
        for number in range(50)
        if (found := list(round_of(game, "easy", number)))[-1].state(0)["move"].get("card")
    )
    *so_far, last = positions
    seat, move = last.move.seat, last.state(0)["move"]
    [state] = states_after(so_far, seat, [move])
    hands = [
        hand if owner == seat else ["?"] * len(hand)
        for owner, hand in enumerate(last.reveal()["hands"])
    ]
    assert (state["view"]["hands"], state["view"]["scores"]) == (hands, [])
    assert state["view"]["events"] == last.view(seat)["events"]

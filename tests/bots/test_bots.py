"""What holds for the bots of every game."""

import copy
from collections import Counter

import pytest

from games.bots import LEVELS, make_bot
from games.engine import GAMES
from games.engine.game import DEAL
from tests.bots.matches import final, play
from tests.engine.playouts import playout

# Each game's defaults, then each option in turn at the end of its range that is not the default.
SETTINGS = [
    pytest.param(game, options, id=f"{key} {options}")
    for key, game in GAMES.items()
    for options in (
        {},
        *(
            {name: option.values[-1 if option.values[0] == option.default else 0]}
            for name, option in game.options.items()
        ),
    )
]

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
every_level = pytest.mark.parametrize("level", LEVELS)


@every_level
@pytest.mark.parametrize(("game", "options"), SETTINGS)
def test_bots_finish_a_match_with_no_refused_move(game, options, level):
    for seats in (game.seats[0], game.seats[-1]):
        assert final(game, [level] * seats, seats, **options).finished


@every_game
@every_level
def test_rebuilt_bot_chooses_the_same(game, level):
    for match, bots in play(game, [level] * 3, seed=0):
        if match.move == DEAL:
            # The first bot of a match with seed 0 has seed 0.
            rebuilt, states = make_bot(game.key, level, 0), []
        states.append(match.state(0))
        rebuilt.observe(states[-1])
        if match.seq % 5 == 0:
            # This one has never been asked, while the other is asked at every move.
            unasked = make_bot(game.key, level, 0)
            for state in states:
                unasked.observe(state)
            assert unasked.choose() == bots[0].choose()
        assert rebuilt.choose() == rebuilt.choose() == bots[0].choose()


@every_game
@every_level
def test_bot_leaves_the_state_as_it_was(game, level):
    bot = make_bot(game.key, level, 1)
    for match, _ in play(game, ["medium"] * 3, seed=1):
        state = match.state(0)
        was = copy.deepcopy(state)
        bot.observe(state)
        (bot.choose() or {}).clear()
        assert state == was


@every_game
@every_level
@pytest.mark.parametrize("seed", range(5))
def test_bot_can_stand_in_at_any_position(game, level, seed):
    played = playout(game.key, seed)
    follower = make_bot(game.key, level, seed)
    for match in played.positions:
        newcomer = make_bot(game.key, level, seed)
        for bot in (follower, newcomer):
            bot.observe(match.state(0))
            if choice := bot.choose():
                assert match.play(game.parse_move(choice), played.dealer).move.seat == 0
            else:
                assert not match.legal(0)


def test_random_bot_picks_evenly_from_legal():
    bot, picks = make_bot("fox", "random", 1), Counter()
    for seq in range(3000):
        bot.observe({"seat": 0, "seq": seq, "legal": [{"n": n} for n in range(3)]})
        picks[bot.choose()["n"]] += 1
    assert all(900 < picks[n] < 1100 for n in range(3))


@every_level
def test_bot_that_has_seen_nothing_has_no_move(level):
    assert make_bot("fox", level, 1).choose() is None


@pytest.mark.parametrize(("game", "level"), [("chess", "easy"), ("fox", "chess")])
def test_unknown_game_or_level_is_named(game, level):
    with pytest.raises(ValueError, match="'chess'"):
        make_bot(game, level, 1)

"""Tests of the rules that hold for the bots of every game."""

import json
from collections import Counter
from random import Random

import pytest

from games.bots import LEVELS, make_bot
from games.engine import GAMES
from games.engine.game import DEAL
from tests.bots.matches import play, play_to_end, round_limit
from tests.engine.playouts import KITS, playout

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


@pytest.mark.parametrize(("game", "options"), SETTINGS)
def test_every_level_plays_legally_with_every_option_and_number_of_seats(game, options):
    for seats in game.seats:
        for first in range(0, len(LEVELS), seats):
            levels = [LEVELS[(first + seat) % len(LEVELS)] for seat in range(seats)]
            assert play_to_end(game, levels, seats, **round_limit(game, 2) | options).finished


@every_game
@every_level
def test_table_of_one_level_plays_a_match_to_its_end(game, level):
    assert play_to_end(game, [level] * game.seats[0], seed=3).finished


@every_game
@every_level
def test_rebuilt_bot_chooses_the_same(game, level):
    choices = 0
    for match, bots in play(game, [level, "easy", "easy"], seed=0, **round_limit(game, 2)):
        if match.move == DEAL:
            states = []
        states.append(json.loads(json.dumps(match.state(0))))
        if match.legal(0) or match.seq % 5 == 0:
            # Seat 0's bot has seed 0. It has seen earlier rounds, and been asked at every move.
            rebuilt = make_bot(game.key, level, 0)
            for state in states:
                rebuilt.observe(state)
            assert rebuilt.choose() == bots[0].choose()
            choices += len(match.legal(0)) > 1
    assert choices


@every_game
@every_level
def test_hidden_cards_never_change_a_choice(game, level):
    """A twin of the bot plays the same match, but with all hidden cards redealt at every move."""
    kit, rng, choices = KITS[game.key], Random(1), 0
    for seed in range(2):
        twin, before = make_bot(game.key, level, seed * 10), None
        for match, bots in play(game, [level, "easy", "easy"], seed, **round_limit(game, 1)):
            other = kit.disguise(before, match, 0, rng) if match.position.in_round else match
            twin.observe(other.state(0))
            assert twin.choose() == bots[0].choose()
            choices += other != match and len(match.legal(0)) > 1
            before = match
    assert choices > 2


@every_game
@every_level
def test_bot_leaves_the_state_as_it_was(game, level):
    bot = make_bot(game.key, level, 1)
    for match, _ in play(game, ["easy"] * 3, seed=1, **round_limit(game, 1)):
        state = match.state(0)
        bot.observe(state)
        (bot.choose() or {}).clear()
        assert state == match.state(0)


@every_game
@every_level
def test_state_that_arrives_twice_changes_nothing(game, level):
    bot = make_bot(game.key, level, 0)
    for match, bots in play(game, [level, "easy", "easy"], seed=0, **round_limit(game, 1)):
        bot.observe(match.state(0))
        bot.observe(match.state(0))
        assert bot.choose() == bots[0].choose()


@every_game
@every_level
@pytest.mark.parametrize("seed", range(4))
def test_bot_can_stand_in_at_any_position(game, level, seed):
    played = playout(game.key, seed)
    follower = make_bot(game.key, level, seed)
    for match in played.positions[:80]:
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

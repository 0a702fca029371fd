"""Real cards are scored as the engine scores its own, by the server and by the pad alike."""

import json
import random
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from games.engine import GAMES
from games.engine.real_cards import ROUND_TYPES, ImpossibleScore, score_rounds

PAD = Path(__file__).parents[1] / "js" / "pad-cases.js"


def score(key, *rounds, seats=3, **options):
    return score_rounds(GAMES[key], GAMES[key].make_setup(seats, options), rounds)


def fox(*sums, caller=None):
    return {"sums": list(sums), "caller": caller}


def left(*counts):
    return {"cards_left": list(counts)}


def test_a_call_of_fox_holds_only_for_the_lowest_alone():
    rounds = fox(3, 4, 9, caller=0), fox(4, 4, 9, caller=0), fox(-2, 0, 1)
    assert score("fox", *rounds).scores == ((-2, 4, 9), (19, 4, 9), (-2, 0, 1))


def test_100_is_halved_before_it_can_end_the_match_and_a_round_of_0_halves_nothing():
    end = score("fox", fox(60, 51, 9), fox(40, -1, 9), fox(0, 0, 9))
    assert (end.totals, end.finished) == ((50, 25, 27), False)


def test_all_who_have_the_fewest_cards_score_0_in_svalta_rav():
    end = score("svalta_rav", left(2, 2, 5), limit=5)
    assert (end.totals, end.finished) == ((0, 0, 5), True)


@pytest.mark.parametrize(
    ("key", "rounds", "fault"),
    [
        ("fox", [fox(1, 2, 3), fox(1, -3, 3)], ("out_of_range", 1, 1)),
        ("fox", [fox(-2, -1, 3)], ("beyond_deck", 0, None)),
        ("fox", [fox(1, 2, 3, caller=3)], ("bad_round", 0, None)),
        ("fox", [fox(1, 2)], ("bad_round", 0, None)),
        ("fox", [fox(1, True, 3)], ("bad_round", 0, None)),
        ("fox", [left(1, 2, 3)], ("bad_round", 0, None)),
        ("fox", [fox(101, 2, 3), fox(1, 2, 3)], ("past_end", 1, None)),
        ("svalta_rav", [left(0, 30, 22)], ("beyond_deck", 0, None)),
        ("fuji_flush", [left(0, 7, 1)], ("out_of_range", 0, 1)),
        ("fuji_flush", [left(1, 2, 1)], ("nobody_out", 0, None)),
        ("fuji_flush", [None], ("bad_round", 0, None)),
    ],
)
def test_an_impossible_round_is_named(key, rounds, fault):
    with pytest.raises(ImpossibleScore) as raised:
        score(key, *rounds)
    assert (raised.value.code, raised.value.index, raised.value.seat) == fault


def make_case(chance):
    """A match as the pad keeps it. Some are unfinished, too long or impossible."""
    game = GAMES[chance.choice(list(ROUND_TYPES))]
    seats = chance.choice(game.seats)
    options = {name: chance.choice(option.values) for name, option in game.options.items()}
    usual = {"fox": range(25), "svalta_rav": range(9), "fuji_flush": range(7)}[game.key]
    odd = (-3, -2, -1, 6, 7, 25, 50, 51, 52, 100, 327, 328)

    def make_round():
        counts = [chance.choice(odd if chance.random() < 0.05 else usual) for _ in range(seats)]
        caller = chance.choice([None, *range(seats)]) if game.key == "fox" else None
        return {"counts": counts, "caller": caller}

    rounds = [make_round() for _ in range(chance.randint(1, 8 if "limit" in options else 2))]
    return {"game": game.key, "names": [""] * seats, "options": options, "rounds": rounds}


def score_on_server(case):
    game = GAMES[case["game"]]
    rounds = [
        fox(*one["counts"], caller=one["caller"]) if game.key == "fox" else left(*one["counts"])
        for one in case["rounds"]
    ]
    try:
        end = score(game.key, *rounds, seats=len(case["names"]), **case["options"])
    except ImpossibleScore as fault:
        return {"code": fault.code, "seat": fault.seat, "index": fault.index}
    return {
        "scores": [list(scores) for scores in end.scores],
        "totals": list(end.totals),
        "places": game.places(end),
        "finished": end.finished,
    }


def test_the_pad_and_the_server_score_the_same_cases_alike():
    chance = random.Random(1)
    cases = [make_case(chance) for _ in range(3000)]
    printed = subprocess.run(
        ["node", PAD], input=json.dumps(cases), capture_output=True, text=True, check=True
    )
    expected = [score_on_server(case) for case in cases]
    assert json.loads(printed.stdout) == expected

    kinds = Counter(one.get("code", one.get("finished")) for one in expected)
    assert set(kinds) == {True, False, "out_of_range", "beyond_deck", "nobody_out", "past_end"}
    scored = [one for one in expected if "scores" in one]
    halved = [
        one for one in scored if list(map(sum, zip(*one["scores"], strict=True))) != one["totals"]
    ]
    assert min(*kinds.values(), len(halved)) >= 20

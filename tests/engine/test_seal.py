import json
import re
from collections import Counter
from itertools import permutations
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from config.commands.replay import replay
from games.engine import GAMES
from games.engine.game import DEAL
from games.engine.records import Recorder
from games.engine.seal import sealed_dealer, write_seal

SECRET = "5e" * 32
VALUES = ["aa", None, "0123456789abcdef"]


def sealed_record(key):
    dealer, chance = sealed_dealer(SECRET, VALUES), Random(1)
    recorder = Recorder(GAMES[key], GAMES[key].make_setup(3, {}, dealer.first_seat(3)), dealer)
    while not (match := recorder.match).finished:
        # With few calls, FOX! comes to refill its stock.
        moves = [move for seat in range(3) for move in match.legal(seat)]
        quiet = [move for move in moves if type(move).__name__ != "Call" or match.seq > 300]
        recorder.play(chance.choice(quiet or moves or [DEAL]))
    return recorder.record() | {"seal": write_seal(SECRET, VALUES)}


@pytest.fixture(scope="module")
def records():
    return {key: json.dumps(sealed_record(key)) for key in GAMES}


@pytest.fixture(params=GAMES)
def record(request, records):
    return json.loads(records[request.param])


def run(record, *flags):
    return CliRunner().invoke(replay, ["-", *flags], input=json.dumps(record))


def documented_check(record):
    page = (Path(__file__).parents[2] / "docs/seal.md").read_text()
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    return names["seal_holds"](record)


def test_a_sealed_record_holds_also_by_the_documented_method(record):
    told = run(record)
    assert (told.exit_code, told.output.splitlines()[-1][:14]) == (0, "The seal holds")
    assert documented_check(record)


@pytest.mark.parametrize("number", [0, -1])
@pytest.mark.parametrize("place", [0, -1])
def test_one_moved_card_breaks_the_seal(record, number, place):
    cards = record["shuffles"][number]
    other = next(index for index in range(len(cards) - 1, -1, -1) if cards[index] != cards[place])
    cards[place], cards[other] = cards[other], cards[place]
    told, position = run(record), run(record, "--json")
    assert (told.exit_code, position.exit_code) == (1, 1)
    assert f"shuffles[{number % len(record['shuffles'])}]" in told.output.splitlines()[-1]
    assert "broken_seal" in json.loads(position.output)
    assert not documented_check(record)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"secret": "5f" * 32}, "not the one that was hashed"),
        ({"hash": "00" * 32}, "not the one that was hashed"),
        ({"values": ["ab", None, VALUES[2]]}, "does not hold"),
        ({"values": ["aa"]}, "1 values for 3 seats"),
        ({"secret": 5}, "not hexadecimal"),
        ({"values": ["aa,", None, "\ud800"]}, "not hexadecimal"),
    ],
)
def test_a_changed_seal_does_not_hold(record, change, cause):
    record["seal"] |= change
    told = run(record)
    assert told.exit_code == 1
    assert cause in told.output.splitlines()[-1]


def test_another_first_seat_breaks_the_seal(record):
    record |= {"first_seat": (record["first_seat"] + 1) % 3, "moves": []}
    assert "first_seat is" in run(record).output


def test_a_card_that_is_not_in_the_deck_is_still_no_record(record):
    record["shuffles"][0][0] = None
    assert run(record).exit_code == 2


@pytest.mark.parametrize("seal", [{}, {"seal": "abc"}, {"seal": {"method": "other"}}])
def test_a_record_with_no_seal_of_ours_replays(record, seal):
    del record["seal"]
    assert run(record | seal).exit_code == 0


def test_every_order_and_first_seat_comes_evenly():
    dealers = [sealed_dealer(SECRET, [f"{number:x}"]) for number in range(6000)]
    orders = Counter(dealer.shuffle(0, [1, 2, 3]) for dealer in dealers)
    seats = Counter(dealer.first_seat(6) for dealer in dealers)
    assert set(orders) == set(permutations([1, 2, 3]))
    assert all(900 < count < 1100 for count in [*orders.values(), *seats.values()])

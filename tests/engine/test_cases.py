"""Records with the position that each must end in."""

import json
from pathlib import Path

import pytest

from games.engine import GAMES
from games.engine.records import read_record

CASES = [
    json.loads(line)
    for key in (*GAMES, "fox_version_2")
    for line in (Path(__file__).parent / f"cases/{key}.jsonl").read_text("utf-8").splitlines()
]


def comparable(position, game):
    """Only FOX! has slots: in the other games a hand may be listed in any order."""
    hands = position["hands"]
    return position | {"hands": hands if game == "fox" else [sorted(hand) for hand in hands]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}: {case['name']}")
def test_case_ends_as_expected(case):
    position = read_record(case).replay()
    if "error" in position:
        assert position["error"].pop("reason")
    assert comparable(position, case["game"]) == comparable(case["expect"], case["game"])

"""Records with the position that each must end in."""

import json
from pathlib import Path

import pytest

from games.engine import GAMES
from games.engine.records import read_record

CASES = [
    json.loads(line)
    for key in GAMES
    for line in (Path(__file__).parent / f"cases/{key}.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}: {case['name']}")
def test_case_ends_as_expected(case):
    position = read_record(case).replay()
    if "error" in position:
        assert position["error"].pop("reason")
    assert position == case["expect"]

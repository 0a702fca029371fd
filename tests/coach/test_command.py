"""`ravspel review`."""

import json

import pytest
from click.testing import CliRunner

from config.commands.replay import replay
from config.commands.review import review
from tests.coach.matches import FoxRound


@pytest.fixture
def record():
    game = FoxRound([9, 9, 12, -1], [3, 3, 3, 3], [11, 5, 0])
    game.move(0, "draw")
    game.move(0, "replace", slot=3)
    return game.recorder.record() | {"players": ["Åsa", "Bo"]}


def run(command, text, *flags):
    return CliRunner().invoke(command, ["-", *flags], input=text)


def test_an_unfinished_record_is_reviewed_in_words_and_as_json(record):
    lines = run(review, f"{json.dumps(record)}\n" * 2, "--json").stdout.splitlines()
    assert lines[0] == lines[1]
    assert [one["seat"] for one in json.loads(lines[0])["seats"]] == [0, 1]
    told = run(review, json.dumps(record), "--seat", "0")
    assert (told.exit_code, told.stdout.splitlines()[0][:23]) == (0, "Åsa had 2 real choices:")
    assert "Move 4, blunder: keeping the drawn card (slot 3) cost" in told.stdout
    assert "Bo" not in told.stdout


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": 2}'])
def test_a_bad_file_is_refused_as_by_replay(text):
    refused, expected = run(review, text), run(replay, text)
    assert (refused.exit_code, refused.stderr) == (2, expected.stderr)


def test_a_refused_move_ends_the_review_and_a_missing_seat_is_named(record):
    record["moves"].append({"seat": 0, "type": "draw"})
    stopped = run(review, json.dumps(record), "--json")
    assert (stopped.exit_code, json.loads(stopped.stdout)["error"]["move"]) == (1, 5)
    missing = run(review, json.dumps(record), "--seat", "2")
    assert (missing.exit_code, "it has no seat 2" in missing.stderr) == (2, True)

"""`ravspel replay`, given good files and broken ones."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from config.commands.replay import replay
from tests.engine.playouts import playout
from tests.engine.test_cases import CASES
from tests.servers.environment import child_environment
from tests.servers.sites import RAVSPEL

BY_NAME = {case["name"]: case for case in CASES}
GOOD = BY_NAME["a right call scores 5 less"] | {"players": ["Åsa", "Bo"]}
FINISHED = BY_NAME["passing 100 ends the match"] | {"players": ["Åsa", "Bo"]}
REFUSED = BY_NAME["a power cannot be skipped"]
LINE = json.dumps(GOOD, ensure_ascii=False)


def run(content, *options):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    return CliRunner().invoke(replay, ["-", *options], input=content, catch_exceptions=False)


def positions(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def with_move(text):
    return LINE.replace('{"seat": 0, "type": "fox"}', text)


@pytest.mark.parametrize(
    "content",
    [
        LINE.encode(),
        json.dumps(GOOD, indent=2).encode(),
        json.dumps(GOOD, indent="\t").replace("\n", "\r\n").encode(),
        f"\n \r\n{LINE}\r\n\r\n".encode(),
        LINE.encode("utf-8-sig"),
        f"\ufeff{LINE}\r\n".encode("utf-16-le"),
        f"\ufeff{LINE}\r\n".encode("utf-16-be"),
    ],
    ids=["plain", "indented", "crlf", "blank lines", "bom", "utf-16-le", "utf-16-be"],
)
def test_way_of_saving_makes_no_difference(content):
    result = run(content, "--json")
    assert (result.exit_code, positions(result)) == (0, [GOOD["expect"]])


def test_joined_files_are_read_as_one():
    result = run(f"{LINE}\n".encode("utf-8-sig") * 2, "--json")
    assert (result.exit_code, len(positions(result))) == (0, 2)


def test_refused_move_gives_status_1_and_later_records_are_read():
    result = run(f"{json.dumps(REFUSED)}\n{LINE}\n", "--json")
    first, second = positions(result)
    assert (result.exit_code, first["error"]["move"], second) == (1, 5, GOOD["expect"])


@pytest.mark.parametrize(
    "move",
    [
        "null",
        "[[[]]]",
        '{"seat": 1e999, "type": "fox"}',
        f'{{"seat": {"9" * 5000}, "type": "fox"}}',
    ],
    ids=lambda move: move[:20],
)
def test_whatever_is_wrong_inside_a_move_is_a_refused_move(move):
    result = run(with_move(move), "--json")
    assert (result.exit_code, positions(result)[0]["error"]["move"]) == (1, 3)


NO_RECORDS = {
    "bad JSON": "{'format': 1}",
    "ends in the middle": LINE[: LINE.index('"moves"')],
    "NaN is not a number": with_move('{"type": "NaN", "seat": NaN}'),
    "Nested too deeply": "[" * 200_000,
    "not UTF-8": LINE.encode("latin-1"),
    "a record is a JSON object": [GOOD],
    "unknown format 2": GOOD | {"format": 2},
    "unknown format true": GOOD | {"format": True},
    'unknown game "chess"': GOOD | {"game": "chess"},
    'unknown option "jokers"': GOOD | {"options": {"jokers": True}},
    "option limit must be 100 or 50": GOOD | {"options": {"limit": 75}},
    "seats must be a whole number from 2 to 6": GOOD | {"seats": 7},
    "first_seat must be a whole number from 0 to 1": GOOD | {"first_seat": 2},
    '"moves" is missing': {key: value for key, value in GOOD.items() if key != "moves"},
    "at move 0, shuffles[0] is missing": GOOD | {"shuffles": []},
    "lacks a 15": GOOD | {"shuffles": [GOOD["shuffles"][0][:-1]]},
    "holds true, which is no card": GOOD | {"shuffles": [[True, *GOOD["shuffles"][0][1:]]]},
}


@pytest.mark.parametrize("cause", NO_RECORDS)
def test_first_thing_that_is_no_record_is_named_with_its_line(cause):
    bad = NO_RECORDS[cause]
    if not isinstance(bad, bytes):
        bad = (bad if isinstance(bad, str) else json.dumps(bad)).encode()
    result = run(f"{LINE}\r\n\r\n".encode() + bad, "--json")
    assert (result.exit_code, positions(result)) == (2, [GOOD["expect"]])
    [message] = result.stderr.splitlines()
    assert "line 3" in message
    assert cause in message


def test_nothing_is_read_after_something_that_is_no_record():
    result = run(f"{json.dumps(REFUSED)}\n7\n{LINE}", "--json")
    assert (result.exit_code, len(positions(result))) == (2, 1)


def test_empty_file_is_no_record():
    result = run("\n\n")
    assert result.exit_code == 2
    assert "empty" in result.stderr


def test_file_over_the_limit_is_refused():
    padded = LINE.encode().ljust(50 * 2**20 + 1)
    result = run(padded)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "larger than 50 MB" in result.stderr
    assert run(padded, "--max-megabytes", "51").exit_code == 0


@pytest.mark.parametrize("name", ["absent.json", "."])
def test_unreadable_file_is_named(tmp_path, name):
    result = CliRunner().invoke(replay, [str(tmp_path / name)])
    assert result.exit_code == 2
    assert f"{tmp_path / name}: cannot be read" in result.stderr


def test_story_tells_the_moves_and_explains_the_score():
    told = run(GOOD).stdout
    assert "Åsa calls FOX!" in told
    assert "Åsa has 1, 2, 3, 4: sum 10, -5 as the call held." in told
    assert "+5 (5) | +26 (26)" in told
    assert "stops before the end" in told


def test_story_names_the_winner():
    winner = FINISHED["players"][FINISHED["expect"]["places"].index(1)]
    assert f"{winner} wins." in run(FINISHED).stdout


def test_story_explains_a_halving():
    assert "The total of 50 is halved to 25" in run(BY_NAME["exactly 50 is halved"]).stdout


def test_story_stops_at_a_refused_move():
    result = run(REFUSED)
    assert result.exit_code == 1
    assert result.stdout.endswith("Move 5 is refused: At this table a power must be used.\n")


@pytest.mark.parametrize(
    ("places", "ending"), [([2, 1], "Bo wins."), (None, "called off (ended by host)")]
)
def test_result_of_an_early_end_is_told_but_leaves_the_position(places, ending):
    record = GOOD | {"result": {"reason": "ended_by_host", "places": places, "forfeited": []}}
    assert ending in run(record).stdout
    assert positions(run(record, "--json")) == [GOOD["expect"]]


@pytest.mark.parametrize("junk", [7, [1, {}], {"places": [[], "x"], "reason": 1, "forfeited": 2}])
def test_junk_in_other_keys_is_passed_over(junk):
    result = run(GOOD | {"players": junk, "result": junk})
    assert result.exit_code == 0
    assert "Seat 0 calls FOX!" in result.stdout


def test_names_stay_text():
    told = run(GOOD | {"players": ["\x1b[2J\n\u202e\ud800", "[/bold]"]}).stdout
    assert told.replace("\n", "").isprintable()
    assert "?[2J??? calls FOX!" in told
    assert "|  [/bold]" in told


def test_command_survives_a_narrow_encoding_and_a_closed_pipe(tmp_path):
    record = playout("fox", 0).record | {"players": ["狐", "Bo"]}
    (tmp_path / "many.jsonl").write_text(f"{json.dumps(record)}\n" * 200)
    with subprocess.Popen(
        [RAVSPEL, "replay", "many.jsonl"],
        cwd=tmp_path,
        env=child_environment(PYTHONIOENCODING="latin-1", RAVSPEL_DATA=tmp_path / "data"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as command:
        assert b"with ? and Bo" in command.stdout.readline()
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 141)
    assert not (tmp_path / "data").exists()


def test_replay_needs_no_django():
    code = "import sys, config.commands.replay; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"

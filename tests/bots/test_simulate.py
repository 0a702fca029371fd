"""`ravspel simulate`, with the house bots and with programs."""

import json
import os
import pty
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from config.commands.replay import replay
from config.commands.simulate import simulate
from games.bots.simulation.summary import wilson_interval
from games.engine import GAMES
from games.engine.records import read_record
from tests.bots.matches import round_limit
from tests.servers.environment import child_environment
from tests.servers.sites import RAVSPEL

PROGRAM = Path(__file__).with_name("program.py")
TIMEOUT = 30


def arguments(game="fuji_flush", bots=("easy", "random", "random"), matches=6, seed=7, **flags):
    pairs = [("game", game), ("matches", matches), ("seed", seed), *(("bot", bot) for bot in bots)]
    pairs += [(name.replace("_", "-"), value) for name, value in flags.items()]
    return [f"--{name}={value}" for name, value in pairs]


def run(*extra, **settings):
    return CliRunner().invoke(simulate, [*arguments(**settings), *extra], catch_exceptions=False)


def start(*extra, stderr=subprocess.PIPE, **settings):
    """Start the real command in a process group of its own, as a terminal would."""
    return subprocess.Popen(
        [RAVSPEL, "simulate", *arguments(**settings), *extra],
        env=child_environment(TERM="xterm"),
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        start_new_session=True,
        # A shell's background jobs ignore Ctrl-C, and the command would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def program(folder, behaviour="good"):
    return "run:" + shlex.join([sys.executable, "-S", str(PROGRAM), str(folder), behaviour])


def records_in(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def eventually(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def all_have_ended(folder):
    def runs(file):
        status = subprocess.run(["ps", "-o", "stat=", "-p", file.stem], capture_output=True).stdout
        return bool(status) and not status.strip().startswith(b"Z")

    started = list(folder.glob("*.pid"))
    return started and eventually(lambda: not any(map(runs, started)))


@pytest.fixture(autouse=True)
def _restore_signal_handlers():
    """Restore the signal handlers, which the command replaces when it runs in this process."""
    handlers = {signum: signal.getsignal(signum) for signum in (signal.SIGTERM, signal.SIGHUP)}
    yield
    for signum, handler in handlers.items():
        signal.signal(signum, handler)


@pytest.mark.parametrize("game", GAMES)
def test_summary_agrees_with_the_replayed_records(game, tmp_path):
    file = tmp_path / "records.jsonl"
    summary = json.loads(run("--json", game=game, records=file).stdout)
    replayed = CliRunner().invoke(replay, [str(file), "--json"])
    assert replayed.exit_code == 0
    places = [json.loads(line)["places"] for line in replayed.stdout.splitlines()]
    wins = [sum((of[seat] == 1) / of.count(1) for of in places) / 6 for seat in range(3)]
    assert summary["matches"] == len(places) == 6
    assert summary["wins"] == pytest.approx(wins)
    assert summary["moves"] == sum(len(record["moves"]) for record in records_in(file))
    assert summary["seconds"] > 0
    assert [record["first_seat"] for record in records_in(file)] == [0, 1, 2, 0, 1, 2]


@pytest.mark.parametrize("game", GAMES)
def test_seed_gives_the_same_matches_on_any_number_of_cores(game, tmp_path):
    def records(seed, cores):
        file = tmp_path / f"{seed}-{cores}"
        short = [f"--option={name}={most}" for name, most in round_limit(GAMES[game], 1).items()]
        bots = ["hard", "medium", "random"]
        run(*short, game=game, bots=bots, matches=3, seed=seed, cores=cores, records=file)
        return file.read_text().splitlines()

    alone = records(seed=1, cores=1)
    assert len(set(alone)) == 3
    assert records(seed=1, cores=2) == records(seed=1, cores=5) == alone
    assert not set(records(seed=2, cores=2)) & set(alone)


def test_options_reach_the_matches(tmp_path):
    file = tmp_path / "records"
    run("--option=limit=5", "--option=ace_wraps=false", game="svalta_rav", records=file)
    assert records_in(file)[0]["options"].items() >= {"limit": 5, "ace_wraps": False}.items()
    run(option="deck=published", records=file)
    assert records_in(file)[0]["options"] == {"deck": "published"}


def test_table_gives_each_seat_its_share_and_interval():
    summary = json.loads(run("--json").stdout)
    rows = [line.split() for line in run().stdout.splitlines()]
    low, high = summary["intervals"][0]
    assert ["0", "easy", f"{summary['wins'][0]:.1%}", f"{low:.1%}", "to", f"{high:.1%}"] in rows


def test_interval_is_wilsons():
    assert wilson_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_terminal_shows_progress_and_the_output_stays_json():
    screen, terminal = pty.openpty()
    with start("--json", stderr=terminal) as process, os.fdopen(screen, "rb", 0) as shown:
        os.close(terminal)
        seen = b""
        with suppress(OSError):
            while more := shown.read(4096):
                seen += more
        assert json.loads(process.stdout.read())["matches"] == 6
    assert b"6/6" in seen


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"game": "chess"}, 'unknown game "chess"'),
        ({"bots": []}, "you gave 0"),
        ({"bots": ["easy"] * 9}, "3 to 8 seats"),
        ({"bots": ["easy", "easy", "clever"]}, 'unknown bot "clever"'),
        ({"bots": ["easy", "easy", "run:"]}, "needs a command"),
        ({"bots": ["easy", "easy", "run:'open"]}, "cannot be read"),
        ({"bots": ["easy", "easy", "run:./no-such-program"]}, "was not found"),
        ({"matches": 0}, "--matches"),
        ({"seed": "x"}, "--seed"),
        ({"cores": 0}, "--cores"),
        ({"time_limit": "nan"}, "--time-limit"),
        ({"option": "deck"}, "NAME=VALUE"),
        ({"option": "deck=tarot"}, 'must be "swedish" or "published"'),
        ({"option": "limit=50"}, 'unknown option "limit"'),
        ({"records": PROGRAM.parent}, "cannot be written"),
        ({"records": "-"}, "needs a file"),
    ],
)
def test_bad_input_gets_one_line_with_its_cause(settings, cause):
    result = run(**settings)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize("game", GAMES)
def test_program_is_started_once_for_each_seat_and_core(game, tmp_path):
    bots = [program(tmp_path), program(tmp_path), "random"]
    result = run("--json", game=game, bots=bots, cores=2)
    assert json.loads(result.stdout)["matches"] == 6
    assert len(list(tmp_path.glob("*.pid"))) == 4
    assert all_have_ended(tmp_path)


def test_program_may_write_any_amount_to_standard_error(tmp_path):
    assert run(bots=[program(tmp_path, "chatty"), "easy", "easy"], matches=1).exit_code == 0


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ("illegal", 'made the illegal move {"seat": 1, "type": "play", "card": 99}'),
        ("other seat", "for seat 1 only"),
        ("nonsense", "answered 'hello', which is not JSON"),
        ("null", "answered null on its turn"),
        ("exit", "exited with status 3"),
        ("silent", "gave no answer within the time limit of 2 s"),
    ],
)
def test_faulty_program_stops_the_run_with_seed_record_and_errors(behaviour, cause, tmp_path):
    limit = 2 if behaviour == "silent" else TIMEOUT
    result = run("--json", bots=["easy", program(tmp_path, behaviour), "easy"], time_limit=limit)
    assert (result.exit_code, result.stdout) == (1, "")
    fault, place, record, *errors = result.stderr.splitlines()
    assert "the program in seat 1" in fault
    assert cause in fault
    assert "seed 7, in match 1" in place
    assert list(read_record(json.loads(record)).positions())[-1].seq == 5
    assert errors == ["Its standard error:", "my last words"]
    assert all_have_ended(tmp_path)


@pytest.mark.parametrize("signum", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "kill"])
def test_interrupted_run_leaves_no_traceback_and_no_process(signum, tmp_path):
    with start(bots=[program(tmp_path, "silent"), "easy", "easy"], time_limit=60) as process:
        assert eventually((tmp_path / "silent").exists)
        os.killpg(process.pid, signum)
        output, errors = process.communicate(timeout=TIMEOUT)
    assert (process.returncode, output) == (128 + signum, "")
    assert errors in ("", "Interrupted.\n")
    assert all_have_ended(tmp_path)

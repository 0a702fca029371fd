"""The manual's examples, and `ravspel connect`, against real servers."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from games.bots.remote.preflight import check_program
from games.bots.simulation.plan import Command
from games.bots.simulation.programs import ProgramFailed
from tests.live.client import Account, Socket, eventually, play_on
from tests.live.conftest import accounts_of
from tests.live.test_lobby import lobby_page
from tests.servers.process import Process
from tests.servers.sites import RAVSPEL

ROOT = Path(__file__).parents[2]
EXAMPLE = f"run:{shlex.join([sys.executable, str(ROOT / 'examples/bot.py')])}"
_PASS_PREFLIGHT = """
import json, pathlib, sys
if not (tried := pathlib.Path(sys.argv[1], "tried")).exists():
    tried.touch()
    print(json.dumps(json.loads(input())["legal"][0]))
    sys.exit()
"""
_BAN = """
from games.moderation.people import sanction
staff = User.objects.create_user("Vera-B", is_staff=True)
sanction(staff, User.objects.get(username={name!r}), "ban", "Stalling")
"""


@pytest.fixture(autouse=True)
def _close_sockets():
    yield
    while Socket.opened:
        Socket.opened.pop().close()


def as_bot(account):
    assert account.post("account/bot/").json()["bot"]
    return account


def connect(account, folder, *options, bot=EXAMPLE):
    command = [RAVSPEL, "connect", account.server.url, "--bot", bot, *options]
    env = account.server.env | {"RAVSPEL_TOKEN": account.token, "PYTHONUNBUFFERED": "1"}
    return Process(command, env=env, log=folder / "connect.log")


def wait_for_exit(process):
    eventually(lambda: not process.running, "connect to end")
    return process.stop(), process.log_text()


def test_the_manuals_examples_work(demo, tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    token = demo.token("example")
    path = f"{RAVSPEL.parent}{os.pathsep}{demo.env['PATH']}"
    run = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", "\n".join(blocks)],
        cwd=tmp_path,
        env=demo.env | {"SITE": demo.url, "RAVSPEL_TOKEN": token, "PATH": path},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stdout[-2000:] + run.stderr
    assert '"finished": true' in run.stdout
    assert re.search(r"place \d of 3\n$", run.stdout)
    played = eventually(
        lambda: Account(demo, "example", token).get("players/example/matches/").json()["results"]
    )
    assert played[0]["kinds"] == ["bot_account", "house_bot", "house_bot"]


def test_a_program_finds_a_table_and_plays_on_after_the_server_is_killed(make_site, tmp_path):
    site = make_site()
    person, bot = accounts_of(site, 2)
    table = person.make_table(seats=2, options={"max_rounds": 2}, allow_bot_accounts=True)
    socket = person.connect(table)
    with connect(as_bot(bot), tmp_path, "--game", "fox", "--matches", "1") as process:
        play_on([socket], lambda state: state["seq"] >= 4)
        site.kill()
        site.start()
        play_on([person.connect(table)])
        status, printed = wait_for_exit(process)
    assert (status, "connected again" in printed) == (0, True), printed
    assert person.record(table)["players"] == [person.name, bot.name]


def test_a_waiting_program_is_online_and_accepts_an_invitation(site, tmp_path):
    person, bot = accounts_of(site, 2)
    terms = {"game": "svalta_rav", "options": {"max_rounds": 1}, "allow_bot_accounts": True}
    table = person.make_table(seats=2, private=True, **terms)
    with connect(as_bot(bot), tmp_path, "--matches", "1") as process:
        eventually(lambda: f">{bot.name}<" in lobby_page(person), "the bot to be online")
        assert person.post("invitations/", table=table, name=bot.name).status_code == 201
        play_on([person.connect(table)])
        assert wait_for_exit(process)[0] == 0


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("""while input(): print('{"type": "win"}', flush=True)""", "made the illegal move"),
        ("import sys; sys.exit('out of cheese')", "standard error:\nout of cheese"),
    ],
)
def test_a_failing_program_stops_the_run_and_says_why(site, tmp_path, program, expected):
    bot = as_bot(accounts_of(site, 1)[0])
    table = bot.make_table(bots=["easy"])
    # The program's first start is the preflight check, which it passes.
    command = f"run:{shlex.join([sys.executable, '-c', _PASS_PREFLIGHT + program, str(tmp_path)])}"
    with connect(bot, tmp_path, "--table", table, bot=command) as process:
        status, printed = wait_for_exit(process)
    assert (status, expected in printed, "at table" in printed) == (1, True, True), printed


def test_a_program_that_fails_its_preflight_check_takes_no_seat(site, tmp_path):
    person, bot = accounts_of(site, 2)
    table = person.make_table(seats=2, allow_bot_accounts=True)
    with connect(as_bot(bot), tmp_path, "--table", table, bot="run:false") as process:
        status, printed = wait_for_exit(process)
    assert (status, "in a trial of fox exited with status 1" in printed) == (1, True), printed
    assert bot.get("account/").json()["tables"] == []


def test_a_program_for_one_game_passes_unless_another_is_named():
    program = (
        "import json; state = json.loads(input()); state['view']['fits']; "
        "print(json.dumps(state['legal'][0]))"
    )
    command = Command((sys.executable, "-c", program), 60)
    check_program(command, [])
    with pytest.raises(ProgramFailed, match="trial of fuji_flush"):
        check_program(command, ["svalta_rav", "fuji_flush"])


def test_a_program_that_is_banned_at_a_table_stops_and_says_why(site, tmp_path):
    person, bot = accounts_of(site, 2)
    table = person.make_table(seats=2, allow_bot_accounts=True)
    with connect(as_bot(bot), tmp_path, "--table", table) as process:
        eventually(lambda: "seated" in process.log_text())
        site.manage("shell", "-c", _BAN.format(name=bot.name))
        status, printed = wait_for_exit(process)
    assert (status, "suspended or banned" in printed) == (1, True), printed


def test_a_persons_token_and_a_bad_one_are_refused_in_a_line(site, tmp_path):
    [person] = accounts_of(site, 1)
    stranger = Account(site, "nobody", "rav_made_up")
    for account, expected in ((person, "is not a bot account"), (stranger, "no valid token")):
        with connect(account, tmp_path) as process:
            status, printed = wait_for_exit(process)
        assert (status, expected in printed.splitlines()[-1]) == (1, True)


def test_a_person_who_plays_a_rated_seat_through_a_token_is_marked(site):
    person, bot = accounts_of(site, 2)
    table = person.make_table(seats=2, pace="normal", rated=True, allow_bot_accounts=True)
    socket = person.connect(table)
    as_bot(bot).act(table, "join")
    shown = socket.latest("table", lambda table: table["seats"][0]["by_token"])
    assert [seat["bot_account"] for seat in shown["seats"]] == [False, True]
    bot.act(table, "resign")
    person.record(table)
    assert person.get(f"matches/{table}/").json()["by_token"] == [True, False]

"""The files in docker/, as far as they can be tried with no Docker engine."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import psycopg
import pytest

from config.env.production import refuse_unsafe_settings
from config.env.public_url import host_of, port_of, public_url
from config.server.timeouts import IDLE_SECONDS
from games.engine.records import read_record
from tests.live.client import eventually, play_on
from tests.live.conftest import accounts_of
from tests.servers.environment import child_environment
from tests.servers.process import run
from tests.servers.sites import RAVSPEL
from tests.stack.composed import COMPOSE, DOCKER, SERVICES, running_composed
from tests.stack.places import command
from tests.stack.test_production import SAFE

SERVERS = ("web1", "web2")


@pytest.fixture(scope="module")
def composed(tmp_path_factory, new_stores):
    limits = {"RAVSPEL_BULK_READS_PER_MINUTE": "2"}
    with running_composed(tmp_path_factory.mktemp("composed"), new_stores(), **limits) as site:
        yield site


def have_closed(sockets, count):
    return sum(bool(socket.close_code) for socket in sockets) == count


def test_the_compose_file_follows_the_specification():
    check = [RAVSPEL.with_name("check-jsonschema"), "--builtin-schema", "vendor.compose-spec"]
    assert "ok" in run([*check, DOCKER / "compose.yaml"], env=child_environment())


def test_only_caddy_is_public_and_all_that_stays_up_has_a_health_check():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["caddy"]
    assert [name for name, one in SERVICES.items() if "healthcheck" not in one] == ["migrate"]


def test_the_network_has_ipv6_so_that_caddy_sees_each_visitors_address():
    assert COMPOSE["networks"]["default"]["enable_ipv6"] is True
    assert not any("networks" in service for service in SERVICES.values())


def caddy_server(url):
    """The server that Caddy reads the Caddyfile as. Nothing is started."""
    env = child_environment(RAVSPEL_URL=url, RAVSPEL_SERVERS="127.0.0.1:1")
    config = json.loads(run(["caddy", "adapt", "--config", DOCKER / "Caddyfile"], env=env))
    [server] = config["apps"]["http"]["servers"].values()
    return server


def proxy_of(server):
    [route] = server["routes"]
    return route["handle"][0]["routes"][0]["handle"][0]


def test_caddy_closes_an_idle_connection_before_the_site_does():
    proxy = proxy_of(caddy_server("https://ravspel.test"))
    assert 0 < proxy["transport"]["keep_alive"]["idle_timeout"] / 1e9 < IDLE_SECONDS


@pytest.mark.parametrize(
    "written",
    [
        " HTTPS://Ravspel.TEST ",
        "https://ravspel.test:443",
        "https://ravspel.test:8443",
        "https://xn--rvspel-bua.test",
        "https://[2001:DB8::1]:8443",
    ],
)
def test_caddy_serves_every_path_of_an_address_that_production_accepts(monkeypatch, written):
    for setting in (SAFE | {"RAVSPEL_URL": written}).items():
        monkeypatch.setenv(*setting)
    refuse_unsafe_settings()
    url, server = public_url(), caddy_server(written)
    assert server["listen"] == [f":{port_of(url)}"]
    assert server["routes"][0]["match"] == [{"host": [host_of(url).strip("[]")]}]
    assert proxy_of(server)["handler"] == "reverse_proxy"


def test_a_match_goes_on_while_the_servers_restart_one_by_one(composed):
    host, guest = (one.on(composed.caddy) for one in accounts_of(composed.parts["web1"], 2))
    table = host.make_table(guest, bots=["easy"], game="fuji_flush")
    sockets = [host.connect(table), guest.connect(table)]
    accepted = play_on(sockets, lambda state: state["seq"] >= 4)

    def total(metric, **labels):
        return sum(composed.measured(name, metric, **labels) or 0 for name in SERVERS)

    eventually(lambda: total("ravspel_move_seconds_count") == len(accepted), "the moves' count")
    assert total("ravspel_sockets", kind="table") == 2
    for name in SERVERS:
        held = composed.measured(name, "ravspel_sockets", kind="table") or 0
        assert composed.parts[name].stop() == 0
        eventually(partial(have_closed, sockets, held), "its sockets to close")
        sockets = [
            player.connect(table) if socket.close_code else socket
            for player, socket in zip((host, guest), sockets, strict=True)
        ]
        goal = max(socket.latest("state")["seq"] for socket in sockets) + 3
        accepted |= play_on(sockets, lambda state, goal=goal: state["seq"] >= goal)
        composed.parts[name].start()
    accepted |= play_on(sockets)

    record = host.record(table)
    assert read_record(record).replay()["finished"]
    by_people = [seq for seq, move in enumerate(record["moves"], 1) if move["seat"] in (0, 2)]
    assert sorted(accepted) == by_people
    assert all(accepted[seq].items() <= record["moves"][seq - 1].items() for seq in accepted)
    assert composed.measured("bots", "ravspel_bot_late_seconds_count", pace="instant") > 0
    assert composed.measured("slow", "ravspel_bot_late_seconds_count", pace="instant") is None
    assert composed.measured("web1", "ravspel_overdue", work="finalizing") == 0
    for name, part in composed.parts.items():
        composed.check_health(name)
        assert "Traceback" not in part.log_text()
        assert host.token not in part.log_text() + composed.caddy.log_text()


def test_a_restore_takes_the_running_site_back_and_its_match_goes_on_from_there(composed, tmp_path):
    server, file = composed.parts["web1"], tmp_path / "site.gz"
    host, guest = (one.on(composed.caddy) for one in accounts_of(server, 2))
    table = host.make_table(guest, bots=["easy"], game="fuji_flush")
    sockets = [host.connect(table), guest.connect(table)]

    def play_until_a_person_must_move(seq):
        play_on(sockets, lambda state: state["seq"] >= seq and state["waiting"] in ([0], [2]))

    def stored():
        with psycopg.connect(server.env["DATABASE_URL"]) as database:
            names = ("tables_loggedmove", "accounts_user", "matches_finishedmatch")
            return [sorted(database.execute(f"TABLE {name}"), key=repr) for name in names]

    play_until_a_person_must_move(3)
    host.connect(None)
    command(server, "backup", file)
    states, rows = [socket.latest("state") for socket in sockets], stored()
    # Now the servers and the bot's worker remember moves that the backup has not.
    play_until_a_person_must_move(states[0]["seq"] + 4)
    later = host.make_table(guest)
    assert stored() != rows

    restore = [RAVSPEL, "restore", "--replace", "-"]
    subprocess.run(restore, env=server.env, input=file.read_bytes(), check=True, timeout=120)
    eventually(partial(have_closed, sockets, 2), "the sockets to close")
    assert stored() == rows
    assert host.get(f"tables/{later}/").status_code == 404
    sockets = [host.connect(table), guest.connect(table)]
    assert [socket.first("state") for socket in sockets] == states
    accepted = play_on(sockets, seed=1)
    record = host.record(table)
    assert read_record(record).replay()["finished"]
    assert all(record["moves"][seq - 1] == move for seq, move in accepted.items())
    for part in composed.parts.values():
        part.wait_until_ready()
        assert part.running
        assert part.log_text().count("Starting afresh") == 1


def test_a_forged_address_does_not_count_and_a_real_one_does(composed):
    url = f"{composed.caddy.url}/api/v1/records/"
    answers = [
        composed.caddy.http.get(url, headers={"X-Forwarded-For": f"192.0.2.{number}"}).status_code
        for number in range(3)
    ]
    assert answers == [200, 200, 429]
    try:
        other = httpx.HTTPTransport(verify=composed.caddy.tls, local_address="127.0.0.2")
        with httpx.Client(transport=other, trust_env=False, timeout=30) as client:
            assert client.get(url).status_code == 200
    except httpx.ConnectError:
        pytest.skip("This system has only one loopback address.")


def test_pages_allow_no_inline_script_and_keep_to_https(composed):
    page = composed.caddy.http.get(composed.caddy.url)
    assert page.status_code == 200
    policy = page.headers["content-security-policy"]
    assert "default-src 'self'" in policy.split("; ")
    assert not re.search("script-src|unsafe", policy)
    assert "max-age=31536000" in page.headers["strict-transport-security"]
    assert "Secure" in page.headers["set-cookie"]


def test_metrics_are_not_public(composed):
    assert composed.caddy.http.get(f"{composed.caddy.url}/metrics").status_code == 404
    assert composed.measured("web1", "ravspel_database_up") == 1


def test_the_log_is_json(composed):
    server = composed.parts["web1"]
    assert composed.caddy.http.get(server.url, headers={"Host": "other.test"}).status_code == 400
    line = json.loads(server.log_text().splitlines()[-1])
    assert (line["level"], line["logger"]) == ("ERROR", "django.security.DisallowedHost")


def test_with_the_database_away_caddy_passes_on_the_sites_own_try_again(composed):
    server, caddy = composed.parts["web1"], composed.caddy
    address, _, name = server.env["DATABASE_URL"].rpartition("/")
    paths = ("/healthz", "/api/v1/matches/", "/accounts/signup/")
    with psycopg.connect(f"{address}/postgres", autocommit=True) as postgres:
        postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
            postgres.execute(ending, [name])
            with ThreadPoolExecutor() as threads:
                answers = list(threads.map(caddy.http.get, [caddy.url + path for path in paths]))
            # By now Caddy has checked both servers during the outage.
            assert caddy.http.get(f"{caddy.url}/examples/bot.py").status_code == 200
        finally:
            postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    health, api, page = answers
    assert {(one.status_code, one.headers["retry-after"]) for one in answers} == {(503, "10")}
    assert health.json() == {"status": "the database does not answer", "unwell": ["database"]}
    assert api.json()["code"] == "unavailable"
    assert "Try again in a moment." in page.text
    eventually(server.is_ready, "the server to be well")

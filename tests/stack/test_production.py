"""The settings that a public site starts with, and whose word it takes for an address."""

import secrets
import traceback
from ipaddress import ip_network
from urllib.parse import quote

import pytest

from config.env import variables
from config.env.data_folder import StartupError
from config.env.production import refuse_unsafe_settings
from config.server.middleware import as_forwarded
from tests.servers.environment import child_environment
from tests.servers.process import ServerError, run
from tests.servers.sites import RAVSPEL

SAFE = {
    "RAVSPEL_ENV": "production",
    "RAVSPEL_URL": "https://ravspel.test",
    "RAVSPEL_SECRET_KEY": secrets.token_hex(32),
    "RAVSPEL_PROXIES": "127.0.0.1",
}


def test_the_deploy_check_is_clean_with_nothing_silenced(tmp_path):
    check = [RAVSPEL, "manage", "check", "--deploy", "--fail-level", "DEBUG"]
    printed = run(check, env=child_environment(**SAFE, RAVSPEL_DATA=tmp_path))
    assert "no issues (0 silenced)" in printed


def test_the_start_names_every_missing_setting_in_one_line(tmp_path):
    env = child_environment(RAVSPEL_ENV="production", RAVSPEL_DATA=tmp_path)
    with pytest.raises(ServerError, match="exited with 1") as stopped:
        run([RAVSPEL, "serve", "--port", 0], env=env)
    [line] = str(stopped.value).splitlines()[1:]
    assert all(name in line for name in SAFE.keys() - {"RAVSPEL_ENV"})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RAVSPEL_URL", "http://ravspel.test"),
        ("RAVSPEL_URL", "https://ravspel.test/cards"),
        ("RAVSPEL_URL", "https://ravspel.test/"),
        ("RAVSPEL_URL", "https://ravspel.test."),
        ("RAVSPEL_URL", "https://rävspel.test"),
        ("RAVSPEL_URL", "https://user:hemligt@ravspel.test"),
        ("RAVSPEL_HTTPS_PORT", "8443"),
        ("RAVSPEL_SECRET_KEY", "abcdefghijklmnop"),
        ("RAVSPEL_SECRET_KEY", "ab" * 40),
        ("RAVSPEL_PROXIES", "127.0.0.1,0.0.0.0/0"),
        ("RAVSPEL_PROXIES", "caddy"),
        ("RAVSPEL_DEBUG", "1"),
        ("RAVSPEL_ALLOWED_HOSTS", "ravspel.test,*"),
        ("RAVSPEL_TIME_SCALE", "0.1"),
        ("RAVSPEL_MAIL_URL", "smtp://user:hemligt@ravspel.test"),
    ],
)
def test_an_unsafe_setting_is_refused_by_its_name(monkeypatch, name, value):
    for safe in SAFE.items():
        monkeypatch.setenv(*safe)
    refuse_unsafe_settings()
    monkeypatch.setenv(name, value)
    with pytest.raises(StartupError, match=name) as refusal:
        refuse_unsafe_settings()
    assert str(refusal.value).count("RAVSPEL_") == 1
    assert "hemligt" not in str(refusal.value)


@pytest.mark.parametrize("password", ["hemligt/x", "hemligt#x", "hemligt[x", "1/hemligt"])
def test_a_broken_address_is_refused_without_a_word_of_its_password(monkeypatch, password):
    monkeypatch.setenv("DATABASE_URL", f"postgres://ravspel:{quote(password, '')}@a:1,b:2/ravspel")
    assert variables.url("DATABASE_URL")
    monkeypatch.setenv("DATABASE_URL", f"postgres://ravspel:{password}@localhost/ravspel")
    with pytest.raises(StartupError, match="DATABASE_URL") as refusal:
        variables.url("DATABASE_URL")
    assert "hemligt" not in "".join(traceback.format_exception(refusal.value))


def test_metrics_are_on_loopback_unless_a_host_is_named(monkeypatch):
    monkeypatch.setenv("RAVSPEL_METRICS", "9100")
    assert variables.address("RAVSPEL_METRICS") == ("127.0.0.1", 9100)
    monkeypatch.setenv("RAVSPEL_METRICS", "yes")
    with pytest.raises(StartupError, match="RAVSPEL_METRICS"):
        variables.address("RAVSPEL_METRICS")


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.2", [b"192.0.2.1"], "192.0.2.1"),
        ("10.0.0.2", [b"192.0.2.66, 192.0.2.1"], "192.0.2.1"),
        ("10.0.0.2", [b"192.0.2.66", b"2001:db8::1"], "2001:db8::1"),
        ("10.0.0.2", [b"\xff"], "10.0.0.2"),
        ("10.0.0.2", [], "10.0.0.2"),
        ("192.0.2.1", [b"192.0.2.66"], "192.0.2.1"),
    ],
)
def test_only_what_a_named_proxy_wrote_is_believed(peer, forwarded, client):
    https = (b"x-forwarded-proto", b"https")
    headers = [https, *((b"x-forwarded-for", value) for value in forwarded)]
    scope = as_forwarded({"client": [peer, 1], "headers": headers}, [ip_network("10.0.0.0/8")])
    assert scope["client"][0] == client
    assert (https in scope["headers"]) == (peer == "10.0.0.2")

"""`RAVSPEL_URL` is read as a browser reads it, or stops the start."""

import traceback

import pytest
from django.http.request import split_domain_port, validate_host

from config.env.data_folder import StartupError
from config.env.public_url import host_of, public_url


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        ("https://cards.test/", "https://cards.test"),
        (" HTTPS://Cards.TEST//\n", "https://cards.test"),
        ("https://cards.test.:443", "https://cards.test"),
        ("http://cards.test:80", "http://cards.test"),
        ("http://cards.test:443", "http://cards.test:443"),
        ("https://cards.test:08443/", "https://cards.test:8443"),
        ("https://RÄVSPEL.test", "https://xn--rvspel-bua.test"),
        ("https://straße.test", "https://xn--strae-oqa.test"),
        ("http://192.0.2.1:8000/", "http://192.0.2.1:8000"),
        ("http://[2001:DB8:0::1]", "http://[2001:db8::1]"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_an_address_becomes_the_browsers_origin_and_its_host_is_allowed(
    monkeypatch, written, origin
):
    monkeypatch.setenv("RAVSPEL_URL", written)
    assert public_url() == origin
    host, _ = split_domain_port(origin.partition("://")[2])
    assert validate_host(host, [host_of(origin)])


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("cards.test", "must begin with"),
        ("ftp://cards.test", "must begin with"),
        ("https://cards.test/play", "a path"),
        ("https://cards.test\\play", "a path"),
        ("https://cards.test/?", "a path"),
        ("https://cards.test#top", "a path"),
        ("https://fox:hemligt@cards.test", "a user or a password"),
        ("https://cards.test https://other.test", "a blank"),
        ("https://cards\t.test", "a blank"),
        ("https://cards.test:0", "a port"),
        ("https://cards.test:65536", "a port"),
        ("https://cards.test:hemligt", "no valid host"),
        *(
            (f"https://{host}", "no valid host")
            for host in (
                *("", ":443", "*.cards.test", ".cards.test", "my_cards.test", "a.test,b.test"),
                *(
                    "ö..test",
                    "127.1",
                    "192.0.2.01",
                    "0.0.0.0",
                    "::1",
                    "[::1",
                    "[::]",
                    "[fe80::1%1]",
                ),
            )
        ),
    ],
)
def test_an_address_that_cannot_work_stops_the_start_with_the_reason(monkeypatch, written, reason):
    monkeypatch.setenv("RAVSPEL_URL", written)
    with pytest.raises(StartupError, match=f"RAVSPEL_URL .*{reason}") as refusal:
        public_url()
    assert "hemligt" not in "".join(traceback.format_exception(refusal.value))

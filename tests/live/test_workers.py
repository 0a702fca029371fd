"""A worker's queues and bots hold each other up in nothing."""

import socket
import sys
import threading

import psutil
import pytest

from games.engine.records import read_record
from tests.accounts.visiting import EMAIL, PASSWORD
from tests.live.client import PATIENCE, play_on
from tests.live.test_logging_out import Browser


def test_a_mail_server_that_hangs_holds_up_no_bot_and_no_result(make_site, accounts):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        site = make_site(RAVSPEL_MAIL_URL=url, RAVSPEL_MAIL_FROM="play@ravspel.test")
        [host] = accounts(site, 1)
        typed = {"username": "Åsa", "email": EMAIL, "password1": PASSWORD, "accepts": "on"}
        Browser(site).post("/accounts/signup/", **typed)
        silent.settimeout(PATIENCE)
        with silent.accept()[0]:
            table = host.make_table(bots=["easy"], options={"max_rounds": 1})
            play_on([host.connect(table)])
            assert read_record(host.record(table)).replay()["finished"]


def test_a_bot_that_overruns_in_its_process_is_stopped_and_the_match_goes_on(make_site, accounts):
    site = make_site(RAVSPEL_BOT_SECONDS="0.00001")
    [host] = accounts(site, 1)
    table = host.make_table(game="fuji_flush", bots=["hard", "hard"])
    play_on([host.connect(table)])
    assert read_record(host.record(table)).replay()["finished"]
    assert "The hard bot in seat 1" in site.log_text()
    assert "TimeoutError" in site.log_text()


def play_with_a_frozen_child(site, host, *, kill):
    play_on([host.connect(host.make_table(game="fuji_flush", bots=["hard"] * 3))])
    [child] = psutil.Process(site.pid).children()
    child.suspend()
    table = host.make_table(game="fuji_flush", bots=["hard"] * 3)
    if kill:  # by then it has been given the next thought
        threading.Timer(2, child.kill).start()
    play_on([host.connect(table)])
    assert read_record(host.record(table)).replay()["finished"]


def test_a_bot_whose_process_is_killed_thinks_again_in_a_new_one(make_site, accounts):
    site = make_site()
    play_with_a_frozen_child(site, *accounts(site, 1), kill=True)
    assert "failed" not in site.log_text()


def test_a_bot_whose_process_never_answers_is_given_up(make_site, accounts):
    site = make_site(RAVSPEL_BOT_SECONDS="1")
    play_with_a_frozen_child(site, *accounts(site, 1), kill=False)
    assert site.log_text().count("failed after move") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a process choose its cores")
def test_the_embedded_site_keeps_to_one_core_and_its_bots_think_on_any(site, accounts):
    [host] = accounts(site, 1)
    play_on([host.connect(host.make_table(game="fuji_flush", bots=["hard"] * 2))])
    assert len((server := psutil.Process(site.pid)).cpu_affinity()) == 1
    assert psutil.Process().cpu_affinity() in [child.cpu_affinity() for child in server.children()]

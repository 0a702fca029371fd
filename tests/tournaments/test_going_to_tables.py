"""The way from a tournament's page to the table, on which no clock runs."""

import json
import re

from django.test import Client

from games.engine.seal import hash_of
from games.tables.models import Maker
from games.tables.sealing import add_seal_value, wait_for_page
from games.tables.state.timing import Timing
from games.tables.store.queries import find_table, seal_values_of
from tests.tournaments.events import client_of


def first_table(cup):
    return find_table(cup.tables[0].id)


def ask_for_page(cup, user):
    return client_of(user).get(f"/t/{cup.tables[0].id}/").text


def test_the_first_deal_waits_for_a_page_that_is_slow_to_load(event):
    cup = event(pace="blitz").start()
    cup.arrive(but=cup.users[:1])
    assert first_table(cup.wait(19)).seq == 0
    ask_for_page(cup, cup.users[0])
    assert first_table(cup.wait(35)).seq == 0
    cup.arrive()
    table = first_table(cup.wait(8))
    assert (table.seq, Timing.read(table.timing).stand_ins) == (1, set())
    assert not table.moves.filter(maker=Maker.CLOCK).exists()


def test_the_deal_comes_with_the_last_pages_value_and_counts_them_all(event):
    cup = event(pace="blitz").start()
    for user in cup.users:
        ask_for_page(cup, user)
    cup.arrive()
    table = first_table(cup.wait(5))
    for number, user in enumerate(cup.users):
        assert first_table(cup.wait(1)).seq == 0
        add_seal_value(table.id, user, hash_of(table.secret), f"a{number}")
        add_seal_value(table.id, user, hash_of(table.secret), "ff")
    assert first_table(cup.wait(0.1)).seq == 1
    assert sorted(seal_values_of(table)) == ["a0", "a1", "a2", "a3"]


def test_two_pages_that_read_the_table_together_are_both_waited_for(event):
    cup = event(pace="blitz").start()
    read_by_both = first_table(cup)
    for user in cup.users[:2]:
        wait_for_page(read_by_both, user)
    assert Timing.read(first_table(cup).timing).loading == {user.pk for user in cup.users[:2]}


def test_one_who_never_asks_for_the_page_is_waited_for_20_seconds(event):
    cup = event(pace="blitz").start()
    cup.arrive(but=cup.users[:1])
    assert [first_table(cup.wait(seconds)).seq for seconds in (19, 2)] == [0, 1]


def test_asking_for_the_page_again_and_again_holds_the_table_no_longer(event):
    cup = event(pace="blitz").start()
    cup.arrive(but=cup.users[:1])
    for seconds in (0, 30, 29):
        ask_for_page(cup.wait(seconds), cup.users[0])
    assert [first_table(cup.wait(seconds)).seq for seconds in (0, 2)] == [0, 1]


def test_a_table_is_not_called_off_while_a_page_is_loading(event):
    cup = event(pace="blitz").start()
    ask_for_page(cup, cup.users[0])
    assert first_table(cup.wait(59)).result is None
    assert first_table(cup.wait(2)).result is not None


def test_an_entrants_page_lists_what_the_tables_page_will_load(event):
    cup = event()
    listed = json.loads(re.search('id="table-files"[^>]*>(.*?)<', cup.page(cup.users[0]))[1])
    named = re.findall(r'"(/static/[^"#]+|/catalog[^"]+)', ask_for_page(cup.start(), cup.users[0]))
    notices = ("site-notices.js", "notices.css", "inbox.css")  # which the first page has too
    # The home screen's icon is named by every page, and is no part of drawing one.
    apart = (*notices, "icons/apple.png")
    assert {path for path in named if not path.endswith(apart)} <= set(listed)
    assert any(path.endswith("/js/lib/connection.js") for path in listed)


def test_a_catalog_is_kept_only_under_its_own_version_and_language(event):
    cup, browser = event().start(), Client(headers={"Accept-Language": "sv"})
    path = re.search(r'"(/catalog[^"]+)', browser.get(f"/t/{cup.tables[0].id}/").text)[1]
    kept = Client().get(path)
    assert ("Ljud" in kept.text, "immutable" in kept["Cache-Control"]) == (True, True)
    assert "Cache-Control" not in browser.get(f"{path}0")


def test_only_a_full_room_puts_its_notices_off(event):
    tables = event(14, table_size=2).start().tables
    pages = [client_of(one.seats.first().user).get(f"/t/{one.id}/").text for one in tables[-2:]]
    assert ["data-wait" in page for page in pages] == [False, True]

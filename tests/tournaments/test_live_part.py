"""The part of a tournament's pages that is rendered once, paged, and pushed."""

import gzip
import json
import re
from base64 import b64decode
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from accounts.deleting import delete_account
from accounts.models import Bar, Block, Sanction
from games.moderation.people import rename
from tests.moderation.cast import account
from tests.tables.playing import new_user
from tests.tables.serving import Client, SteppedProcess
from tests.tournaments.events import client_of
from tournaments.entering import join_tournament
from tournaments.views.live import hub, rendering
from tournaments.views.live.hub import Watcher, write_updates
from tournaments.views.live.screens import Kind, Screen


def watcher(user=None, kind=Kind.EVENT, language="en", **pages):
    socket = SimpleNamespace(user_id=user and user.pk, language=language)
    return Watcher(socket, Screen.read(kind, pages), "")


def push(cup, *watchers):
    """What each is sent now: the HTML, "reload" or None."""
    version, messages = write_updates(cup.id, list(watchers))
    sent = {}
    for one, text in messages.items():
        one.seen, packed = version, json.loads(text).get("html_gzip")
        sent[one] = gzip.decompress(b64decode(packed)).decode() if packed else "reload"
    return [sent.get(one) for one in watchers]


def rows_in(html):
    return [int(entry) for entry in re.findall(r'data-entry="(\d+)"', html)]


@pytest.fixture
def short_pages(monkeypatch):
    monkeypatch.setattr(rendering, "PLAYERS_A_PAGE", 3)
    monkeypatch.setattr(rendering, "TABLES_A_PAGE", 1)


@pytest.fixture
def rendered():
    counts = Counter()

    def count(template, **_):
        counts[template.name] += 1

    template_rendered.connect(count)
    yield counts
    template_rendered.disconnect(count)


def test_what_is_shared_is_rendered_once_for_each_version_and_language(event, rendered):
    cup = event(4)
    watchers = [watcher(user, language=code) for user in cup.users for code in ("en", "sv")]
    assert all(push(cup, *watchers))
    assert not any(push(cup, *watchers))
    cup.page(cup.users[0])
    lists, rows = "tournaments/parts/standings.html", "tournaments/items/entrant.html"
    assert (rendered[lists], rendered[rows]) == (2, 2 * 4)
    join_tournament(cup.id, new_user())
    english, swedish, *_ = push(cup, *watchers)
    assert ("Entered" in english, "Anmälda" in swedish) == (True, True)
    assert (rendered[lists], rendered[rows]) == (2 * 2, 2 * 5)


def test_more_viewers_take_no_more_queries(event):
    cup = event(8).start().decide()
    push(cup, watcher())

    def queries_for(users):
        with CaptureQueriesContext(connection) as queries:
            assert all(push(cup, *map(watcher, users)))
        return len(queries)

    assert queries_for(cup.users) == queries_for(cup.users[:1])


def test_long_lists_open_at_the_viewers_own_row_and_table(event, short_pages):
    cup = event(8).start().decide()
    ranking = [int(line["entry"]) for line in cup.told["standings"]]
    last = cup.now.entries.get(pk=ranking[-1]).user
    [own_heat] = [heat for heat in cup.now.heats.all() if ranking[-1] in heat.lineup]
    own, strangers, turned, beyond = push(
        cup, watcher(last), watcher(), watcher(last, players=2), watcher(players=9999)
    )
    assert [rows_in(html) for html in (own, strangers, turned, beyond)] == [
        *(ranking[6:], ranking[:3], ranking[3:6], ranking[6:])
    ]
    marked = re.findall(r'data-(?:entry|heat)="(\d+)" class="own', own)
    assert (marked, own.count("data-heat=")) == ([str(ranking[-1]), str(own_heat.pk)], 1)
    assert ["Find me" in html for html in (own, strangers, turned)] == [False, False, True]
    assert rows_in(cup.page(last)) == ranking[6:]
    assert rows_in(cup.page(name="?players=2")) == ranking[3:6]
    assert rows_in(cup.page(name="?players=-1&round1=x")) == ranking[:3]


def test_the_desk_stays_at_its_page_after_a_tap(event, short_pages):
    cup = event(4)
    desk, entry = client_of(cup.organiser), cup.entry_of(cup.users[0])
    hide = f"/tournaments/{cup.id}/entries/{entry.pk}/hide/"
    assert desk.post(hide, {"players": "2"}).url == f"/tournaments/{cup.id}/desk/?players=2"


def test_nothing_of_one_viewers_reaches_the_next(event):
    cup = event(4).start().decide()
    reader, blocker, hidden, _ = cup.users
    Block.objects.create(user=blocker, other=cup.organiser)
    cup.post("messages", text="The door code is 4711")
    cup.post(f"entries/{cup.entry_of(hidden).pk}/hide")
    token = re.search(r'csrfmiddlewaretoken" value="(\w{64})"', cup.page(reader))[1]
    desk, own, blockers, strangers, wall, intruders = push(
        cup,
        watcher(cup.organiser, Kind.DESK),
        watcher(reader),
        watcher(blocker),
        watcher(),
        watcher(cup.organiser, Kind.PROJECTOR),
        watcher(reader, Kind.DESK),
    )

    def who_has(text):
        return [html for html in (desk, own, blockers, strangers, wall) if text in html]

    assert who_has("4711") == [desk, own]
    assert who_has('id="correct-') == [desk]
    assert who_has("Withdraw") == who_has('class="own') == [own, blockers]
    assert who_has(hidden.name) == [desk, own, blockers, strangers]
    assert who_has(token) == []
    assert intruders == "reload"


@pytest.mark.parametrize("rounds", [1, 2], ids=["finished", "running"])
def test_a_rename_and_a_deletion_are_pushed(event, rounds):
    cup, wall = event(4, rounds=rounds).start().decide(), watcher(kind=Kind.PROJECTOR)
    renamed, deleted = cup.users[:2]
    old_names = [renamed.name, deleted.name]
    assert all(name in push(cup, watcher())[0] for name in old_names)
    push(cup, wall)
    rename(account("Vera", is_staff=True), renamed, "Why", "Cilla")
    [html] = push(cup, wall)
    assert ("Cilla" in html, old_names[0] in html) == (True, False)
    delete_account(deleted)
    [html] = push(cup, wall)
    assert (deleted.name in html, old_names[1] in html) == (True, False)


def test_a_ban_and_its_end_are_pushed(event):
    cup = event(4)
    desk = watcher(cup.organiser, Kind.DESK)
    assert "4, of whom 4 ready" in push(cup, desk)[0]
    ban = Sanction.objects.create(user=cup.users[0], bar=Bar.SITE)
    assert "4, of whom 3 ready" in push(cup, desk)[0]
    ban.delete()
    assert "4, of whom 4 ready" in push(cup, desk)[0]


def test_new_terms_have_the_whole_page_loaded_again(event):
    cup, page = event(), watcher()
    push(cup, page)
    cup.patch(name="Mug")
    assert push(cup, page) == ["reload"]


def test_a_page_that_is_being_taken_to_its_table_is_spared_until_it_has_come(event):
    cup = event().start()
    phone, wall = watcher(cup.users[0]), watcher(cup.users[0], Kind.PROJECTOR)
    assert [bool(html) for html in push(cup, phone, wall)] == [False, True]
    cup.arrive()
    assert "Go to the table" in push(cup, phone)[0]


@pytest.mark.parametrize("page", ["", "projector/", "desk/"])
def test_a_page_of_the_last_release_can_go_on_polling(event, page):
    cup = event()
    browser, path = client_of(cup.organiser), f"/tournaments/{cup.id}/{page}"
    answer = browser.get(path, headers={"HX-Request": "true"})
    again = re.search('hx-get="([^"]+)"', answer.text)[1]
    assert (answer.text.count("<html"), cup.users[0].name in answer.text) == (0, True)
    assert browser.get(again, headers={"HX-Request": "true"}).status_code == 204
    assert browser.get(f"{path}?seen=4-0-0-0", headers={"HX-Request": "true"})["HX-Refresh"]


@pytest.mark.parametrize("page", ["", "projector/", "desk/"])
def test_pages_are_compressed(event, page):
    cup = event()
    path, gzipped = f"/tournaments/{cup.id}/{page}", {"Accept-Encoding": "gzip"}
    packed = client_of(cup.organiser).get(path, headers=gzipped).content
    assert cup.users[0].name in gzip.decompress(packed).decode()


def test_the_length_of_a_push_does_not_tell_how_well_it_compressed(event):
    _, messages = write_updates(event().id, [watcher() for _ in range(20)])
    assert len(set(map(len, messages.values()))) > 1


def test_a_tournament_that_cannot_be_shown_holds_up_no_other(event, monkeypatch):
    def write_unless_broken(tournament_id, watchers):
        assert tournament_id != "broken"
        return write_updates(tournament_id, watchers)

    cup, page = event(), Watcher(Client(None), Screen.read(Kind.EVENT, {}), "")
    page.socket.language = "en"
    monkeypatch.setattr(hub, "write_updates", write_unless_broken)
    monkeypatch.setattr(hub, "_LEAST_PAUSE", 0)
    monkeypatch.setattr(hub, "_PAUSE_PER_WORK", 0)
    monkeypatch.setattr(hub.tournament_hub, "sockets", {cup.id: {page}})
    with closing(SteppedProcess()) as server:
        server.run(hub.tournament_hub.refresh(["broken", cup.id]))
    assert len(page.socket.of_type("tournament")) == 1

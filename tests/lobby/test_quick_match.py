"""Seeks, from the tap to the table."""

import pytest

from accounts.blocking import block
from games.engine import Refusal
from games.lobby import quick_match
from games.lobby.live.notices import read_notices
from games.lobby.models import Seek
from games.lobby.quick_match import fill_with_bots, pair_seekers, start_seeking, stop_seeking
from games.ratings.models import Rating
from games.tables.hosting import change_pace, end_table
from games.tables.leaving import resign
from games.tables.models import Table
from games.tables.seating import create_table, leave_table
from games.tables.store.heartbeats import store_heartbeat
from games.tables.store.presence import mark_arrived
from tests.tables.playing import SERVER


@pytest.fixture
def wait(clock):
    """Lets time pass for seekers who stay, and then pairs."""

    def go_on(seconds, gone=()):
        clock.shift(seconds)
        quick_match.keep_awake(Seek.objects.exclude(user__in=gone).values_list("user", flat=True))
        pair_seekers()

    return go_on


def seek(users, game="fox"):
    for user in users:
        start_seeking(user, game)


def play(user, pace="normal"):
    return create_table(user, "fox", 2, bots=["easy"], pace=pace)


def tables():
    return sorted(
        sorted(seat.user.name if seat.user else "bot" for seat in table.seats.all())
        for table in Table.objects.all()
    )


def test_a_full_table_starts_at_once_and_only_once(people, wait):
    seek(people("Ada", "Bo", "Cy", "Di"))
    wait(0)
    wait(10)
    table = Table.objects.get()
    assert (table.status, table.rated, table.private, table.size) == ("playing", True, False, 4)


def test_guests_and_accounts_and_games_have_a_queue_each(people, wait):
    seek([*people("Ada", "Bo"), *people("Gus", "Hal", guest=True)])
    seek(people("Cy"), "svalta_rav")
    wait(4)
    assert tables() == []
    wait(1)
    assert tables() == [["Ada", "Bo"], ["Gus", "Hal"]]
    assert Table.objects.get(rated=True).seats.filter(user__is_guest=True).count() == 0
    assert Table.objects.get(rated=False).seats.filter(user__is_guest=True).count() == 2


def test_stored_ratings_decide_and_the_range_widens(people, wait):
    ada, bo = people("Ada", "Bo")
    Rating.objects.create(user=bo, game="fox", rating=1900, matches=30)
    seek([ada, bo])
    wait(14)
    assert tables() == []
    wait(1)
    assert tables() == [["Ada", "Bo"]]


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_either_way_keeps_two_apart_with_bots_too(people, wait, blocker):
    pair = people("Gus", "Hal", guest=True)
    block(pair[blocker], pair[1 - blocker])
    seek(pair)
    wait(50)
    fill_with_bots(pair[0])
    assert tables() == [["Gus", "bot", "bot", "bot"]]


@pytest.mark.parametrize("change", ["blocks", "stops", "sleeps", "plays", "is paired"])
def test_a_plan_that_is_out_of_date_seats_nobody(people, clock, monkeypatch, change):
    ada, bo = people("Ada", "Bo")
    seek([ada, bo])
    clock.shift(5)
    plan = quick_match.pairing.pair

    def plan_and_change(*arguments):
        monkeypatch.setattr(quick_match.pairing, "pair", plan)
        {
            "blocks": lambda: block(bo, ada),
            "stops": lambda: stop_seeking(bo),
            "sleeps": lambda: quick_match.put_to_sleep([bo.pk]),
            "plays": lambda: play(bo),
            "is paired": pair_seekers,
        }[change]()
        return plan(*arguments)

    monkeypatch.setattr(quick_match.pairing, "pair", plan_and_change)
    pair_seekers()
    assert Table.objects.filter(rated=True).count() == (change == "is paired")


def test_one_who_has_gone_is_not_paired_and_is_forgotten_in_the_end(people, wait):
    ada, bo = people("Ada", "Bo")
    seek([ada, bo])
    wait(7, gone=[bo])
    assert (tables(), Seek.objects.count()) == ([], 2)
    wait(60, gone=[bo])
    assert (tables(), Seek.objects.get().user) == ([], ada)


def test_starting_another_match_ends_the_seek(people, wait, clock):
    ada, bo = people("Ada", "Bo")
    seek([ada, bo])
    clock.shift(1)
    create_table(bo, "fox", 2, bots=["easy"])
    wait(5)
    assert (tables(), Seek.objects.get().user) == ([["Bo", "bot"]], ada)


def test_a_match_with_a_clock_bars_seeking_until_its_player_leaves(people, browser_of):
    [ada] = people("Ada")
    play(ada, "relaxed")
    table = play(ada)
    answer = browser_of(ada).post("/api/v1/quick-match/", {"game": "fox"}, "application/json")
    assert (answer.status_code, answer.json()["code"]) == (409, "already_playing")
    assert "match with a clock" in answer.json()["message"]
    assert not Seek.objects.exists()
    leave_table(table.id, ada)
    assert start_seeking(ada, "fox").table is None


@pytest.mark.parametrize("clock_comes_by", ["a new match", "a new pace", "a tournament"])
def test_a_clock_that_starts_later_pauses_the_seek_and_holds_up_nobody(
    people, wait, clock, browser_of, clock_comes_by
):
    ada, bo, cy = people("Ada", "Bo", "Cy")
    unclocked = play(ada, "relaxed")
    seek([ada, bo, cy])
    clock.shift(1)
    {
        "a new match": lambda: play(ada),
        "a new pace": lambda: change_pace(unclocked.id, ada, "blitz"),
        "a tournament": lambda: Table.objects.update(tournament="cup"),
    }[clock_comes_by]()
    wait(4)
    assert [seat.user for seat in Table.objects.get(rated=True).seats.all()] == [bo, cy]
    wait(20)
    shown = read_notices([ada.pk])[ada.pk]["seek"]
    assert (shown["paused"], shown["offers_bots"]) == (True, False)
    assert browser_of(ada).get("/api/v1/quick-match/").json() == shown
    with pytest.raises(Refusal, match="match with a clock"):
        fill_with_bots(ada)
    wait(45)
    assert not Seek.objects.filter(user=ada).exists()


def test_bots_bring_along_nobody_who_plays_on_a_clock(people, wait, clock):
    [ada], [gus] = people("Ada"), people("Gus", guest=True)
    seek([ada, gus])
    wait(20)
    play(gus)
    assert fill_with_bots(ada).seats.filter(user=gus).count() == 0


def test_a_paused_seek_goes_on_if_the_match_ends_at_once(people, wait):
    ada, bo = people("Ada", "Bo")
    seek([ada, bo])
    table = play(ada)
    wait(10)
    end_table(table.id, ada)
    wait(1)
    assert tables() == [["Ada", "Bo"], ["Ada", "bot"]]


def test_one_who_can_no_longer_sit_down_holds_up_nobody(people, wait, settings):
    settings.MAX_TABLES_PER_ACCOUNT = 1
    ada, bo, cy = people("Ada", "Bo", "Cy")
    seek([ada, bo, cy])
    create_table(ada, "fox", 2)
    wait(5)
    wait(1)
    assert tables() == [["Ada"], ["Bo", "Cy"]]
    with pytest.raises(Refusal, match="as many tables"):
        seek([ada])


def test_a_second_tap_keeps_the_place_and_the_match(people, wait):
    ada, bo = people("Ada", "Bo")
    seek([ada, bo])
    wait(4)
    seek([ada])
    wait(1)
    assert start_seeking(ada, "fox").table == Table.objects.get()
    wait(3)
    resign(Table.objects.get().id, ada)
    assert start_seeking(ada, "fox").table is None


@pytest.mark.parametrize("scale", [1, 0.1])
def test_bots_are_offered_after_twenty_seconds(people, wait, settings, scale):
    settings.TIME_SCALE = scale
    [ada] = people("Ada")
    seek([ada])
    wait(19 * scale)
    assert not read_notices([ada.pk])[ada.pk]["seek"]["offers_bots"]
    with pytest.raises(Refusal, match="a moment"):
        fill_with_bots(ada)
    wait(1.01 * scale)
    assert read_notices([ada.pk])[ada.pk]["seek"]["offers_bots"]
    assert fill_with_bots(ada) == fill_with_bots(ada) == Table.objects.get(rated=False)


def test_bots_bring_along_those_who_seek_no_rating_and_nobody_else(people, wait):
    ada, bo = people("Ada", "Bo")
    seek([ada, bo, *people("Gus", guest=True)], "fuji_flush")
    wait(20)
    seek(people("Hal", guest=True), "fuji_flush")
    fill_with_bots(ada)
    assert tables() == [["Ada", "Gus", "bot", "bot"]]


def test_a_player_is_called_to_the_table_until_they_come(people, wait):
    ada, bo = people("Ada", "Bo")
    seek([ada, bo])
    wait(5)
    table = Table.objects.get()
    mark_arrived(table.id, [table.seats.get(user=bo).number])
    notices = read_notices([ada.pk, bo.pk])
    call = {"table": table.id, "game": "fox", "title": "FOX!", "paired": True, "tournament": None}
    quiet = {"invitations": [], "seek": None, "bulletins": [], "announcement": {}, "unread": False}
    quiet |= {"undelivered": None, "your_turn": []}
    assert notices[ada.pk] == quiet | {"calls": [call]}
    assert notices[bo.pk]["calls"] == []


def test_the_routes_seek_tell_and_stop(people, browser_of, client, clock, settings):
    route = "/api/v1/quick-match/"
    ada, bo = map(browser_of, people("Ada", "Bo"))

    def post(who, **body):
        return who.post(route, body, content_type="application/json")

    assert (client.get(route).status_code, ada.get(route).status_code) == (401, 404)
    assert list(post(ada, game="chess").json()["fields"]) == ["game"]
    settings.GAMES_OFF = ["fuji_flush"]
    assert post(ada, game="fuji_flush").json()["code"] == "game_off"
    assert post(ada, game="fox").json()["table"] is None
    assert ada.delete(route).status_code == 204
    assert ada.post(f"{route}bots/").json()["code"] == "not_seeking"
    for who in (ada, bo):
        post(who, game="fox")
    clock.shift(30)
    for who in (ada, bo):
        assert who.get(route).json()["offers_bots"]
    pair_seekers()
    assert ada.get(route).json()["table"] == Table.objects.get().id
    assert bo.delete(route).json()["table"] == Table.objects.get().id


def test_a_seek_keeps_its_wait_when_the_clock_steps_back(people, wait, clock, settings):
    settings.TIME_SCALE = 1
    [ada] = people("Ada")
    seek([ada])
    wait(15)
    store_heartbeat(SERVER)
    clock.shift(-3600)
    store_heartbeat(SERVER)
    wait(5.01)
    assert read_notices([ada.pk])[ada.pk]["seek"]["offers_bots"]

"""The pace `days`: its terms, its clock, and finding the tables that wait."""

import time
from contextlib import closing

import pytest
from django.db import connection
from django.test import Client as Browser
from django.test.utils import CaptureQueriesContext

from accounts.models import Notification, Subscription
from accounts.tokens import issue_token
from common.refusals import Refusal
from games.lobby.invitations import invite, waiting_invitations
from games.lobby.listing import listed_tables
from games.lobby.live.notices import read_notices
from games.matches.finalizing import finalize_match
from games.tables import hosting, leaving, rematches, seating, terms
from games.tables.models import Maker, Seat, Status
from games.tables.runner import table_runner
from games.tables.runner.table_runner import TableRunner
from games.tables.state.paces import HOUR
from games.tables.store.due import next_overdue_at
from games.tables.store.heartbeats import store_heartbeat
from games.tables.turns.waiting import waiting_tables
from tests.moderation.cast import account
from tests.tables.days import code_of, mover, other, play, to_send, told
from tests.tables.playing import SERVER, new_user
from tests.tables.serving import Client, SteppedProcess


def post_table(user, **body):
    body = {"game": "svalta_rav", "seats": 2, "pace": "days"} | body
    headers = {"Authorization": f"Bearer {issue_token(user)}"}
    return Browser().post("/api/v1/tables/", body, "application/json", headers=headers)


def test_a_table_over_days_has_24_hours_a_turn_and_a_short_match_unless_told_otherwise(db):
    user = new_user()
    usual = post_table(user, rated=True).json()
    chosen = post_table(user, turn_hours=72, options={"max_rounds": 9}).json()
    live = post_table(user, pace="normal").json()
    shown = [(one["turn_hours"], one["options"]["max_rounds"]) for one in (usual, chosen, live)]
    assert shown == [(24, 2), (72, 9), (None, 100)]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"game": "fox"}, "memory and a race"),
        ({"turn_hours": 48}, "12, 24 or 72"),
        ({"turn_hours": 0}, "12, 24 or 72"),
        ({"turn_hours": 10**30}, "12, 24 or 72"),
        ({"pace": "normal", "turn_hours": 24}, "Only a table over days"),
    ],
)
def test_terms_that_cannot_be_played_over_days_are_refused_with_the_reason(db, body, reason):
    answer = post_table(new_user(), **body)
    assert (answer.status_code, reason in answer.text) == (400, True)


def test_the_waiting_room_shortens_the_match_only_if_its_length_was_not_chosen(db):
    host = new_user()
    table = seating.create_table(host, "svalta_rav", 2)
    assert seating.change_table(table.id, host, pace="days").options["max_rounds"] == 2
    table = seating.change_table(table.id, host, pace="brisk", turn_hours=12)
    assert (table.options["max_rounds"], table.turn_hours) == (100, None)
    table = seating.change_table(table.id, host, pace="days", options={"max_rounds": 5})
    assert (table.options["max_rounds"], table.turn_hours) == (5, 24)


def test_tables_over_days_have_a_limit_of_their_own(db, settings, monkeypatch):
    settings.MAX_TABLES_PER_ACCOUNT = 1
    monkeypatch.setattr(terms, "MOST_DAYS_TABLES", 2)
    user = new_user()
    paces = ["days", "normal", "days", "days", "normal"]
    assert [post_table(user, pace=pace).status_code for pace in paces] == [201, 201, 201, 409, 409]
    live = Seat.objects.get(user=user, table__pace="normal").table_id
    assert code_of(seating.change_table, live, user, pace="days") == "too_many_tables"


@pytest.mark.parametrize(("old", "new"), [("relaxed", "days"), ("days", "relaxed")])
def test_a_change_of_pace_takes_no_seated_player_past_their_limit(
    db, settings, monkeypatch, old, new
):
    settings.MAX_TABLES_PER_ACCOUNT = 1
    monkeypatch.setattr(terms, "MOST_DAYS_TABLES", 1)
    host, busy = new_user(), new_user()
    elsewhere = seating.create_table(busy, "svalta_rav", 2, pace=new)
    table = seating.create_table(host, "svalta_rav", 3, pace=old)
    seating.join_table(table.id, busy)
    with pytest.raises(Refusal, match=busy.name):
        seating.change_table(table.id, host, pace=new)
    seating.leave_table(elsewhere.id, busy)
    assert seating.change_table(table.id, host, pace=new).pace == new


def test_an_account_can_neither_open_nor_join_a_51st_table_over_days(db):
    user = new_user()
    for _ in range(50):
        seating.create_table(user, "svalta_rav", 2, pace="days")
    offer = seating.create_table(new_user(), "svalta_rav", 2, pace="days")
    assert code_of(seating.create_table, user, "svalta_rav", 2, pace="days") == "too_many_tables"
    assert code_of(seating.join_table, offer.id, user) == "too_many_tables"


def test_nobody_is_asked_for_an_only_move_or_a_tap_and_the_match_is_rated(days):
    game = days(rated=True)
    while not game.table.ended_at:
        assert len(game.state.match.legal(game.turn)) > 1
        assert [waiting_tables(one.pk) for one in (mover(game), other(game))] == [[game.id], []]
        play(game)
    assert {row.maker for row in game.log()} == {Maker.PERSON, Maker.TABLE}
    assert len(game.state.match.position.scores) == 2
    finalize_match(game.id)
    assert all(user.ratings.exists() for user in game.users)
    assert told() == [(user, "end") for user in game.users]
    assert not Seat.objects.filter(over_days=True).exists()
    (browser := Browser()).force_login(game.host)
    assert f"finished-{game.id}" in browser.get("/").text

    rematch = rematches.join_rematch(game.id, game.host)
    assert (rematch.turn_hours, rematch.options) == (24, game.table.options)
    assert [one.recipient for one in waiting_invitations()] == [game.users[1]]
    assert to_send()[2:] == [(game.users[1], "invitation")]


def test_an_invitation_is_called_a_rematch_only_to_those_who_played(days):
    game, newcomer = days(), account("Cia", language="en")
    Subscription.objects.create(user=newcomer, endpoint="https://push.invalid/cia")
    (opponent := game.users[1]).language = "en"
    opponent.save()
    hosting.end_table(game.id, game.host)
    invite(rematches.join_rematch(game.id, game.host).id, game.host, "Cia")
    notices = read_notices([opponent.pk, newcomer.pk])
    shown = [notices[one.pk]["invitations"][0]["rematch"] for one in (opponent, newcomer)]
    assert shown == [True, False]
    assert list(Notification.objects.order_by("pk").values_list("user", "title")) == [
        (opponent.pk, f"{game.host.name} wants a rematch"),
        (newcomer.pk, f"{game.host.name} invites you to play"),
    ]


@pytest.mark.parametrize(("hours", "reason"), [(1, "resigned"), (25, "no_show")])
def test_resigning_costs_the_match_unless_the_absent_have_run_out_of_time(days, hours, reason):
    game = days(rated=True)
    present = other(game)
    Seat.objects.filter(table=game.id, number=game.turn).update(arrived=False)
    game.wait(hours * HOUR)
    assert leaving.resign(game.id, present).result["reason"] == reason


@pytest.mark.parametrize(("outage", "left"), [(3 * HOUR, 21 * HOUR), (30 * HOUR, HOUR)])
def test_an_outage_gives_no_time_back_but_leaves_at_least_an_hour(days, outage, left):
    game = days()
    game.clock.shift(outage)
    store_heartbeat(SERVER, is_first=True)
    assert game.state.table.deadline == pytest.approx(time.time() + left, abs=1)


def test_what_runs_all_the_time_reads_no_waiting_table(days):
    game = days()
    game.wait(19 * HOUR)  # its reminder is due within the hour
    with CaptureQueriesContext(connection) as queries:
        next_overdue_at(Status.OVER)
        store_heartbeat(SERVER, disk_was_full=True)
    assert not any("tables_seat" in query["sql"] for query in queries)
    with connection.cursor() as cursor:
        reads = [query["sql"] for query in queries if 'FROM "tables_table"' in query["sql"]]
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchone()[3] for sql in reads]
    assert not any("SCAN" in plan or "(due_at>?)" in plan for plan in plans), plans


def test_being_away_is_normal_so_the_host_stays_and_the_pace_cannot_become_live(days):
    game = days()
    game.wait(HOUR)
    assert code_of(hosting.claim_host, game.id, game.users[1]) == "host_is_here"
    assert code_of(hosting.change_pace, game.id, game.host, "blitz") == "over_days"
    assert read_notices([game.host.pk])[game.host.pk]["calls"] == []
    leaving.resign(game.id, game.host)
    assert waiting_tables(game.users[1].pk) == []


def test_the_lobby_lists_an_open_table_whose_host_is_away_but_no_match(days):
    game = days(private=False)
    offer = seating.create_table(game.host, "fuji_flush", 3, pace="days", private=False)
    game.wait(HOUR)
    assert list(listed_tables(None, None)) == [offer]


def test_a_table_that_waits_is_not_kept_in_a_worker(days):
    game = days(people=1, bots=["easy"])
    game.wait(20)
    assert (game.turn, game.id in table_runner._kept) == (0, False)


def test_a_recap_has_the_seats_own_view_of_each_position_since_its_last_move(days):
    game = days()
    user, seat, views = mover(game), game.turn, {}
    while len(game.state.match.position.scores) == 0 or game.turn != seat:
        play(game)
    own = max(row.seq for row in game.log() if (row.seat, row.maker) == (seat, Maker.PERSON))
    past = game.state.rewound()
    for row in game.log():
        past.follow(row)
        views[row.seq] = past.match.view(seat)

    def recap(user, since):
        client = Client(user)
        client.recap_since = since
        with closing(SteppedProcess()) as server:
            server.run(TableRunner(game.id).subscribe(client))
        return client.of_type("state")

    states, now = recap(user, 0), game.state.seq
    assert [state["seq"] for state in states] == list(range(own, now + 1))
    assert all(state["view"] == views[state["seq"]] for state in states)
    assert [bool(state["legal"]) for state in states] == [False] * (now - own) + [True]
    assert [state["seq"] for state in recap(user, now - 1)] == [now - 1, now]
    assert [len(recap(*asked)) for asked in [(user, now), (user, now + 5), (None, 0)]] == [1, 1, 1]


def test_the_home_page_leads_with_the_most_urgent_turn_and_next_goes_round(days, client):
    first, user = days(turn_hours=72), new_user()
    second = days(turn_hours=12)
    for game in (first, second):
        Seat.objects.filter(table=game.id, number=game.turn).update(user=user)
    second.wait(HOUR / 2)
    client.force_login(user)
    page = client.get("/", headers={"Accept-Language": "en"}).text
    assert page.index("Your turn") < page.index("11 hours left") < page.index("71 hours left")
    assert client.get("/api/v1/account/").json()["your_turn"] == [second.id, first.id]
    assert client.get(f"/next/?after={second.id}").url == f"/t/{first.id}/"
    leaving.resign(first.id, user)
    assert client.get(f"/next/?after={second.id}").url == "/"

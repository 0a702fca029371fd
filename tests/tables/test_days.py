"""The pace `days`: its terms, its clock, holidays, and who is told what."""

import time
from contextlib import closing

import pytest
from django.db import connection
from django.test import Client as Browser
from django.test.utils import CaptureQueriesContext

from accounts.blocking import block
from accounts.handing_over import hand_over_guest
from accounts.models import Notification, Subscription
from accounts.notifications.notifying import still_true
from accounts.personal_data import export_user
from accounts.tokens import issue_token
from common.refusals import Refusal
from games.engine.game import write_move
from games.lobby.invitations import waiting_invitations
from games.lobby.listing import listed_tables
from games.lobby.live.notices import read_notices
from games.matches.finalizing import finalize_match
from games.tables import hosting, leaving, managing, rematches, seat_links, seating, terms
from games.tables.models import Maker, Seat, Status
from games.tables.runner import table_runner
from games.tables.runner.table_runner import TableRunner
from games.tables.state.paces import DAY, HOUR
from games.tables.state.timing import Timing
from games.tables.store.due import next_overdue_at
from games.tables.store.heartbeats import store_heartbeat
from games.tables.store.presence import mark_looked
from games.tables.turns import holidays
from games.tables.turns.alerts import nudge, outdated_alerts
from games.tables.turns.waiting import waiting_tables
from tests.tables.playing import SERVER, new_user
from tests.tables.serving import Client, SteppedProcess


@pytest.fixture
def days(evening):
    def open_table(**settings):
        game = evening(**{"game": "svalta_rav", "pace": "days"} | settings)
        for user in game.users:
            Subscription.objects.create(user=user, endpoint=f"https://push.invalid/{user.pk}")
        return game

    return open_table


def mover(game):
    return game.users[game.turn]


def other(game):
    return game.users[1 - game.turn]


def play(game):
    """Make a move, and let the table make those that follow by themselves."""
    fields = write_move(game.state.match.legal(game.turn)[0])
    game.move(fields.pop("seat"), fields.pop("type"), **fields)
    match = game.state.match
    if match.position.in_round and len(match.legal(game.turn)) == 1:
        assert waiting_tables(mover(game).pk) == []
    game.wait(10)


def told():
    return [(one.user, one.key.split(":")[0]) for one in Notification.objects.order_by("pk")]


def to_send():
    stored = list(Notification.objects.order_by("pk"))
    true = still_true(stored)
    return [(one.user, one.key.split(":")[0]) for one in stored if one.pk in true]


def code_of(action, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **options)
    return refused.value.code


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


def test_a_player_is_told_then_reminded_and_two_time_outs_bring_the_stand_in(days):
    game = days(turn_hours=12)
    slow, seat = mover(game), game.turn
    game.wait(29)
    assert told() == []
    game.wait(2)
    assert told() == [(slow, "turn")]
    game.wait(9.6 * HOUR - 32)
    assert len(told()) == 1
    game.wait(2)
    assert told() == [(slow, "turn"), (slow, "reminder")]
    assert "3" in Notification.objects.last().title

    keys = set(Notification.objects.values_list("key", flat=True))
    assert list(outdated_alerts(keys | {"invitation:x"})) == []
    harmless, seq = write_move(game.state.match.harmless(seat)), game.state.seq
    game.wait(2.4 * HOUR + 2)
    assert (game.log()[seq].maker, game.log()[seq].move) == (Maker.CLOCK, harmless)
    assert set(outdated_alerts(keys)) == keys
    while game.turn != seat:
        play(game)
    assert not game.state.table.timing.stand_ins
    game.wait(12 * HOUR + 2)
    assert game.state.table.timing.stand_ins == {seat}
    assert waiting_tables(slow.pk) == []


def test_one_who_has_seen_their_turn_is_not_told_of_it_but_is_reminded(days):
    game = days()
    game.wait(5)
    mark_looked(game.id, game.turn)
    game.wait(23 * HOUR)
    assert told() == [(mover(game), "reminder")]


def test_one_who_has_just_looked_gets_no_reminder_and_no_nudge(days):
    game = days(turn_hours=12)
    game.wait(9.6 * HOUR - 10)
    mark_looked(game.id, game.turn)
    nudge(game.id, other(game))
    game.wait(20)
    assert (len(told()), to_send()) == (3, [])


@pytest.mark.parametrize("is_pause", [True, False])
def test_a_clock_that_starts_afresh_is_told_of_afresh(days, is_pause):
    game = days()
    while mover(game) == game.host:
        play(game)
    game.wait(20 * HOUR)
    if is_pause:
        hosting.pause_table(game.id, game.host)
        hosting.resume_table(game.id, game.host)
    else:
        managing.call_off_table(game.id, "moderator", reopenable_until=time.time() + HOUR)
        managing.reopen_table(game.id, paused=False)
    assert (mover(game), "reminder") not in to_send()
    game.wait(20 * HOUR)
    assert told() == [(mover(game), "turn"), (mover(game), "reminder")] * 2


def test_a_forgotten_tab_does_not_silence_the_end(days):
    game = days()
    game.present(*game.users, on_pages=game.users)
    game.wait(HOUR)
    active, asleep = mover(game), other(game)
    play(game)
    hosting.end_table(game.id, game.host)
    finalize_match(game.id)
    assert told() == [(active, "turn"), (asleep, "end")]


@pytest.mark.parametrize(("hours", "reason"), [(1, "resigned"), (25, "no_show")])
def test_resigning_costs_the_match_unless_the_absent_have_run_out_of_time(days, hours, reason):
    game = days(rated=True)
    present = other(game)
    Seat.objects.filter(table=game.id, number=game.turn).update(arrived=False)
    game.wait(hours * HOUR)
    assert leaving.resign(game.id, present).result["reason"] == reason


@pytest.mark.parametrize(("pace", "is_told"), [("relaxed", True), ("normal", False)])
def test_a_turn_is_told_of_only_where_no_clock_runs(days, pace, is_told):
    game = days(pace=pace)
    game.wait(35)
    assert told() == [(mover(game), "turn")] * is_told
    assert read_notices([mover(game).pk])[mover(game).pk]["your_turn"] == [game.id]


def test_a_player_can_nudge_once_a_turn_and_a_blocked_one_causes_nothing(days):
    game = days()
    waiting, slow = other(game), mover(game)
    assert code_of(nudge, game.id, slow) == "nobody_to_nudge"
    assert code_of(nudge, game.id, new_user()) == "not_seated"
    nudge(game.id, waiting)
    assert code_of(nudge, game.id, waiting) == "nudged"
    [note] = Notification.objects.all()
    assert (note.user, waiting.name in note.title) == (slow, True)
    play(game)
    block(mover(game), other(game))
    nudge(game.id, other(game))
    assert Notification.objects.count() == 1


@pytest.mark.parametrize(
    ("spans", "runs_out"),
    [
        ([], 110),
        ([(0, 50), (110, 200)], 110),
        ([(90, 105)], 115),
        ([(104, 120)], 126),
        ([(104, 120), (110, 130), (135, 140)], 141),
    ],
)
def test_a_clock_stands_still_in_each_holiday_once(spans, runs_out):
    assert Timing(since=100).deadline(10, spans) == runs_out


def test_a_holiday_stops_ones_own_clocks_and_days_that_have_not_begun_are_kept(days):
    game = days()
    away, deadline, seq = mover(game), game.state.table.deadline, game.state.seq
    holidays.start_holiday(other(game), 14)
    assert game.state.table.deadline == deadline
    holidays.start_holiday(away, 10)
    assert code_of(holidays.start_holiday, away, 1) == "on_holiday"
    assert code_of(nudge, game.id, other(game)) == "on_holiday"
    game.wait(8.5 * DAY)
    assert (game.state.seq, told()) == (seq, [(away, "turn")])

    holidays.end_holiday(away)
    assert game.state.table.deadline == pytest.approx(deadline + 8.5 * DAY, abs=1)
    assert holidays.days_left(away) == 5
    assert code_of(holidays.start_holiday, away, 6) == "too_many_days"
    assert len(export_user(away)["holidays"]) == 1
    game.wait(DAY + 3)
    assert game.log()[seq].maker == Maker.CLOCK
    game.clock.shift(365 * DAY)
    assert holidays.days_left(away) == 14


def test_a_guest_who_logs_in_stays_on_holiday_on_the_accounts_days(days):
    game, account = days(), new_user()
    guest = mover(game)
    guest.is_guest = True
    guest.save()
    holidays.start_holiday(guest, 14)
    game.wait(4 * DAY)
    hand_over_guest(guest, account)
    assert (waiting_tables(account.pk), holidays.days_left(account)) == ([game.id], 4)
    assert game.state.table.deadline == pytest.approx(time.time() + 11 * DAY, abs=1)


def test_a_seat_that_moves_to_another_device_in_a_holiday_does_not_time_out(days):
    game = days()
    holidays.start_holiday(mover(game), 14)
    game.wait(4 * DAY)
    key = seat_links.make_seat_link(game.id, mover(game), game.turn)
    seat_links.claim_seat(key, new_user(guest=True))
    assert game.state.table.deadline == pytest.approx(time.time() + DAY, abs=1)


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

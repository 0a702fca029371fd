"""Everyone at a table is told who did what, and a page that opens gets the round so far."""

from contextlib import closing

from django.test import Client as Browser

from accounts.deleting import delete_account
from games.tables import hosting, leaving, managing, seat_links, seating
from games.tables.api.serializers import TableSerializer
from games.tables.state.seat_changes import SEAT_CHANGES_KEPT
from tests.tables.playing import new_user
from tests.tables.serving import SteppedProcess


def told(game):
    seat_changes = TableSerializer.write(game.table)["seat_changes"]
    return [(change["kind"], change["seat"], change["by"]) for change in seat_changes]


def log_out(user):
    browser = Browser()
    browser.force_login(user)
    browser.logout()


def test_a_removed_players_seat_keeps_the_name_and_face_until_the_account_goes(evening):
    game = evening(people=3)
    removed, before = game.users[1], TableSerializer.write(game.table)["seats"][1]
    seating.remove_player(game.id, game.host, 1)

    seat = TableSerializer.write(game.table)["seats"][1]
    assert (seat["bot"], seat["removed"], before["removed"]) == ("medium", True, False)
    assert all(seat[key] == before[key] for key in ("name", "face", "colour"))
    assert told(game) == [("removed", 1, 0)]
    with closing(SteppedProcess()) as server:
        _, *clients = server.open_runner(game, removed, game.host, None)
    tables = [client.of_type("table")[0] for client in clients]
    assert [(one["you"], one["you_were"]) for one in tables] == [(None, 1), (0, None), (None, None)]

    delete_account(removed)
    assert TableSerializer.write(game.table)["seats"][1]["name"].startswith("Anonymous")


def test_a_new_host_is_told_of_with_the_cause(evening):
    game = evening(people=4)
    seating.leave_table(game.id, game.host)
    hosting.claim_host(game.id, game.users[2])
    hosting.claim_host(game.id, game.users[2])
    leaving.resign(game.id, game.users[2])
    assert told(game) == [("took_over", 2, 0), ("resigned", 2, None), ("new_host", 0, None)]


def test_a_ban_and_its_undoing_are_not_told_as_resigning(evening):
    game = evening(people=3)
    managing.unseat(game.id, game.host)
    managing.offer_seats_back(game.host, [game.id])
    assert told(game) == [("unseated", 0, None), ("new_host", 1, None), ("reseated", 0, None)]


def test_a_log_out_and_a_move_to_another_device_are_told(evening):
    game = evening()
    log_out(game.users[1])
    log_out(new_user())
    seat_links.claim_seat(seat_links.make_seat_link(game.id, game.host, 0), new_user(guest=True))
    assert told(game) == [("logged_out", 1, None), ("moved", 0, None)]


def test_only_the_latest_notices_are_kept_under_their_numbers(evening):
    game = evening()
    for number in range(SEAT_CHANGES_KEPT + 2):
        for _repeated in range(2):
            leaving.record_log_out(game.users[number % 2])
    assert [change["number"] for change in game.table.seat_changes] == list(
        range(3, SEAT_CHANGES_KEPT + 3)
    )


def test_the_round_so_far_has_each_move_and_no_face_but_the_discards(evening):
    game = evening()
    game.get_ready()
    turn = game.turn
    game.move(turn, "draw")
    discarded = game.state.match.position.hands[turn][0]
    game.move(turn, "replace", slot=0)
    game.move(1 - turn, "throw", owner=turn, slot=1, target=1)

    log = game.state.round_so_far()
    kinds = [entry["move"]["type"] for entry in log]
    assert kinds == ["deal", "ready", "ready", "draw", "replace", "throw"]
    assert [entry["discard_top"] for entry in log[3:]] == [None, discarded, discarded]
    assert all("card" not in event for entry in log for event in entry["events"])

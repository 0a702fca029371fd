"""A seat and its result keep the name that they were played under."""

import re
from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.urls import reverse

from accounts.deleting import delete_account
from accounts.guests import rename_guest
from accounts.handing_over import hand_over_guest
from accounts.models import User
from accounts.personal_data import export_user
from accounts.signing_up import sign_up
from games.engine import GAMES
from games.matches import finalizing
from games.matches.finalizing import finalize_match
from games.matches.models import Player
from games.moderation import people
from games.tables import leaving, seating
from games.tables.chat.reading import read_transcript
from games.tables.managing import start_tables
from games.tables.models import Seat, Table
from games.tables.seat_links import claim_seat, make_seat_link
from games.tables.store.queries import find_table, number_duplicates, take_snapshot
from tests.accounts.visiting import PASSWORD, who
from tests.moderation.cast import account, browser_of, guest, said, table_of, text_at

pytestmark = pytest.mark.django_db


def at_table(table):
    return [seat.name for seat in take_snapshot(find_table(table.id)).seats]


def end(table):
    for seat in table.seats.filter(bot="")[1:]:
        leaving.resign(table.id, seat.user)
    return table


def finish(table):
    finalize_match(end(table).id)
    return table


def in_result(table):
    """The names of a finished match, once every place that shows them has agreed."""
    client, names = Client(), at_table(table)
    route = f"/api/v1/matches/{table.id}/"
    assert client.get(route).json()["players"] == names
    assert client.get(f"{route}record/").json()["players"] == names
    replay = client.get(f"/matches/{table.id}/")
    assert [seat["name"] for seat in replay.context["replay"]["table"]["seats"]] == names
    assert re.findall("<bdi>(.*?)</bdi>", replay.text) == names
    return names


def stored_names():
    return {row.kept_name for model in (Seat, Player) for row in model.objects.all()} - {""}


def move_seat(table, number, user):
    claim_seat(make_seat_link(table.id, find_table(table.id).host, number), user)


def test_a_result_keeps_its_names_and_numbers_when_its_guests_take_others():
    bo, first, second = account("Bo"), guest("Åsa"), guest("Åsa")
    table = finish(table_of(bo, first, second, private=False))
    rename_guest(first, "Cilla")
    browser_of(second).post("/", {"name": "Dora"})
    assert in_result(table) == ["Bo", "Åsa", "Åsa (2)"]
    profile = text_at(Client(), "/players/Bo/")
    assert (profile.count("<bdi>Åsa (2)</bdi>"), "Cilla" in profile) == (2, False)
    rivals = Client().get("/api/v1/players/Bo/head-to-head/").text
    assert re.findall('"opponent":"(.*?)"', rivals) == ["Åsa", "Åsa (2)"]
    assert "<bdi>Åsa (2)</bdi>" in text_at(browser_of(first), "/matches/")


def test_a_new_name_shows_only_where_the_guest_still_sits():
    asa, bo, cilla = guest("Åsa"), account("Bo"), account("Cilla")
    waiting, playing = table_of(asa, free=1), table_of(asa, bo)
    over, removed = end(table_of(asa, bo)), table_of(bo, asa)
    seating.remove_player(removed.id, bo, 1)
    leaving.resign((resigned := table_of(asa, bo, cilla)).id, asa)
    rename_guest(asa, "Dora")
    finalize_match(over.id)
    assert (at_table(waiting), at_table(playing)) == (["Dora"], ["Dora", "Bo"])
    assert (in_result(over), at_table(removed)) == (["Åsa", "Bo"], ["Bo", "Åsa"])
    assert at_table(resigned) == ["Åsa", "Bo", "Cilla"]


def test_a_tournaments_table_keeps_the_names_that_it_was_given():
    asa, bo = guest("Åsa"), guest("Bo")
    options = GAMES["fox"].make_setup(2, {}).options
    table = Table(game="fox", options=options, pace="normal", private=False, tournament="cup")
    start_tables([(table, [asa.pk, bo.pk])], {asa.pk: "Åsa (3)"})
    rename_guest(asa, "Cilla")
    rename_guest(bo, "Dora")
    assert at_table(table) == ["Åsa (3)", "Bo"]


def test_the_report_pages_name_a_seat_as_its_table_does():
    table = table_of(bo := account("Bo"), guest("Åsa"), guest("Åsa"))
    for path in (
        reverse("report-match", args=[table.id]),
        reverse("report-seat", args=[table.id, 2]),
    ):
        assert "Åsa (2)" in text_at(browser_of(bo), path)


def test_a_number_that_is_taken_is_not_given_again():
    assert number_duplicates(["Åsa", "Åsa", "Åsa (2)"]) == ["Åsa", "Åsa (3)", "Åsa (2)"]


@pytest.mark.parametrize(("name", "shown"), [("Cilla", "Cilla"), ("Åsa", "Åsa (2)")])
def test_signing_up_renames_ones_own_results_and_nobody_elses(name, shown):
    table = finish(table_of(guest("Åsa"), second := guest("Åsa")))
    sign_up(name, "", PASSWORD, second)
    assert in_result(table) == ["Åsa", shown]


def test_a_moderators_rename_replaces_every_name_that_a_guest_has_played_under():
    table = finish(table_of(rude := guest("Dumbom"), account("Bo")))
    rename_guest(rude, "Snäll")
    people.rename(account("Vera", is_staff=True), rude, "Rude", "Nils")
    rude.sanctions.all().delete()
    rename_guest(rude, "Olle")
    assert in_result(table) == ["Nils", "Bo"]


def test_stored_names_are_in_the_download_and_go_with_the_user():
    table = finish(table_of(asa := guest("Åsa"), bo := account("Bo")))
    seating.remove_player((other := table_of(bo, asa)).id, bo, 1)
    rename_guest(asa, "Cilla")
    data = export_user(asa)
    assert [result["name"] for result in data["matches"]] == ["Åsa"]
    assert data["seat_names"] == [
        {"table": table.id, "seat": 0, "name": "Åsa"},
        {"table": other.id, "seat": 1, "name": "Åsa"},
    ]
    delete_account(asa)
    assert (in_result(table), stored_names()) == ([asa.name, "Bo"], set())


def test_a_guest_who_is_deleted_during_finalizing_leaves_no_name(monkeypatch):
    table, keep = table_of(asa := guest("Åsa"), account("Bo")), finalizing.keep_final_names

    def delete_first(seats):
        delete_account(asa)
        keep(seats)

    monkeypatch.setattr(finalizing, "keep_final_names", delete_first)
    assert (in_result(finish(table)), stored_names()) == ([asa.name, "Bo"], set())


def test_a_result_keeps_the_guests_name_after_a_log_in():
    table = finish(table_of(visitor := guest("Bosse"), account("Cilla")))
    hand_over_guest(visitor, account("Åsa"))
    assert in_result(table) == ["Bosse", "Cilla"]


@pytest.mark.parametrize("has_played", [True, False])
def test_a_seat_link_changes_neither_the_seats_name_nor_a_phones(has_played):
    table, phone = table_of(host := account("Cilla"), first := guest("Åsa")), guest("Bo")
    if has_played:
        finish(table_of(phone, host))
    for owner in (phone, first, phone):
        browser_of(owner).post(f"/seat/{make_seat_link(table.id, host, 1)}/")
        assert (table.seats.get(number=1).user, at_table(table)) == (owner, ["Cilla", "Åsa"])
    assert [User.objects.get(pk=one.pk).name for one in (first, phone)] == ["Åsa", "Bo"]
    said(table, phone, "Hej")
    assert [line.name for line in read_transcript(table.id, []).lines] == ["Åsa"]
    assert "Åsa" in text_at(browser_of(host), "/")
    rename_guest(first, "Dora")
    assert in_result(finish(table)) == ["Cilla", "Åsa"]


def test_a_new_phone_takes_a_guests_name_but_not_an_accounts():
    table = table_of(host := account("Cilla"), guest("Åsa"))
    phones = [Client(), Client()]
    for number in (1, 0):
        phones[number].post(f"/seat/{make_seat_link(table.id, host, number)}/")
    assert at_table(table) == ["Cilla", "Åsa"]
    assert [who(phone).name.split()[0] for phone in phones] == ["Guest", "Åsa"]


@pytest.mark.parametrize("name", ["Bo", "Dora"])
def test_a_guest_can_give_a_linked_seat_their_own_name(name):
    move_seat(table := table_of(guest("Åsa"), free=1), 0, phone := guest("Bo"))
    browser_of(phone).post(f"/t/{table.id}/name/", {"name": name})
    assert at_table(table) == [name]


def test_the_others_keep_their_numbers_when_a_namesake_takes_another_name():
    table = table_of(first := guest("Åsa"), guest("Åsa"), guest("Åsa"))
    rename_guest(first, "Doris")
    assert at_table(table) == ["Doris", "Åsa (2)", "Åsa (3)"]


def test_no_account_plays_under_the_name_of_another():
    move_seat(table := table_of(account("Åsa"), account("Cilla")), 1, account("Bo"))
    assert in_result(finish(table)) == ["Åsa", "Bo"]


def test_a_linked_seat_loses_the_name_of_a_user_who_is_renamed_or_deleted():
    move_seat(table := table_of(first := account("Dumbom"), account("Cilla")), 0, guest("Bo"))
    people.rename(account("Vera", is_staff=True), first, "Rude", "Nils")
    assert in_result(finish(table)) == ["Nils", "Cilla"]
    delete_account(first)
    assert (in_result(table), stored_names()) == (["Bo", "Cilla"], {"Bo"})


def test_a_used_link_leads_its_own_device_to_the_table_and_no_other():
    table = table_of(first := guest("Åsa"), account("Bo"))
    link, phone = f"/seat/{make_seat_link(table.id, first, 0)}/", Client()
    assert [phone.post(link).url for _ in range(2)] == [f"/t/{table.id}/"] * 2
    assert browser_of(first).get(link).status_code == 404
    finish(table)
    assert phone.get(link).url == f"/t/{table.id}/"


def test_the_migration_keeps_the_names_of_results_that_were_stored_without(monkeypatch):
    asa, gone, bo = guest("Åsa"), guest("Borta"), account("Bo")
    tables = [finish(table_of(bo, asa, guest("Åsa"))), finish(table_of(asa, gone))]
    playing = table_of(asa, bo)
    delete_account(gone)
    for model in (Seat, Player):
        model.objects.update(kept_name="")

    migration = import_module("games.matches.migrations.0003_keep_played_names")
    monkeypatch.setattr(migration, "TABLES_AT_A_TIME", 1)
    state = MigrationLoader(connection).project_state(("matches", "0003_keep_played_names"))
    migration.keep_played_names(state.apps, None)

    User.objects.filter(pk=asa.pk).update(guest_name="Cilla")
    assert list(map(in_result, tables)) == [["Bo", "Åsa", "Åsa (2)"], ["Åsa", gone.name]]
    assert (at_table(playing), stored_names()) == (["Cilla", "Bo"], {"Åsa", "Åsa (2)"})

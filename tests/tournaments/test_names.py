"""A player has one name for the whole event, and keeps it afterwards."""

from importlib import import_module

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.deleting import delete_account
from accounts.guests import rename_guest
from accounts.personal_data import hand_over_all
from accounts.signing_up import sign_up
from games.matches.models import Player
from games.moderation.people import rename
from games.tables.models import Seat
from games.tables.store.queries import names_of, shown_name_of
from tests.moderation.cast import account, guest
from tournaments.entering import join_tournament, withdraw
from tournaments.models import Entry, Heat


def of_guests(event, *names, **terms):
    cup = event(0, **terms)
    cup.users = [guest(name) for name in names]
    for user in cup.users:
        join_tournament(cup.id, user)
    return cup


def names(cup):
    return [entry["username"] for entry in cup.told["entries"]]


def everywhere(cup):
    return [str(cup.told), *(cup.page(name=name) for name in ("", "projector/", "results.csv"))]


def test_a_winner_who_types_another_name_keeps_the_old_one_in_the_results(event, client):
    cup = of_guests(event, "Åsa", "Bo", rounds=1).start().decide()
    rename_guest(cup.users[0], "Cilla")
    for text in (*everywhere(cup), client.get(f"/matches/{cup.tables[0].id}/").text):
        assert ("Åsa" in text, "Cilla" in text) == (True, False)


def test_guests_of_one_name_keep_their_numbers_at_every_table(event):
    cup = of_guests(event, *["Åsa"] * 5, table_size=2)
    withdraw(cup.id, cup.users[0])
    numbered = dict(zip(cup.users[1:], [f"Åsa ({n})" for n in range(2, 6)], strict=True))
    for step in (cup.start, lambda: cup.decide().skip(60)):
        assert names(step()) == list(numbered.values())
        for table in cup.tables:
            seats = list(table.seats.all())
            assert names_of(seats) == [numbered[seat.user] for seat in seats]
        rename_guest(cup.users[1], "Cilla")


def test_signing_up_a_moderators_rename_and_deletion_replace_the_name(event):
    cup = of_guests(event, "Åsa", "Åsa", "Åsa", "Åsa", rounds=1).start().decide()
    sign_up("Britta", "", "a long password", cup.users[1])
    rename(account("Vera", is_staff=True), cup.users[2], "Why", "Cilla")
    delete_account(cup.users[0])
    assert names(cup) == [cup.users[0].name, "Britta", "Cilla", "Åsa (4)"]


def test_seats_and_results_have_the_entrys_name_after_signing_up_renaming_and_deletion(event):
    cup = of_guests(event, *["Åsa"] * 4, table_size=2).start()
    played = next(one for one in cup.tables if not one.seats.filter(user=cup.users[0]).exists())
    user = played.seats.first().user
    numbered = cup.entry_of(user).name

    def shown():
        results = [result.name for result in Player.objects.filter(user=user)]
        return {cup.entry_of(user).name, *results, *map(shown_name_of, user.seats.all())}

    cup.decide().skip(60)
    user = sign_up("Åsa", "", "a long password", user)
    assert shown() == {numbered}
    cup.decide()
    assert shown() == {numbered}
    rename(account("Vera", is_staff=True), user, "Why", "Cilla")
    assert shown() == {"Cilla"}
    delete_account(user)
    assert shown() == {user.name}


def test_a_rename_and_an_edit_reach_an_open_projector_at_its_next_poll(event, client):
    cup = of_guests(event, "Rude", "Bo").start()
    path = f"/tournaments/{cup.id}/projector/"

    def poll(last):
        return client.get(path, {"seen": last.context["version"]}, headers={"HX-Request": "true"})

    page = client.get(path)
    rename(account("Vera", is_staff=True), cup.users[0], "Why", "Cilla")
    page = poll(page)
    assert ("Cilla" in page.text, "Rude" in page.text, "HX-Refresh" in page) == (True, False, False)
    cup.patch(name="Mug")
    assert poll(page)["HX-Refresh"] == "true"


def test_a_hidden_or_removed_players_name_is_off_the_wall_at_every_stage(event):
    cup = event(5, rounds=1)
    hidden, removed = cup.users[:2]
    route = f"entries/{cup.entry_of(hidden).pk}"
    cup.post(f"{route}/hide")
    withdraw(cup.id, hidden)
    join_tournament(cup.id, hidden)
    assert hidden.name not in cup.page(name="projector/")
    cup.start().post(f"entries/{cup.entry_of(removed).pk}/remove")
    for step in (lambda: cup, cup.decide):
        wall = step().page(name="projector/")
        assert (hidden.name in wall, removed.name in wall, "Player 1" in wall) == (
            False,
            False,
            True,
        )
    assert hidden.name in cup.page(cup.organiser, "desk/")
    cup.post(f"{route}/show")
    assert hidden.name in cup.page(name="projector/")


def test_a_guest_who_logs_in_takes_past_entries_along_under_their_names(event):
    past, owner = of_guests(event, "Åsa", "Bo", rounds=1).start().decide(), account("Britta")
    coming, both = event(0), event(0)
    for cup, user in ((coming, past.users[0]), (both, past.users[0]), (both, owner)):
        join_tournament(cup.id, user)
    hand_over_all(past.users[0], owner)
    assert [names(cup) for cup in (past, coming, both)] == [["Åsa", "Bo"], ["Britta"], ["Britta"]]
    assert (past.entry_of(owner).place, past.users[0].entries.count()) == (1, 0)
    delete_account(owner)
    assert not any("Åsa" in text for text in everywhere(past))


def test_an_entry_that_an_older_process_made_gets_its_name_when_it_is_paired(event):
    cup = of_guests(event, "Åsa", "Åsa")
    Entry.objects.filter(user=cup.users[1]).update(name="")
    cup.start()
    rename_guest(cup.users[1], "Cilla")
    assert names(cup) == ["Åsa", "Åsa (2)"]


def test_the_migration_keeps_the_names_and_points_that_stored_events_show(event):
    cup = of_guests(event, "Åsa", "Bo", "Åsa", "Åsa", rounds=1)
    cup.start().decide(absent=cup.users[2:])
    no_shows = Heat.objects.get().no_shows
    Entry.objects.update(name="")
    Heat.objects.update(no_shows=[])
    name = "0003_fill_in_stored_events"
    apps = MigrationLoader(connection).project_state(("tournaments", name)).apps
    for operation in import_module(f"tournaments.migrations.{name}").Migration.operations:
        operation.code(apps, None)
    rename_guest(cup.users[0], "Cilla")
    assert names(cup) == ["Åsa", "Bo", "Åsa (2)", "Åsa (3)"]
    assert (Heat.objects.get().no_shows, len(no_shows)) == (no_shows, 2)
    assert cup.told["standings"][-1]["points"] == 1 / 6


def test_a_guests_seats_and_results_stay_with_an_entry_that_stays(event):
    cup, owner = of_guests(event, "Åsa", "Bo", "Cilla", table_size=2), account("Britta")
    join_tournament(cup.id, owner)
    cup.start().decide().skip(60).arrive()
    met = Seat.objects.filter(table__in=owner.seats.values("table")).values("user")
    visitor = Seat.objects.exclude(user__in=met).first().user
    hand_over_all(visitor, owner)
    for user in (visitor, owner):
        assert (user.seats.count(), user.results.count()) == (2, 1)
    assert cup.entry_of(visitor).state == "withdrawn"
    assert sorted(table.status for table in cup.tables) == ["over", "playing"]


def test_a_guests_seats_and_results_go_with_an_entry_that_goes(event):
    cup, owner = of_guests(event, "Åsa", "Bo").start().decide().skip(60), account("Britta")
    hand_over_all(cup.users[0], owner)
    assert (owner.seats.count(), owner.results.count(), cup.tables[0].status) == (2, 1, "playing")


def test_a_hidden_guest_who_enters_again_before_the_start_has_the_new_name(event):
    cup = of_guests(event, "Rude", "Bo")
    visitor = cup.users[0]
    cup.post(f"entries/{cup.entry_of(visitor).pk}/hide")
    for name in ("Åsa", "Cilla"):
        withdraw(cup.id, visitor)
        rename_guest(visitor, name)
        join_tournament(cup.id, visitor)
        assert (names(cup), cup.entry_of(visitor).hidden) == (["Åsa", "Bo"], True)
        cup.start()

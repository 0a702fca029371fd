"""The administrator's pages: the site's state, its lists, and reset links."""

import shutil
from datetime import timedelta
from importlib.metadata import version

import pytest
from django.test import Client
from django.utils import timezone

from accounts.deleting import delete_account
from accounts.models import Letter
from accounts.notifications.mail import queue_mail
from common import outages
from games.moderation import people, reporting
from games.moderation.models import Action, BackupKind, Entry
from games.moderation.operating.backups import note_backup
from games.moderation.operating.growth import growth
from games.moderation.operating.status import site_status
from tests.accounts.visiting import choose_password
from tests.matches.results import beat
from tests.moderation.cast import account, browser_of, guest, refusal, table_of, text_at

SITE = "/moderation/site/"
PASSWORD = "a fox in the henhouse"


@pytest.fixture
def office(admin):
    """The administrator's browser."""
    return browser_of(admin)


def leave_free(monkeypatch, free):
    usage = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage)


def test_what_is_wrong_is_on_the_page_and_on_an_administrators_overview(
    office, desk, monkeypatch, time_machine
):
    time_machine.move_to(timezone.now())
    leave_free(monkeypatch, 2**40)
    monkeypatch.setattr(outages, "_failed_at", {})
    monkeypatch.setattr("games.moderation.operating.backups._SECONDS_TO_BACK_UP", 0)
    note_backup(BackupKind.MANUAL)
    page = text_at(office, SITE)
    for text in (f"Rävspel {version('ravspel')}", "By command", "Not set up", "need nothing"):
        assert text in page
    time_machine.shift(timedelta(days=3))
    leave_free(monkeypatch, 2**20)
    for warning in ("no backup from the last two days", "The disk is nearly full"):
        assert warning in text_at(office, SITE)
        assert warning in text_at(office, "/moderation/")
        assert warning not in text_at(desk, "/moderation/")


def test_the_page_tells_what_mail_waits_but_no_address_or_password(office, settings, time_machine):
    time_machine.move_to(timezone.now())
    settings.MAIL_URL = "smtp://fox:hunter2@mail.test"
    settings.MAIL_SERVER = {"host": "mail.test", "username": "fox", "password": "hunter2"}
    for _ in range(2):
        queue_mail("greta@example.org", "Hello", "There")
    assert not site_status().mail.is_late
    time_machine.shift(timedelta(minutes=6))
    page = text_at(office, SITE)
    for text in ("mail.test", "2 mails are waiting", "Mail is not getting out"):
        assert text in page
    assert "hunter2" not in page
    assert "greta@" not in page
    Letter.objects.all().delete()
    assert "No mail is waiting" in text_at(office, SITE)


def test_a_player_returns_by_finishing_a_match_on_a_later_day_than_the_first(db, time_machine):
    time_machine.move_to("2027-03-01T18:00Z", tick=False)
    old, gone = account("Olle"), account("Gun")
    beat(old, gone, rated=False)
    time_machine.shift(timedelta(days=40))
    new, visitor, program = account("Nora"), guest("Nils"), account("Robot", is_bot=True)
    beat(old, new, rated=False)
    beat(new, visitor, rated=False)
    beat(program, old, rated=False)
    time_machine.shift(timedelta(days=1))
    beat(visitor, old, rated=False)
    beat(program, visitor, rated=False)
    delete_account(account("Ångra"))
    figures = growth()
    assert (figures.accounts, figures.sign_ups, figures.players, figures.returning) == (3, 1, 3, 2)
    assert list(figures.sign_ups_a_day.values())[-3:] == [0, 1, 0]
    assert list(figures.returning_a_day.values())[-3:] == [0, 1, 2]


def test_accounts_are_listed_by_page_role_name_and_address(office, admin, moderator, count_queries):
    def names(**query):
        return [user.name for user in office.get(f"{SITE}accounts/", query).context["page"]]

    few = count_queries(office, f"{SITE}accounts/")
    for number in range(24):
        account(f"Spelare{number}")
    account("Olle", is_organiser=True, email="olle@example.org")
    guest("Nils")
    delete_account(account("Ångra"))
    assert count_queries(office, f"{SITE}accounts/") == few
    assert (names()[0], names(page=2)) == ("Olle", ["Vera", "Astrid"])
    assert names(show="roles") == ["Olle", "Vera", "Astrid"]
    assert names(show="guests") == ["Nils"]
    assert names(q="OLL") == names(q="Olle@example.org", show="nonsense") == ["Olle"]
    assert names(q="\0") == names(q="nobody") == []


def test_tables_are_listed_by_status_player_and_link(office, rude, kind, count_queries):
    def ids(**query):
        return {table.id for table in office.get(f"{SITE}tables/", query).context["page"]}

    waiting = table_of(rude, free=1).id
    few = count_queries(office, f"{SITE}tables/")
    over = beat(rude, kind, private=True)
    assert count_queries(office, f"{SITE}tables/") == few
    assert ids() == ids(q="luri") == {waiting, over}
    assert ids(show="open") == ids(q=f"https://cards.example/t/{waiting}/") == {waiting}
    assert ids(q="greta") == {over}
    assert ids(show="playing") == set()


def test_a_reset_link_needs_the_administrators_password_and_is_logged(admin, office, moderator):
    admin.set_password(PASSWORD)
    admin.save()
    office.force_login(admin)
    path, reason = f"/moderation/people/{moderator.pk}/reset-link/", {"reason": "Asked at the club"}
    assert path in text_at(office, f"/moderation/people/{moderator.pk}/")
    assert office.post(path, reason).url.startswith("/accounts/reauthenticate/")
    assert not Entry.objects.exists()
    office.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "link" not in office.post(path, {"reason": " "}).context
    link = office.post(path, reason).context["link"]

    entry = Entry.objects.get()
    assert (entry.action, entry.actor, entry.subject) == (Action.RESET, admin, moderator)
    assert link.split("/")[-2] not in str(Entry.objects.values().get())
    assert not reporting.is_appealable(entry)
    choose_password(Client(), link, "seven geese on the lake")
    moderator.refresh_from_db()
    assert moderator.check_password("seven geese on the lake")
    assert Client().get(link, follow=True).context["token_fail"]
    assert "Asked at the club" in text_at(browser_of(moderator), "/messages/")


def test_who_may_make_a_reset_link_for_whom(admin, office, moderator, kind, settings):
    def code(actor, subject):
        return refusal(people.make_reset_link, actor, subject, "Forgot it")

    other = account("Alva", is_staff=True, is_superuser=True)
    assert code(admin, other) == code(admin, admin) == code(moderator, admin) == "on_staff"
    assert office.get(f"/moderation/people/{other.pk}/reset-link/").status_code == 403
    assert "reset-link" not in text_at(office, f"/moderation/people/{other.pk}/")
    assert code(moderator, kind) == "not_administrator"
    assert code(admin, guest("Nils")) == "no_account"
    settings.MAIL_URL = "smtp://mail.test"
    assert code(admin, kind) == "has_mail"
    assert "reset-link" not in text_at(office, f"/moderation/people/{kind.pk}/")
    assert not Entry.objects.exists()

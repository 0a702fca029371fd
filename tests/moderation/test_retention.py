"""The log cannot be edited, outlasts an account, and is kept as long as the privacy page says."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.deleting import delete_account
from games.moderation import cases, models, people
from games.moderation.models import Action, Entry
from games.moderation.reporting import report
from games.moderation.retention import erase_old
from games.moderation.shortening import shorten
from games.moderation.undoing import undo
from tests.moderation.cast import said, table_of, text_at


def test_the_database_refuses_to_edit_or_shorten_the_log(moderator, rude):
    people.warn(moderator, rude, "Be kind")
    for change in (lambda: Entry.objects.update(reason="Nothing"), Entry.objects.all().delete):
        with pytest.raises(IntegrityError, match="cannot be edited"), transaction.atomic():
            change()
    assert Entry.objects.get().reason == "Be kind"


def test_deleting_an_account_leaves_entries_and_evidence_with_no_name(desk, moderator, rude, kind):
    case = report(kind, "abuse", line=said(table_of(rude, kind), rude, "you stink")).case
    people.rename(moderator, rude, "An ugly name", "Snäll")
    people.add_note(moderator, rude, "Watch this one")
    for user in (rude, kind):
        delete_account(user)
    pages = ("log/", "queue/", f"cases/{case.pk}/", f"people/{rude.pk}/")
    shown = "".join(text_at(desk, f"/moderation/{page}") for page in pages)
    assert all(kept in shown for kept in ("you stink", "An ugly name", rude.name, kind.name))
    assert not any(gone in shown for gone in ("Lurifax", "Snäll", "Greta", "Watch this one"))
    assert not models.KeptName.objects.exclude(name="").exists()


def test_records_go_after_a_year_but_not_a_ban_in_force(
    moderator, rude, kind, time_machine, client
):
    now = timezone.now()
    time_machine.move_to(now - timedelta(days=370))
    made = report(kind, "abuse", line=said(table_of(rude, kind), rude, "you stink"))
    undo(moderator, people.rename(moderator, rude, "Ugly").pk, "Not so ugly")
    people.sanction(moderator, rude, Action.MUTE, "Spam", timedelta(days=1))
    ban = people.sanction(moderator, rude, Action.BAN, "Threats")
    people.add_note(moderator, rude, "Watch this one")
    cases.close_case(moderator, made.case_id, acted=True, read_up_to=made.pk)
    time_machine.move_to(now - timedelta(days=360))
    recent = people.warn(moderator, kind, "Be kind")
    time_machine.move_to(now)
    erase_old()
    assert list(Entry.objects.order_by("pk")) == [ban, recent]
    assert not any(one.objects.exists() for one in (models.Report, models.Note, models.KeptName))
    assert "kept for 365 days" in text_at(client, "/privacy/")


def test_a_decision_is_kept_as_long_as_any_later_change_of_it(moderator, rude, time_machine):
    now = timezone.now()
    time_machine.move_to(now - timedelta(days=370))
    ban = people.sanction(moderator, rude, Action.BAN, "Threats")
    shortened = shorten(moderator, ban.pk, "Sorry", timedelta(days=30))
    time_machine.move_to(now - timedelta(days=360))
    undone = undo(moderator, shortened.pk, "Mistaken")
    time_machine.move_to(now)
    erase_old()
    assert list(Entry.objects.order_by("pk")) == [ban, shortened, undone]

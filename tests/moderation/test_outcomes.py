"""Shortening and undoing a sanction, and what everyone then reads of a case."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import Bar
from accounts.notifications.mail import send_due_mail
from accounts.sanctions import is_barred
from games.matches.finalizing import finalize_match
from games.moderation import cases, people, tables
from games.moderation.log import write_entry
from games.moderation.models import Action, Case, Entry
from games.moderation.reporting import appeal, report
from games.moderation.shortening import shorten
from games.moderation.undoing import undo
from games.tables import leaving
from tests.moderation.cast import account, browser_of, refusal, said, table_of, text_at

DAY = timedelta(days=1)
ACTED, NO_ACTION = "Reports: action was taken.", "Reports: no action was needed."
ALREADY = "Reports: no new action, as a sanction was already in force."


@pytest.fixture
def mute(moderator, rude):
    return people.sanction(moderator, rude, Action.MUTE, "Spam", 30 * DAY)


def close(moderator, **more):
    """Close the open case, and return what the log says of it."""
    case = Case.objects.get(closed_at=None)
    cases.close_case(moderator, case.pk, read_up_to=2**40, answer="So it is", **more)
    return Entry.objects.latest("pk").reason.splitlines()


def test_an_appeal_cannot_be_closed_as_granted_while_the_sanction_stands(moderator, rude, mute):
    appeal(rude, mute.pk, "Too long")
    people.warn(moderator, rude, "Something else")
    assert refusal(close, moderator, acted=True) == "nothing_done"
    assert close(moderator) == ["Appeal: the decision stands."]


def test_a_sanction_is_shortened_in_one_step_and_everyone_reads_that(
    desk, moderator, rude, mute, mail, time_machine
):
    case = appeal(rude, mute.pk, "Too long").case
    path = f"/moderation/log/{mute.pk}/shorten/"
    assert path in text_at(desk, f"/moderation/cases/{case.pk}/")
    for _ in range(2):
        desk.post(path, {"hours": "24", "reason": "A first offence"})
    assert Entry.objects.count() == 2
    EmailAddress.objects.create(user=rude, email="l@ravspel.test", verified=True)
    close(moderator)
    told = "Appeal: the sanction is shortened."
    for page in ("log/", "queue/?closed", f"people/{rude.pk}/", f"cases/{case.pk}/"):
        assert told in text_at(desk, f"/moderation/{page}")
    assert "and the sanction is shortened" in text_at(browser_of(rude), "/messages/")
    send_due_mail()
    assert told in mail.take("l@ravspel.test").get_content()
    assert is_barred(rude.pk, Bar.CHAT)
    time_machine.move_to(timezone.now() + DAY)
    assert not is_barred(rude.pk, Bar.CHAT)


def test_only_a_sanction_in_force_is_shortened_and_never_lengthened(
    desk, moderator, rude, kind, mute, time_machine
):
    assert refusal(shorten, moderator, mute.pk, "Why", 31 * DAY) == "not_shorter"
    form = desk.get(f"/moderation/log/{mute.pk}/shorten/").context["form"]
    assert [hours for hours, _ in form.fields["hours"].choices] == ["1", "24", "168"]
    warning = people.warn(moderator, rude, "Be kind")
    assert refusal(shorten, moderator, warning.pk, "Why", DAY) == "not_shortenable"
    cases.claim_case(account("Moa", is_staff=True), report(kind, "spam", subject=rude).case_id)
    assert refusal(shorten, moderator, mute.pk, "Why", DAY) == "claimed"
    time_machine.move_to(timezone.now() + 30 * DAY)
    assert refusal(shorten, moderator, mute.pk, "Why", DAY) == "not_shortenable"


def test_a_shortened_ban_is_a_suspension_that_can_be_undone(moderator, evening):
    game = evening()
    ban = people.sanction(moderator, game.host, Action.BAN, "Threats")
    appeal(game.host, ban.pk, "It was my cat")
    shorter = shorten(moderator, ban.pk, "A first offence", DAY)
    assert (shorter.title, is_barred(game.host.pk, Bar.SITE)) == ("Suspended (shortened)", True)
    assert refusal(undo, moderator, ban.pk, "Twice") == "not_undoable"
    undo(moderator, shorter.pk, "It was the cat")
    leaving.return_to_table(game.id, game.host)
    assert close(moderator) == ["Appeal: the decision is undone."]


def test_a_report_that_led_to_a_mute_says_so_though_the_appeal_fails(moderator, rude, kind):
    report(kind, "spam", subject=rude)
    appeal(rude, people.sanction(moderator, rude, Action.MUTE, "Spam", 30 * DAY).pk, "No")
    assert close(moderator, acted=False) == [ACTED, "Appeal: the decision stands."]
    assert "and has acted" in text_at(browser_of(kind), "/messages/")
    assert "and the decision stands" in text_at(browser_of(rude), "/messages/")


def test_granting_an_appeal_is_no_action_on_a_report(moderator, rude, kind, mute, time_machine):
    time_machine.move_to(timezone.now() + DAY)
    appeal(rude, mute.pk, "Too long")
    report(kind, "spam", subject=rude)
    shorten(moderator, mute.pk, "Enough", DAY)
    assert close(moderator) == [ALREADY, "Appeal: the sanction is shortened."]
    assert "no need to act" in text_at(browser_of(kind), "/messages/")


def test_what_was_undone_or_done_to_another_is_no_action_on_a_report(moderator, rude, kind):
    table = table_of(rude, kind)
    report(kind, "abuse", line=said(table, rude, "hm"))
    undo(moderator, people.warn(moderator, rude, "Be kind").pk, "The wrong person")
    tables.hide_line(moderator, said(table, kind, "you stink"), "An insult")
    assert close(moderator) == [NO_ACTION]


def test_a_case_that_the_first_release_closed_reads_rightly(desk, moderator, rude, kind):
    report(kind, "spam", subject=rude)
    appeal(rude, people.sanction(moderator, rude, Action.MUTE, "Spam", 30 * DAY).pk, "No")
    Case.objects.update(closed_at=timezone.now(), acted=False)
    write_entry(moderator, Action.CLOSE, "No action was needed.", subject=rude)
    assert "and has acted" in text_at(browser_of(kind), "/messages/")
    assert ACTED in text_at(desk, "/moderation/queue/?closed")
    assert "No action was needed." in text_at(desk, "/moderation/log/")


def test_undoing_a_ban_points_to_the_matches_that_it_cost(desk, moderator, evening):
    game = evening(rated=True, pace="blitz")
    ban = people.sanction(moderator, game.host, Action.BAN, "Threats")
    leaving.resign(game.id, game.users[1])
    finalize_match(game.id)
    link = f"/moderation/tables/{game.id}/"
    assert link in text_at(desk, f"/moderation/log/{ban.pk}/undo/")
    after = desk.post(f"/moderation/log/{ban.pk}/undo/", {"reason": "Wrong"}, follow=True).text
    assert "The player has forfeited matches." in after
    assert link in after
    tables.void_match(moderator, game.table, "Lost to a wrong ban")
    assert "that the sanction cost" not in text_at(desk, "/moderation/log/")


def test_undoing_a_ban_offers_back_a_seat_at_a_table_reopened_meanwhile(moderator, evening):
    game = evening()
    ending = tables.end_table(moderator, game.table, "Spoilt")
    ban = people.sanction(moderator, game.host, Action.BAN, "Threats")
    for entry in (ending, ban):
        undo(moderator, entry.pk, "Wrong")
    leaving.return_to_table(game.id, game.host)
    assert game.state.table.bot_at(0) is None


def test_undoing_a_ban_does_not_undo_resigning(moderator, evening):
    game = evening(people=3)
    undo(moderator, people.sanction(moderator, game.host, Action.BAN, "Threats").pk, "Wrong")
    leaving.resign(game.id, game.host)
    undo(moderator, people.sanction(moderator, game.host, Action.BAN, "Threats").pk, "Wrong")
    assert refusal(leaving.return_to_table, game.id, game.host) == "resigned"


def test_a_report_beside_an_earlier_sanction_is_not_closed_as_needing_nothing(
    moderator, rude, kind, mute
):
    report(kind, "spam", subject=rude)
    assert close(moderator) == [ALREADY]


def test_an_answered_appeal_keeps_its_outcome_when_the_decision_changes(moderator, rude, mute):
    appeal(rude, mute.pk, "Too long")
    shortened = shorten(moderator, mute.pk, "A day will do", DAY)
    close(moderator)
    undo(moderator, shortened.pk, "On second thoughts")
    assert "answered, and the sanction is shortened" in text_at(browser_of(rude), "/messages/")

"""From a report, through the queue, to the reporter's answer."""

from datetime import timedelta

from allauth.account.models import EmailAddress

from accounts.models import Letter
from accounts.notifications.mail import send_due_mail
from games.lobby.live.notices import read_notices
from games.moderation import cases, people
from games.moderation.digest import send_digests
from games.moderation.models import Case, Report
from games.moderation.reporting import appeal, report
from games.tables.chat.retention import erase_lines_of
from tests.matches.results import beat
from tests.moderation.cast import account, browser_of, guest, refusal, said, table_of, text_at


def close(desk, case, outcome="acted", **more):
    last = desk.get(f"/moderation/cases/{case.pk}/").context["read_up_to"]
    typed = {"form": "close", "outcome": outcome, "read_up_to": last} | more
    return desk.post(f"/moderation/cases/{case.pk}/", typed)


def test_reports_of_one_person_make_one_case_and_a_match_has_its_own(desk, rude, kind):
    table, visitor = table_of(rude, kind), guest("Nils")
    line = said(table, rude, "you stink")
    for reporter, path in [
        (kind, f"table/{table.id}/line/{line.pk}"),
        (kind, f"table/{table.id}/line/{line.pk}"),
        (kind, "player/lurifax"),
        (visitor, f"table/{table.id}/seat/0"),
        (visitor, f"table/{table.id}"),
    ]:
        sent = browser_of(reporter).post(f"/report/{path}/", {"ground": "abuse"})
        assert sent.url == "/messages/"
    rows = desk.get("/moderation/queue/").context["rows"]
    assert [(row["title"], row["count"]) for row in rows] == [("Lurifax", 3), ("FOX!", 1)]


def test_evidence_stays_as_it_was_with_the_chat_round_it(desk, moderator, rude, kind):
    table = table_of(rude, kind)
    said(table, kind, "nice weather")
    line = said(table, rude, "<b>you stink</b>")
    said(table, kind, "please stop")
    case = report(kind, "abuse", line=line).case
    erase_lines_of(rude)
    people.rename(moderator, rude, "The name", "Snäll")
    [row] = desk.get(f"/moderation/cases/{case.pk}/").context["reports"]
    assert [(one["name"], one["text"], one["reported"]) for one in row["evidence"]["lines"]] == [
        ("Greta", "nice weather", False),
        ("Lurifax", "<b>you stink</b>", True),
        ("Greta", "please stop", False),
    ]
    assert "<b>you" not in text_at(desk, f"/moderation/cases/{case.pk}/")


def test_a_case_links_to_the_replay_once_there_is_one(desk, rude, kind):
    match_id = beat(rude, kind)
    browser_of(kind).post(f"/report/table/{match_id}/seat/0/", {"ground": "cheating"})
    assert f"/matches/{match_id}/" in text_at(desk, f"/moderation/cases/{Case.objects.get().pk}/")


def test_no_role_reads_the_spectators_of_its_own_running_match(desk, moderator, rude, kind):
    table = table_of(moderator, kind)
    line = said(table, rude, "psst")
    case = report(account("Åke"), "spam", line=line).case
    assert desk.get(f"/report/table/{table.id}/line/{line.pk}/").status_code == 404
    for page in (f"cases/{case.pk}/", f"tables/{table.id}/", f"people/{rude.pk}/", "search/?q=ps"):
        assert "psst" not in text_at(desk, f"/moderation/{page}")


def test_a_bad_report_is_told_why(rude, kind, settings):
    def answer(user, **typed):
        sent = browser_of(user).post(
            "/report/player/Lurifax/", typed, HTTP_ACCEPT="application/json"
        )
        return sent.json()

    assert answer(rude, ground="spam") == {"sent": False, "message": "You cannot report yourself."}
    assert not answer(kind, ground="ugly")["sent"]
    assert not answer(kind, ground="spam", comment="\0")["sent"]
    assert "ugly" in browser_of(kind).post("/report/player/Lurifax/", {"ground": "ugly"}).text
    settings.RATES_PER_MINUTE = settings.RATES_PER_MINUTE | {"reports": 1}
    assert [answer(kind, ground="spam")["sent"] for _ in range(2)] == [True, False]


def test_a_claim_keeps_other_moderators_off_until_it_lapses(
    moderator, admin, rude, kind, time_machine
):
    time_machine.move_to(1_800_000_000, tick=False)
    other, case = account("Ville", is_staff=True), report(kind, "abuse", subject=rude).case
    cases.claim_case(moderator, case.pk)
    assert refusal(cases.claim_case, other, case.pk, take_over=True) == "claimed"
    assert refusal(cases.release_case, other, case.pk) == "claimed"
    assert refusal(people.warn, other, rude, "Be kind") == "claimed"
    assert refusal(cases.close_case, other, case.pk, acted=False, read_up_to=99) == "claimed"
    time_machine.shift(timedelta(minutes=31))
    assert cases.claim_case(other, case.pk).claimed_by == other
    assert cases.claim_case(admin, case.pk, take_over=True).claimed_by == admin


def test_a_case_is_not_closed_over_a_report_that_nobody_has_read(moderator, rude, kind):
    first = report(kind, "abuse", subject=rude)
    report(guest("Nils"), "spam", subject=rude)
    closing = {"acted": False, "read_up_to": first.pk}
    assert refusal(cases.close_case, moderator, first.case_id, **closing) == "new_report"


def test_the_reporter_hears_when_it_is_handled_and_a_later_report_opens_a_new_case(
    desk, rude, kind
):
    made, own = report(kind, "abuse", subject=rude), browser_of(kind)
    own.post(f"/messages/report/{made.pk}/", {"comment": "all evening"})
    browser_of(rude).post(f"/messages/report/{made.pk}/", {"comment": "never mind"})
    assert Report.objects.get().comment == "all evening"
    assert not read_notices([kind.pk])[kind.pk]["unread"]
    assert "Act first." in close(desk, made.case).text
    desk.post(
        f"/moderation/cases/{made.case_id}/", {"form": "act", "action": "warn", "reason": "Rude"}
    )
    close(desk, made.case)
    assert read_notices([kind.pk])[kind.pk]["unread"]
    assert "and has acted" in text_at(own, "/messages/")
    assert not read_notices([kind.pk])[kind.pk]["unread"]
    assert "Greta" not in text_at(browser_of(rude), "/messages/")
    assert report(kind, "abuse", subject=rude).case != made.case


def test_a_decision_is_mailed_and_can_be_appealed_once(desk, mail, rude):
    rude.language = "sv"
    rude.save()
    EmailAddress.objects.create(user=rude, email="l@ravspel.test", verified=True)
    desk.post(
        f"/moderation/people/{rude.pk}/", {"form": "act", "action": "ban", "reason": "Hot & hat"}
    )
    send_due_mail()
    letter = mail.take("l@ravspel.test").get_content()
    assert "Hej Lurifax!" in letter
    assert "Hot & hat" in letter
    own = browser_of(rude)
    [decision] = own.get("/messages/").context["decisions"]
    for words in ("It was my cat", "Really"):
        own.post(f"/messages/appeal/{decision['entry'].pk}/", {"comment": words})
    assert [one.comment for one in Report.objects.all()] == ["It was my cat"]
    assert "Write an answer" in close(desk, Case.objects.get(), "nothing").text
    close(desk, Case.objects.get(), "nothing", answer="Cats cannot type")
    assert "Cats cannot type" in text_at(own, "/messages/")
    send_due_mail()
    assert "Cats cannot type" in mail.take("l@ravspel.test").get_content()
    [exported] = own.get("/settings/download/").json()["moderation"]["decisions"]
    assert (exported["action"], exported["reason"]) == ("ban", "Hot & hat")


def test_an_appeal_leads_to_the_evidence_and_only_its_holder_gets_the_forms(
    desk, moderator, rude, kind
):
    made = report(kind, "abuse", subject=rude)
    ban = people.sanction(moderator, rude, "ban", "Threats")
    close(desk, made.case)
    page = f"/moderation/cases/{appeal(rude, ban.pk, 'It was my cat').case_id}/"
    desk.post(page, {"form": "claim"})
    own, other = text_at(desk, page), text_at(browser_of(account("Moa", is_staff=True)), page)
    assert f"/moderation/cases/{made.case_id}/" in own
    assert "This is your own decision." in own
    assert "Appeal: the decision stands." in own
    assert "Close the case" not in other
    assert "Vera is working on this case." in other


def test_the_log_does_not_tell_a_moderator_that_their_match_was_reported(
    desk, moderator, admin, kind
):
    made = report(kind, "cheating", table=table_of(kind, moderator))
    cases.close_case(admin, made.case_id, acted=False, read_up_to=made.pk)
    assert "Case closed" in text_at(browser_of(admin), "/moderation/log/")
    assert "Case closed" not in text_at(desk, "/moderation/log/")


def test_the_digest_tells_of_each_report_once(desk, moderator, mail, rude, kind):
    EmailAddress.objects.create(user=moderator, email="v@ravspel.test", verified=True)
    desk.post("/moderation/queue/", {"digest": "on"})
    report(kind, "spam", subject=rude)
    report(kind, "abuse", subject=moderator)
    for _ in range(2):
        send_digests()
    assert Letter.objects.count() == 1
    send_due_mail()
    letter = mail.take("v@ravspel.test").get_content()
    assert "Spam: 1" in letter
    assert "Insults" not in letter
    desk.post("/moderation/queue/", {"digest": "off"})
    report(guest("Nils"), "spam", subject=rude)
    send_digests()
    assert not Letter.objects.exists()


def test_search_finds_names_earlier_names_chat_and_tables(desk, moderator, rude):
    visitor = guest("Åsa-Britt")
    table = table_of(rude, visitor)
    said(table, rude, "buy my gold")
    people.rename(moderator, rude, "The name")

    def found(text):
        return desk.get("/moderation/search/", {"q": text}).context

    assert found("åsa")["people"] == [visitor]
    assert found("lurif")["people"] == [rude]
    assert [line["text"] for line in found("GOLD")["lines"]] == ["buy my gold"]
    assert [one["id"] for one in found(f"http://ravspel.test/t/{table.id}/")["tables"]] == [
        table.id
    ]
    assert not found("a\0b")["form"].is_valid()

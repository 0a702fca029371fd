"""Who has the link to the moderators' messages at the foot of the pages."""

from games.moderation.models import Case, Kind, Message, Report
from tests.moderation.cast import browser_of, guest, text_at


def test_only_those_with_a_message_or_a_report_have_the_link(db):
    told, reporter, reported = guest("Åsa"), guest("Bo"), guest("Cia")
    Message.objects.create(user=told, is_read=True)
    case = Case.objects.create(subject=reported)
    Report.objects.create(case=case, reporter=reporter, kind=Kind.PERSON)
    pages = [text_at(browser_of(one), "/daily/") for one in (told, reporter, reported, None)]
    footers = [page.partition("<footer")[2].partition("</footer>")[0] for page in pages]
    assert ["Messages from the moderators" in one for one in footers] == [True, True, False, False]

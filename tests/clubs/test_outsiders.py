"""What outsiders and moderators see of a club."""

from django.test import Client

from games.moderation.models import Entry, Report
from games.moderation.undoing import undo
from tests.moderation.cast import account, browser_of


def test_a_public_club_shows_its_table_as_text_and_can_be_framed(family):
    family.members.append(family.add("O'Hara").pk)
    family.play(3, 0)
    home = f"/clubs/{family.id}/"
    shown = [home, f"{home}frame/", f"{home}table.csv", f"/api/v1{home}standings/"]
    assert {Client().get(path).status_code for path in shown} == {404}
    family.post("settings/", public="yes")
    page, frame, *_ = answers = [Client().get(path) for path in shown]
    assert all("Hara" in one.text and "Farmor" not in one.text for one in answers)
    assert "O&#x27;Hara" in frame.text
    assert "frame-ancestors *" in frame["Content-Security-Policy"]
    assert ("X-Frame-Options" in frame, "X-Frame-Options" in page) == (False, True)
    assert family.invite not in page.text
    assert Client().get(f"/api/v1{home}").status_code == 404


def test_a_reported_club_can_be_taken_down_and_put_back(family, asa, bo):
    family.play(0, 1)
    vera = account("Vera", is_staff=True)
    assert family.page("take-down/", vera).status_code == 404
    family.post("report/", bo, ground="name")
    report = Report.objects.get()
    assert (report.case.subject, report.kind) == (asa, "club")
    assert "Rävarna" in browser_of(vera).get(f"/moderation/cases/{report.case_id}/").text
    assert "Farmor" in family.page("take-down/", vera).text

    family.post("take-down/", vera, reason="Olämpligt namn")
    assert family.page().status_code == Client().get(f"/clubs/join/{family.invite}/").status_code
    assert family.page().status_code == 404
    assert "Club taken down" in browser_of(asa).get("/messages/").text
    undo(vera, Entry.objects.get(action="hide").pk, "Misstag")
    assert family.table() == [("Åsa", 1, 1, 1), ("Bo", 0, 1, 0)]

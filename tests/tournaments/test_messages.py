"""An organiser's messages and texts, and what moderators do about them."""

from accounts.blocking import block
from accounts.deleting import delete_account
from accounts.models import Bar, Sanction
from accounts.personal_data import export_user
from games.moderation.models import Entry as LogEntry
from games.moderation.undoing import undo
from tests.moderation.cast import account
from tests.tables.playing import new_user
from tests.tournaments.events import HOUR, bulletins, client_of, give_address, send_form
from tournaments.models import Tournament
from tournaments.moderating import take_down


def test_a_message_reaches_the_entrants_once_as_text_and_nobody_else(event, letters):
    cup = event(description="<i>Room")
    reader, blocker = cup.users[:2]
    address, _ = map(give_address, (reader, blocker))
    block(blocker, cup.organiser)
    for _ in range(2):
        send_form(cup, {"text": "<i>Door\r\nBcc: x"}, path="message/")
    [(to, text)] = letters()
    assert (to, "> <i>Door\\n> Bcc: x" in text) == (address, True)
    assert [(one["message"], one["text"]) for one in bulletins(reader)] == [
        (True, "<i>Door\nBcc: x")
    ]
    page = cup.page(reader)
    assert (page.count("&lt;i&gt;Door"), "&lt;i&gt;Room" in page, "<i>" in page) == (1, True, False)
    assert (bulletins(blocker), "Door" in cup.page(blocker) + cup.page()) == ([], False)
    route = f"/api/v1/tournaments/{cup.id}/messages/"
    assert client_of(reader).get(route).json()["messages"][0]["by"] == cup.organiser.name
    assert client_of(new_user()).get(route).status_code == 403


def test_messages_and_new_times_are_limited_and_a_mute_stops_a_message(event):
    cup = event()
    assert cup.post("messages", text="x" * 501).status_code == 400
    answers = [cup.post("messages", text=f"No. {number}") for number in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
    assert "60 min" in send_form(cup, {"text": "More"}, path="message/").text
    moves = [cup.patch(starts_at=f"2027-01-16T{hour}:00Z").status_code for hour in range(10, 21)]
    assert moves == [200] * 10 + [429]
    assert cup.skip(HOUR).post("messages", text="Later").status_code == 200
    Sanction.objects.create(user=cup.organiser, bar=Bar.CHAT)
    assert cup.post("messages", text="Muted").json()["code"] == "muted"


def test_a_take_down_hides_the_texts_and_stops_editing_until_it_is_undone(event):
    cup, staff = event(repeat="weekly", description="Rude"), account("Vera", is_staff=True)
    cup.patch(name="Gala")
    cup.post("messages", text="Rude too")
    decision = take_down(staff, cup.id, "Why")
    assert "Rude" not in cup.page(cup.users[0]) + str(bulletins(cup.users[0]))
    assert cup.patch(name="Gala").json()["code"] == "taken_down"
    assert cup.post("messages", text="Again").json()["code"] == "taken_down"
    undo(staff, decision.pk, "Why")
    assert (cup.now.name, cup.now.description, cup.start().coming.name) == ("Gala", "Rude", "Cup")


def test_what_staff_do_at_the_desk_is_logged_and_what_an_organiser_does_is_not(event):
    cup, staff = event(5, repeat="weekly"), account("Vera", is_staff=True)
    entry = f"entries/{cup.entry_of(cup.users[0]).pk}"
    cup.patch(name="Mug")
    assert cup.post("extend", by=staff).status_code == 409
    assert not LogEntry.objects.exists()
    cup.patch(by=staff, rounds=4)
    for route in (
        f"{entry}/check-in",
        f"{entry}/hide",
        f"{entry}/show",
        f"{entry}/remove",
        "start",
    ):
        cup.post(route, by=staff)
    correct = f"tables/{cup.decide().tables[0].id}/correct"
    for route in (correct, "extend", "messages", "end-series", "cancel"):
        cup.post(route, by=staff, places=[1, 1, 1, 1], reason="A slip", text="Hello")
    assert LogEntry.objects.filter(actor=staff).count() == 11
    log = client_of(staff).get("/moderation/log/").text
    for words in (
        "Removed a player.",
        cup.users[0].name,
        "A slip",
        "Mug",
        "tournament&#x27;s desk",
    ):
        assert words in log


def test_a_muted_organiser_publishes_no_new_text_but_changes_the_rest(event):
    cup = event(description="Room 2")
    Sanction.objects.create(user=cup.organiser, bar=Bar.CHAT)
    for text in ("name", "description"):
        assert cup.patch(**{text: "Rude"}).json()["code"] == "muted"
    new = {"name": "Rude", "game": "fox", "starts_at": "2027-02-01T10:00Z"}
    made = client_of(cup.organiser).post("/api/v1/tournaments/", new, "application/json")
    assert made.json()["code"] == "muted"
    assert cup.patch(name="Cup", description="Room 2", rounds=2).status_code == 200
    assert cup.patch(description="").json()["description"] == ""


def test_the_log_holds_no_message_or_description_and_a_deletion_erases_them(event):
    cup, staff = event(repeat="weekly", description="Ring 070"), account("Vera", is_staff=True)
    cup.patch(description="Ring 073")
    cup.post("messages", by=staff, text="Ring 076")
    decision = take_down(staff, cup.id, "Why")
    assert "Ring" not in str(list(LogEntry.objects.values()))
    assert "Ring 073" in str(export_user(cup.organiser))
    delete_account(cup.organiser)
    assert "Ring" not in str(list(Tournament.objects.values()))
    undo(staff, decision.pk, "Why")
    assert (cup.now.name, cup.now.description) == ("Cup", "")

"""The calendar feed, as a program reads it that follows RFC 5545 and 5546."""

from datetime import date

import icalendar
from django.test import Client

from games.moderation.undoing import undo
from tests.moderation.cast import account
from tournaments.moderating import take_down


class Subscriber:
    """Takes an event only if its SEQUENCE, or else its DTSTAMP, is higher. It forgets none."""

    def __init__(self, path="/tournaments/calendar.ics"):
        self.path, self.events = path, {}
        self.refresh()

    def refresh(self):
        events = icalendar.Calendar.from_ical(Client().get(self.path).content).events
        assert len({event["uid"] for event in events}) == len(events)
        for event in events:
            known = self.events.setdefault(str(event["uid"]), event)
            if any(event[key] != known[key] for key in ("dtstart", "dtend", "status")):
                assert event["sequence"] > known["sequence"]
            if (event["sequence"], event["dtstamp"].dt) > (known["sequence"], known["dtstamp"].dt):
                self.events[str(event["uid"])] = event
        return self

    def starts(self, status="CONFIRMED"):
        events = (event for event in self.refresh().events.values() if event["status"] == status)
        return sorted(f"{event.start:%m-%d %H}" for event in events)


def test_a_calendar_follows_a_date_that_moves_twice_and_is_cancelled(event):
    cup = event()
    calendar = Subscriber()
    for hour in (12, 11):
        cup.patch(starts_at=f"2027-01-16T{hour}:00Z")
        assert calendar.starts() == [f"01-16 {hour}"]
    cup.post("cancel")
    assert (calendar.starts(), calendar.starts("CANCELLED")) == ([], ["01-16 11"])


def test_a_calendar_follows_a_series_through_every_change_with_no_date_doubled(event):
    cup = event(repeat="weekly", last_date=date(2027, 1, 30))
    calendar = Subscriber()
    cup.patch(starts_at="2027-01-15T09:00Z")
    assert calendar.starts() == ["01-15 09", "01-22 10", "01-29 10"]
    cup.id = cup.start().coming.id
    cup.patch(starts_at="2027-01-21T18:00Z", apply_to="series")
    assert calendar.starts() == ["01-15 09", "01-21 18", "01-28 18"]
    cup.post("end-series")
    assert calendar.starts("CANCELLED") == ["01-28 18"]
    cup.patch(repeat="daily", last_date="2027-01-23")
    assert calendar.starts() == ["01-15 09", "01-21 18", "01-22 18", "01-23 18"]
    cup.post("cancel")
    assert calendar.starts() == ["01-15 09", "01-22 18", "01-23 18"]
    cup.post("cancel", apply_to="series")
    assert (calendar.starts(), len(calendar.events)) == (["01-15 09"], 4)


def test_a_calendar_follows_a_take_down_and_its_undoing(event):
    cup, staff = event(repeat="monthly"), account("Vera", is_staff=True)
    calendar = Subscriber(f"/tournaments/{cup.id}/calendar.ics")
    planned = calendar.starts()
    decision = take_down(staff, cup.id, "Why")
    assert calendar.starts("CANCELLED") == planned
    undo(staff, decision.pk, "Why")
    assert calendar.starts() == planned


def test_the_feed_stays_the_same_until_something_in_it_changes(event, client):
    cup = event()
    before = client.get("/tournaments/calendar.ics").content
    cup.skip(60).post("withdraw", by=cup.users[0])
    assert client.get("/tournaments/calendar.ics").content == before


def test_texts_stay_text_in_the_feed(event, client):
    text = "Bring; cards, too\nEND:VEVENT\nBEGIN:VEVENT " + "å" * 80
    feed = client.get(f"/tournaments/{event(name='A; b, c', description=text).id}/calendar.ics")
    [one] = icalendar.Calendar.from_ical(feed.content).events
    assert text in one["description"]
    assert rb"X-WR-CALNAME:A\; b\, c" in feed.content
    assert max(map(len, feed.content.split(b"\r\n"))) <= 75


def test_a_feed_with_no_date_still_has_a_component(db, client):
    calendar = icalendar.Calendar.from_ical(client.get("/tournaments/calendar.ics").content)
    assert [one.name for one in calendar.subcomponents] == ["VTIMEZONE"]


def test_a_calendar_follows_a_series_that_meets_less_often_and_then_as_before(event):
    cup = event(0, repeat="weekly")
    calendar = Subscriber()
    weekly = calendar.starts()
    cup.patch(repeat="fortnightly")
    assert (calendar.starts(), len(calendar.starts("CANCELLED"))) == (weekly[::2], 13)
    cup.id = cup.start().coming.id
    cup.skip(24 * 3600)
    assert calendar.starts() == [*weekly[2::2], "07-16 10"]
    cup.patch(repeat="monthly")
    assert calendar.starts() == Subscriber().starts()
    cup.patch(repeat="weekly")
    assert calendar.starts() == [*weekly[2:], "07-16 10"]

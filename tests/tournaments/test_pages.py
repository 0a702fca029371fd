"""The pages, the feed and the spreadsheet."""

import csv
import io
import re

import icalendar
import pytest
from django.test import Client

from accounts.faces import look_of
from tests.tables.playing import new_user
from tests.tournaments.events import client_of, new_organiser
from tournaments import organising
from tournaments.models import Tournament
from tournaments.views.spreadsheet import as_text_cell

FORM = {
    "name": "FOX! on Thursdays",
    "starts_at": "2027-01-21T19:00",
    "time_zone": "Europe/Stockholm",
    "repeat": "weekly",
    "check_in_minutes": "10",
    "format": "swiss",
    "rounds": "3",
    "advance": "2",
    "table_size": "4",
    "pace": "normal",
    "break_minutes": "2",
    "option_limit": "50",
    "option_max_rounds": "100",
}


def test_the_form_makes_a_series_in_the_organisers_time_zone(event):
    assert client_of(new_user()).post("/tournaments/new/fox/", FORM).status_code == 403
    assert client_of(new_organiser()).post("/tournaments/new/fox/", FORM).status_code == 302
    made = Tournament.objects.get()
    assert made.starts_at.isoformat() == "2027-01-21T18:00:00+00:00"
    assert (made.repeat, made.break_seconds, made.options["limit"]) == ("weekly", 120, 50)


@pytest.mark.parametrize(
    ("time", "words"),
    [("2027-03-28T02:30", "does not exist"), ("2027-01-01T12:00", "passed"), ("x", "no such date")],
)
def test_the_form_says_what_is_wrong_with_a_time(event, time, words):
    page = client_of(new_organiser()).post("/tournaments/new/fox/", FORM | {"starts_at": time})
    assert words in page.context["form"].errors["starts_at"][0]


def test_another_games_form_starts_from_the_terms_that_fit_it(event):
    typed = FORM | {"table_size": "2", "option_limit": "77", "private": "on"}
    form = client_of(new_organiser()).get("/tournaments/new/fuji_flush/", typed).context["form"]
    assert [form[name].value() for name in ("name", "starts_at", "private", "table_size")] == [
        *(FORM["name"], FORM["starts_at"], "on", 4)
    ]
    form = client_of(new_organiser()).get("/tournaments/new/svalta_rav/", typed).context["form"]
    assert (form["table_size"].value(), "77" in str(form["option_limit"])) == ("2", False)


def test_the_form_marks_all_its_faults_at_once(event):
    faults = {"starts_at": "2027-01-01T12:00", "rounds": "0", "max_players": "1"}
    page = client_of(new_organiser()).post("/tournaments/new/fox/", FORM | faults)
    assert page.context["form"].errors.keys() == faults.keys()


def test_half_a_table_goes_on_unless_the_form_says_otherwise(event):
    terms = FORM | {"format": "knockout", "table_size": "2", "advance": ""}
    client = client_of(new_organiser())
    assert "Takes about" in client.post("/tournaments/new/fox/estimate/", terms).text
    client.post("/tournaments/new/fox/", terms)
    assert Tournament.objects.get().advance == 1


def test_the_estimate_follows_the_form_before_it_is_filled_in(event):
    client = client_of(new_organiser())

    def minutes(**changes):
        told = client.post("/tournaments/new/fox/estimate/", FORM | {"name": ""} | changes).context
        return 60 * told["hours"] + told["minutes"]

    assert minutes(cap_minutes="5") < minutes() < minutes(rounds="5")
    assert minutes(format="knockout") < minutes(format="knockout", max_players="64")


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_every_page_shows_every_stage_and_keeps_texts_as_text(event, client, format):
    cup = event(5, name="<i>Cup", format=format, rounds=2, repeat="weekly", check_in_minutes=5)
    home = f"/tournaments/{cup.id}/"
    views = [(client, home), (client, "/tournaments/"), (client, f"{home}projector/")]
    views += [(client_of(cup.users[-1]), home), (client_of(cup.organiser), f"{home}desk/")]

    def correct():
        table = cup.tables[0]
        organising.correct_result(cup.id, cup.organiser, table.id, [1] * table.size, "<i>Why")

    def start():
        organising.start_now(cup.id, cup.organiser)

    for step in (lambda: None, start, cup.decide, correct, start, cup.decide):
        step()
        for visitor, path in views:
            text = visitor.get(path).text
            assert "&lt;i&gt;Cup" in text
            assert "<i>" not in text
    assert "&lt;i&gt;Why" in client.get(home).text
    assert 'class="podium"' in client.get(home).text
    assert client_of(cup.users[0]).get(f"{home}desk/").status_code == 403


def test_a_poll_is_answered_only_when_something_has_changed(event, client):
    cup = event()

    def poll(last):
        seen = {"seen": last.context["version"]}
        return client.get(f"/tournaments/{cup.id}/", seen, headers={"HX-Request": "true"})

    page = client.get(f"/tournaments/{cup.id}/")
    assert poll(page).status_code == 204
    cup.start()
    assert cup.tables[0].id in (page := poll(page)).text
    assert poll(page).status_code == 204
    cup.arrive(but=cup.users[:1])
    assert poll(page).text.count("Not at the table") == 1


def test_a_round_shows_its_time_cap_and_how_far_it_has_got(event, client):
    page = client.get(f"/tournaments/{event(8, cap_minutes=2).start().skip(20).id}/projector/")
    assert 'data-seconds="100"' in page.text
    assert "0 of 2 tables done" in page.text


def test_a_bracket_shows_the_rounds_to_come_and_who_is_out(event, client):
    cup = event(16, format="knockout").start()
    page = client.get(f"/tournaments/{cup.id}/")
    assert [each["sizes"] for each in page.context["coming"]] == [[4, 4], [4]]
    assert "Round 1 of 3" in page.text
    assert client.get(f"/tournaments/{cup.decide().id}/").text.count("Knocked out") == 8


def test_the_break_before_a_final_tells_who_plays_it(event):
    cup = event(6, rounds=1, final_table=True).start().decide()
    page = client_of(cup.users[-1]).get(f"/tournaments/{cup.id}/").text
    assert page.count("Goes on") == 4
    assert "You have played your last round" in page


def test_a_cancelled_date_stays_among_those_to_come(event, client):
    cup = event(repeat="weekly")
    organising.cancel_tournament(cup.id, cup.organiser)
    shown = client.get("/tournaments/").context
    assert (shown["dates"][0].tournament.id, list(shown["page"])) == (cup.id, [])


def test_guests_of_one_name_are_told_apart(event):
    cup = event(0)
    for _ in range(2):
        Client().post(f"/tournaments/{cup.id}/", {"name": "Åsa"})
    assert [line["username"] for line in cup.told["standings"]] == ["Åsa", "Åsa (2)"]
    for page in ("", "desk/"):
        assert "Åsa (2)" in client_of(cup.organiser).get(f"/tournaments/{cup.id}/{page}").text


def test_a_larger_field_takes_no_more_queries(event, client, count_queries):
    small, large = event(4), event(16)
    small.start()
    for place in ("/tournaments/", "/api/v1/tournaments/"):
        assert len({count_queries(client, f"{place}{cup.id}/") for cup in (small, large)}) == 1


def test_a_visitor_enters_as_a_guest(event, client):
    cup = event(0, private=True)
    assert "Cup" not in client.get("/tournaments/").text
    client.post(f"/tournaments/{cup.id}/", {"name": "Åsa"})
    assert [entry["username"] for entry in cup.told["entries"]] == ["Åsa"]
    assert "Cup" in client.get("/tournaments/").text


def test_a_trophy_shows_on_the_profile_but_a_private_one_only_to_its_owner(event, client):
    for private in (False, True):
        cup = event(rounds=1, private=private).start().decide()
        first, last = (f"/players/{user.name}/" for user in cup.users[::3])
        assert (cup.id in client.get(first).text) != private
        assert cup.id in client_of(cup.users[0]).get(first).text
        assert cup.id not in client.get(last).text


def test_the_feed_has_each_date_of_a_series_under_a_lasting_id(event, client):
    cup = event(name="Räv, och; vänner", repeat="weekly", time_zone="Europe/Stockholm")
    event(0, name="Hidden", private=True)

    def read():
        return icalendar.Calendar.from_ical(client.get("/tournaments/calendar.ics").content).events

    before = read()
    assert {str(one["summary"]) for one in before} == {"Räv, och; vänner"}
    assert {(one.start.weekday(), one.start.hour) for one in before} == {(4, 10), (4, 9)}
    cup.start()
    assert [one["uid"] for one in read()][: len(before)] == [one["uid"] for one in before]


def test_the_feed_moves_a_tournament_that_starts_early(event, client):
    cup = event()

    def read():
        feed = client.get("/tournaments/calendar.ics").content
        return icalendar.Calendar.from_ical(feed).events[0]

    planned = read()
    organising.start_now(cup.id, cup.organiser)
    moved = read()
    assert moved.start == cup.tables[0].started_at.replace(microsecond=0) < planned.start
    assert (moved["uid"], moved["sequence"]) == (planned["uid"], planned["sequence"] + 1)


@pytest.mark.parametrize(
    ("language", "separator", "half"), [("sv", ";", "0,5"), ("en", ",", "0.5")]
)
def test_the_csv_suits_the_spreadsheets_language(event, client, language, separator, half):
    cup = event(3, rounds=1).start().decide()
    cup.now.entries.filter(user=cup.users[1]).update(name='=Å;s,"a')
    content = client.get(f"/tournaments/{cup.id}/results.csv?language={language}").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))
    assert rows[2] == [
        "2",
        "'=Å;s,\"a",
        f"{half}00",
        f"{half}00",
        "0",
        f"{half}00",
        "2027-01-15",
        "",
    ]


def test_a_name_in_the_csv_stays_text():
    for name in ("=1+1", "+46", "-x", "@a", "007", "1/2", "1e5", "SANT", "true", "Mar 1", "maj-27"):
        assert as_text_cell(name) == f"'{name}"
    for name in ("Åsa", "Maja", "Bo 2"):
        assert as_text_cell(name) == name
    assert as_text_cell("a;=1") == "a;'=1"


def test_the_entrants_the_standings_and_the_podium_show_faces(event):
    def faces():
        page = Client().get(f"/tournaments/{cup.id}/projector/").text
        return re.findall(r'data-animal="(\w+)" data-colour="(\w+)"', page)

    cup = event(players=4, rounds=1, final_table=False)
    looks = [look_of(user) for user in cup.users]
    assert sorted(faces()) == sorted(looks)
    cup.start().decide()
    assert faces() == looks[:3] + looks

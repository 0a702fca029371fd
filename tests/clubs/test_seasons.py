"""Seasons follow each other by themselves, and a leader sets their terms."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from clubs.seasons import present_season, table_of
from config.env import variables
from config.env.data_folder import StartupError
from tests.moderation.cast import browser_of


def dates(family):
    season = present_season(family.club)
    return f"{season.starts_on} {season.ends_on}"


def own(starts_on, ends_on):
    return {"period": "own", "starts_on": starts_on, "ends_on": ends_on}


@pytest.mark.parametrize(
    ("terms", "first", "later"),
    [
        ({"period": "year"}, "2027-01-01 2027-12-31", "2028-01-01 2028-12-31"),
        ({"period": "quarter"}, "2027-01-01 2027-03-31", "2028-07-01 2028-09-30"),
        (own("2026-09-01", "2027-08-31"), "2026-09-01 2027-08-31", "2028-09-01 2029-08-31"),
        (own("2027-02-08", "2027-02-21"), "2027-02-08 2027-02-21", "2028-09-04 2028-09-17"),
    ],
)
def test_a_season_rolls_over_and_keeps_its_champion(family, time_machine, terms, first, later):
    family.play(2, 0)
    assert family.post("settings/", **terms).status_code == 302
    assert dates(family) == first
    time_machine.move_to("2028-09-10T12:00Z", tick=False)
    assert (dates(family), family.table()) == (later, [])
    family.play(0, 1)
    assert family.table() == [("Åsa", 1, 1, 1), ("Bo", 0, 1, 0)]
    assert f"season={first[:10]}" in family.page().text
    assert "Champion: <bdi>Farmor</bdi>" in family.page(f"?season={first[:10]}").text
    assert family.table(f"?season={first[:10]}") == [("Farmor", 1, 1, 1), ("Åsa", 0, 1, 0)]
    assert (
        browser_of(family.leader)
        .get(f"/api/v1/clubs/{family.id}/standings/?season=2027-02-10")
        .status_code
        == 404
    )


def test_only_the_best_results_count_so_that_attendance_does_not_decide(family):
    for order in [(0, 1, 2), (1, 0, 2), (2, 1, 0), (2, 1, 0), (2, 1)]:
        family.play(*order)
    family.post("settings/", period="year", best_of="2")
    assert family.table() == [("Farmor", 2, 5, 3), ("Åsa", 1.5, 4, 1), ("Bo", 1.5, 5, 1)]


@pytest.mark.parametrize(
    ("terms", "field", "words"),
    [
        (own("2028-03-01", "2028-01-31"), "ends_on", "cannot end before it starts"),
        (own("2029-03-01", "2029-04-30"), "starts_on", "within a year"),
        (own("2028-01-01", "2028-01-31"), "ends_on", "today or later"),
        (own("2028-01-01", "9999-12-31"), "ends_on", "five years"),
        (own("2027-12-31", "2028-04-30"), "starts_on", "after the last one"),
        (own("", "2028-04-30"), "starts_on", "Choose a date"),
    ],
)
def test_bad_dates_get_a_message_and_stay_in_the_form(family, time_machine, terms, field, words):
    family.play(0, 1)
    time_machine.move_to("2028-02-10T12:00Z", tick=False)
    answer = family.post("settings/", **terms)
    assert words in answer.context["season_form"].errors[field][0]
    assert f'value="{terms["ends_on"]}"' in answer.text
    assert dates(family) == "2028-01-01 2028-12-31"


def test_a_season_has_its_race_its_records_and_in_the_end_a_trophy(family, asa, bo, time_machine):
    def fox(*sums, **options):
        return {
            "game": "fox",
            "options": options,
            "rounds": [{"sums": one, "caller": None} for one in sums],
        }

    family.play(0, 1, **fox([7, 50], [5, 80]))
    family.play(2, 1, **fox([1, 9], max_rounds=1))
    assert family.page().context["race"] is None
    time_machine.shift(timedelta(days=3))
    family.play(0, 2)
    shown = family.page().context
    assert shown["records"] == {"lowest_total": (12, ["Åsa"]), "halvings": (1, ["Bo"])}
    assert shown["race"].lines[:2] == [
        ("Åsa", "0.0,50.0 100.0,0.0"),
        ("Farmor", "0.0,50.0 100.0,50.0"),
    ]
    assert [str(day) for day in shown["race"].days] == ["2027-02-10", "2027-02-13"]

    def trophies(viewer):
        return browser_of(viewer).get("/players/Åsa/").text.count("Rävarna")

    assert trophies(asa) == 0
    time_machine.move_to("2028-01-01T00:00Z", tick=False)
    assert (trophies(asa), trophies(bo)) == (1, 0)


def seasons(family):
    """The stored seasons, the earliest first, each with the matches of its two players."""
    return [
        (f"{one.starts_on} {one.ends_on}", sum(row.matches for row in table_of(one)) // 2)
        for one in family.club.seasons.reverse()
    ]


@pytest.mark.parametrize(
    ("terms", "later"),
    [
        ({"period": "quarter"}, "2027-07-01 2027-09-30"),
        (own("2027-07-01", "2028-06-30"), "2027-07-01 2028-06-30"),
    ],
)
def test_a_later_start_makes_a_past_season_and_can_be_undone(family, time_machine, terms, later):
    family.play(0, 1)
    time_machine.move_to("2027-08-10T12:00Z", tick=False)
    family.play(2, 1)
    family.post("settings/", **terms)
    assert seasons(family) == [("2027-01-01 2027-06-30", 1), (later, 1)]
    assert "Champion: <bdi>Åsa</bdi>" in family.page("?season=2027-01-01").text
    family.post("settings/", period="year")
    assert seasons(family) == [("2027-01-01 2027-12-31", 2)]


def test_the_next_terms_dates_are_set_ahead_and_the_summer_between_counts(family, time_machine):
    family.post("settings/", **own("2027-01-01", "2027-05-31"))
    family.play(0, 1)
    family.post("settings/", **own("2027-09-01", "2027-12-31"))
    family.post("settings/", **own("2027-08-15", "2027-12-15"))
    assert dates(family) == "2027-01-01 2027-05-31"
    assert "2027-08-15" in family.page().text
    refused = family.post("settings/", **own("2027-01-01", "2027-08-15"))
    assert "before the next one starts" in refused.text
    for day in ("2027-07-01", "2027-08-15"):
        time_machine.move_to(f"{day}T12:00Z", tick=False)
        family.play(0, 1)
    assert seasons(family) == [
        ("2027-01-01 2027-05-31", 1),
        ("2027-06-01 2027-08-14", 1),
        ("2027-08-15 2027-12-15", 1),
    ]


def test_a_planned_season_ends_the_year_until_it_is_removed(family):
    family.post("settings/", **own("2027-09-01", "2028-05-31"))
    family.post("settings/", period="year", best_of="5")
    assert dates(family) == "2027-01-01 2027-08-31"
    family.post("settings/", period="year", cancel_planned="")
    assert seasons(family) == [("2027-01-01 2027-12-31", 0)]


@pytest.mark.parametrize(("zone", "year"), [("Europe/Stockholm", 2028), ("America/Chicago", 2027)])
def test_days_go_by_the_sites_time_zone(family, time_machine, settings, zone, year):
    settings.SITE_TIME_ZONE = ZoneInfo(zone)
    time_machine.move_to("2027-12-31T23:30Z", tick=False)
    family.play(0, 1)
    assert seasons(family) == [(f"{year}-01-01 {year}-12-31", 1)]


@pytest.mark.parametrize("zone", ["Stockholm", "Europe", "../UTC", "+01:00"])
def test_an_unknown_time_zone_stops_the_start(monkeypatch, zone):
    monkeypatch.setenv("RAVSPEL_TIME_ZONE", zone)
    with pytest.raises(StartupError, match="RAVSPEL_TIME_ZONE must be a time zone"):
        variables.time_zone("RAVSPEL_TIME_ZONE", "Europe/Stockholm")


def test_a_late_result_counts_in_the_season_of_its_day_and_can_be_moved(family, time_machine):
    time_machine.move_to("2028-01-03T12:00Z", tick=False)
    family.play(0, 1)
    late = family.call("post", "results/", **family.body(0, 1, played_on="2027-12-30")).json()
    assert seasons(family) == [("2027-01-01 2027-12-31", 1), ("2028-01-01 2028-12-31", 1)]
    moved = family.call(
        "patch", f"results/{late['id']}/", **family.body(0, 1, played_on="2028-01-04")
    )
    assert moved.json()["played_on"] == "2028-01-03"
    assert [matches for _, matches in seasons(family)] == [0, 2]


def test_a_negative_total_has_the_pads_minus_sign(family):
    rounds = [{"sums": [3, 60], "caller": 0}, {"sums": [0, 60], "caller": None}]
    family.play(0, 1, game="fox", options={}, rounds=rounds)
    page = family.page().text
    assert "(−2)" in page
    assert "<dd>−2</dd>" in page

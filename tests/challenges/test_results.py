"""Results, streaks, sending, and what happens to them when people change."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.blocking import block
from accounts.deleting import delete_account
from accounts.guests import rename_guest
from accounts.handing_over import hand_over_guest
from accounts.models import Bar, Notification, Sanction, Subscription
from accounts.personal_data import export_user
from common.times import site_day
from games.challenges.making import daily_challenge, delete_unused
from games.challenges.models import Attempt, Challenge, SentChallenge
from games.challenges.playing import add_to_field
from games.challenges.results import Field, days_played, streak_of
from games.matches.models import Career, GameCounts, Player
from games.matches.voiding import restore_match, void_match
from games.tables import seating
from tests.challenges.playing import Sitting, play_all, short_challenge, shortened
from tests.clubs.family import Family
from tests.moderation.cast import account, browser_of, guest

HOUR = 3600


@pytest.fixture
def asa():
    return account("Åsa")


def results(challenge):
    told = browser_of(None).get(f"/api/v1/challenges/{challenge.id}/").json()
    assert told["players"] == len(told["results"])
    return [(one["username"], one["score"]) for one in told["results"]]


def names(challenge):
    return sorted(name for name, _ in results(challenge))


def test_a_program_plays_a_challenge_once_and_is_listed_with_its_score(clock, asa):
    client = browser_of(asa)
    made = client.post("/api/v1/challenges/", {"game": "fuji_flush"}, "application/json")
    assert (made.status_code, made.json()["deals"], made.json()["results"]) == (201, 5, [])
    challenge = shortened(Challenge.objects.get(), deals=2)
    route, expected = f"/api/v1/challenges/{challenge.id}/play/", 0
    for _ in range(2):
        assert results(challenge) == []
        table = client.post(route).json()["table"]
        assert Sitting(clock, challenge, asa).play().id == table
    assert client.post(route).status_code == 409
    for match in asa.results.values("match"):
        own, *bots = Player.objects.filter(**match).values_list("total", flat=True)
        expected += sum(bots) / 3 - own
    assert results(challenge) == [("Åsa", pytest.approx(expected))]
    play_all(clock, challenge, guest("Bo"), "random")
    scores = [score for _, score in results(challenge)]
    assert scores == sorted(set(scores), reverse=True)
    assert not Career.objects.exists()
    assert not GameCounts.objects.exists()


@pytest.mark.parametrize("path", ["/c/{}/", "/api/v1/challenges/{}/", "/api/v1/daily/fuji_flush/"])
def test_ones_result_is_there_before_a_worker_has_come_to_the_last_deal(clock, asa, path):
    challenge = shortened(daily_challenge("fuji_flush"))
    Sitting(clock, challenge, asa).play()
    assert browser_of(asa).get(path.format(challenge.id)).status_code == 200
    assert names(challenge) == ["Åsa"]


def test_the_page_finds_a_clubs_members_below_the_days_best(asa):
    challenge, others = daily_challenge("fox"), [guest(f"Bo{letter}") for letter in "abcdefgh"]
    Family(asa, others[0], others[6], others[7])
    for place, user in enumerate(others):
        Attempt.objects.create(challenge=challenge, user=user, score=-place, is_voided=place == 6)
    rows = browser_of(asa).get(challenge.get_absolute_url()).context["rows"]
    assert [row.attempt.user for row in rows] == [*others[:5], others[7]]


def finish_with(challenge, user, points):
    scored = {"scores": [3 * points], "score": 3 * points, "finished_at": timezone.now()}
    add_to_field(Attempt.objects.create(challenge=challenge, user=user, **scored), 1)


def test_a_banned_player_has_no_place_and_is_not_counted_until_the_ban_is_over(clock, asa):
    challenge, bo, cia = short_challenge(asa), account("Bosse"), account("Cia")
    for user, points in ((bo, 9), (asa, 5), (cia, 1)):
        finish_with(challenge, user, points)
    for hours in (1, 2):
        Sanction.objects.create(
            user=bo, bar=Bar.SITE, until=timezone.now() + timedelta(hours=hours)
        )
    Sanction.objects.create(user=cia, bar=Bar.CHAT)
    client = browser_of(asa)

    def seen():
        page = client.get(challenge.get_absolute_url()).context
        charted = sum(bar["players"] for bar in page["bars"])
        listed = client.get("/daily/").context["challenges"][0]["challenge"].players
        return [row.place for row in page["rows"]], page["place"], page["players"], charted, listed

    assert seen() == ([1, 2], 1, 2, 2, 2)
    assert "1 other has played your challenge" in client.get("/").text
    assert "taken it out of the results" in browser_of(bo).get(challenge.get_absolute_url()).text
    clock.shift(2 * HOUR + 1)
    assert seen() == ([1, 2, 3], 2, 3, 3, 3)


@pytest.mark.parametrize("path", ["/api/v1/challenges/{}/", "/api/v1/daily/fox/"])
def test_the_pages_of_the_api_list_every_result_once_through_ties(clock, path):
    clock.move_to(timezone.now(), tick=False)
    challenge = daily_challenge("fox")
    for letter, points in zip("abcde", (1, 4, 4, 4, 7), strict=True):
        finish_with(challenge, guest(f"Bo{letter}"), points)
    pages, address = [], path.format(challenge.id) + "?limit=2"
    while address:
        told = browser_of(None).get(address).json()
        pages.append((told["players"], [one["username"] for one in told["results"]]))
        address = told["next"]
    assert pages == [(5, ["Boe", "Bob"]), (5, ["Boc", "Bod"]), (5, ["Boa"])]
    assert browser_of(None).get(path.format(challenge.id) + "?cursor=x").status_code == 404


def test_a_makers_pages_count_only_the_tries_that_are_in_the_results(clock, asa):
    challenge = short_challenge(asa)
    void_match(play_all(clock, challenge, guest("Bo"))[0].id)
    assert "played your challenge" not in browser_of(asa).get("/").text
    assert browser_of(asa).get("/daily/").context["challenges"][0]["challenge"].players == 0


def test_the_home_page_asks_once_for_the_challenges_and_clubs_of_one_who_has_none():
    browser = browser_of(guest("Bo"))
    with CaptureQueriesContext(connection) as queries:
        browser.get("/")
    asked = [sum(app in one["sql"] for one in queries) for app in ("challenges_", "clubs_")]
    assert asked == [1, 1]


@pytest.mark.parametrize("body", [{}, {"game": "chess"}, {"game": ["fox"]}])
def test_a_challenge_needs_a_game(asa, body):
    assert browser_of(asa).post("/api/v1/challenges/", body, "application/json").status_code == 400


def test_deals_use_up_none_of_a_guests_tables(clock, settings):
    settings.MAX_TABLES_PER_GUEST = 1
    bo = guest("Bo")
    Sitting(clock, daily_challenge("fox"), bo)
    seating.create_table(bo, "fox", 2)
    assert Sitting(clock, daily_challenge("svalta_rav"), bo).table.status == "playing"


def test_a_try_that_began_before_midnight_counts_and_a_later_one_is_practice(clock, asa):
    day, challenge = site_day(), shortened(daily_challenge("fuji_flush"), deals=2)
    slow, late = guest("Bo"), guest("Cia")
    Sitting(clock, challenge, slow).finish()
    clock.move_to(challenge.ends_at.timestamp() - 60, tick=False)
    Sitting(clock, challenge, asa)
    clock.shift(120)
    for user in (asa, late):
        play_all(clock, challenge, user)
    clock.shift(2 * HOUR)
    Sitting(clock, challenge, slow).finish()
    assert names(challenge) == ["Åsa"]
    assert [days_played(user) for user in (asa, slow, late)] == [{day}, set(), set()]
    assert "practice" in browser_of(late).get(challenge.get_absolute_url()).text


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ("", 0),
        ("xxx", 3),
        ("xxx.", 3),
        ("xxx..", 3),
        ("xxx...", 0),
        ("xx.xxx", 5),
        ("xx.xxxxx.xx", 7),
        ("xx.xxxxxx.xx", 10),
    ],
)
def test_a_streak_forgives_one_missed_day_in_seven(days, streak):
    """The last sign is today."""
    today = date(2027, 1, 3)
    played = {today - timedelta(ago) for ago, sign in enumerate(days[::-1]) if sign == "x"}
    assert streak_of(played, today) == streak


def test_the_page_compares_with_the_club_and_the_bots_and_shares_no_card(clock, asa):
    challenge = shortened(daily_challenge("fuji_flush"))
    challenge.bot_scores = {"easy": [-7], "medium": [0], "hard": [30]}
    challenge.save()
    family = Family(asa, bo := guest("Bo"))
    [theirs] = play_all(clock, challenge, bo, "random")
    address = challenge.get_absolute_url()
    assert theirs.id not in browser_of(asa).get(address).text
    play_all(clock, challenge, asa)
    page = browser_of(asa).get(address)
    shown = [(row.level or row.attempt.name, row.total) for row in page.context["rows"]]
    assert (shown[0], len(shown)) == (("Hard", "+10"), 5)
    assert ("Easy", "\N{MINUS SIGN}2.3") in shown
    assert f"/matches/{theirs.id}/" in page.text
    assert sum(bar["players"] for bar in page.context["bars"]) == 2
    line = (
        f"The daily deal in Fuji Flush, 21 January 2027: {page.context['total']} http://testserver"
    )
    assert page.context["link"] == line + address
    week = browser_of(bo).get(f"/clubs/{family.id}/").context["week"]
    assert [(row.name, row.points) for row in week] == [
        (results(challenge)[0][0], 1),
        (results(challenge)[1][0], 0),
    ]
    assert "1 day in a row" in browser_of(None).get("/players/Åsa/").text


def test_a_challenge_is_sent_to_a_player_or_a_club_and_its_maker_hears_who_has_played(clock, asa):
    challenge, bo, cia, dan = short_challenge(asa), guest("Bo"), account("Cia"), account("Dan")
    family = Family(asa, bo, dan)
    block(dan, asa)
    for user in (asa, bo, cia, dan):
        Subscription.objects.create(user=user, endpoint=f"https://push.invalid/{user.pk}")
    send = f"{challenge.get_absolute_url()}send/"
    assert "No player has that name" in browser_of(asa).post(send, {"player": "Nobody"}).text
    assert browser_of(cia).post(send, {"club": family.id}).status_code == 200
    for to in ({"player": " cia "}, {"club": family.id}, {"club": family.id}):
        assert browser_of(asa).post(send, to).status_code == 302
    waits = [("challenges you" in browser_of(one).get("/").text) for one in (asa, bo, cia, dan)]
    assert waits == [False, True, True, False]
    browser_of(cia).post(f"{challenge.get_absolute_url()}decline/")
    play_all(clock, challenge, bo)
    assert not any("challenges you" in browser_of(one).get("/").text for one in (bo, cia))
    assert "1 other has played your challenge" in browser_of(asa).get("/").text
    assert "1 has played" in browser_of(asa).get("/daily/").text
    assert list(Notification.objects.order_by("pk").values_list("user", "title")) == [
        (cia.pk, "Åsa challenges you"),
        (bo.pk, "Åsa challenges you"),
        (asa.pk, "Bo has played your challenge"),
    ]
    short_challenge(asa)
    clock.shift(36 * 24 * HOUR)
    delete_unused()
    assert (list(Challenge.objects.all()), SentChallenge.objects.count()) == ([challenge], 0)


def test_a_result_follows_a_name_a_log_in_a_voiding_a_ban_and_a_deletion(clock, asa):
    challenge, nameless, twice = short_challenge(asa), guest("Guest 1234"), guest("Åse")
    for user in (nameless, twice):
        play_all(clock, challenge, user)
    [own] = play_all(clock, challenge, asa)
    rename_guest(nameless, "Bo")
    rename_guest(nameless, "Cia")
    hand_over_guest(twice, asa)
    assert (names(challenge), Field(challenge).players) == (["Bo", "Åsa"], 2)
    hand_over_guest(nameless, bosse := account("Bosse"))
    void_match(own.id)
    assert (names(challenge), Field(challenge).players) == (["Bosse"], 1)
    restore_match(own.id)
    Sanction.objects.create(user=bosse, bar=Bar.SITE)
    assert names(challenge) == ["Åsa"]
    assert len(export_user(asa)["challenges"]["played"]) == 1
    delete_account(asa)
    assert names(challenge)[0].startswith("Anonymous")
    assert "Åsa" not in browser_of(None).get(challenge.get_absolute_url()).text
    assert not Career.objects.exclude(matches=0).exists()


@pytest.mark.parametrize("day", ["2027-01-22", "2020-01-01", "2027-02-30"])
def test_there_is_no_deal_for_tomorrow_long_ago_or_no_day(day):
    assert browser_of(None).get(f"/daily/fox/?day={day}").status_code == 404
    assert not Challenge.objects.exists()

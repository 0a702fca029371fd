"""Those who do not come, or come late: their points, and what the page tells them."""

from accounts.models import Bar, Sanction
from tests.tables.playing import new_user
from tests.tournaments.events import HOUR, bulletins, client_of
from tournaments.entering import check_in, join_tournament


def says(cup, user):
    return client_of(user).get(f"/tournaments/{cup.id}/").context["prospect"]


def test_a_forfeit_gives_nothing_and_ranks_below_playing_and_losing(event):
    cup = event(8, rounds=1).start()
    absent = [seat.user for seat in cup.tables[0].seats.all()][:2]
    *_, loser, one, other = cup.decide(absent).told["standings"]
    assert {one["username"], other["username"]} == {user.name for user in absent}
    assert [(line["points"], line["opponents_points"]) for line in (one, other)] == [(0, 0)] * 2
    assert (loser["points"], loser["opponents_points"] > 0) == (0, True)
    assert cup.told["rounds"][0]["tables"][0]["no_shows"] == [0, 1]
    rows = cup.page(name="results.csv").splitlines()
    assert rows[0].endswith("Round 1,Date,Did not come")
    assert [row.split(",2027-01-15,")[1] for row in rows[1:]] == [""] * 6 + ["Round 1"] * 2


def test_one_who_returns_in_the_last_round_is_promised_nothing(event):
    cup = event(rounds=2).start()
    late = cup.users[0]
    assert says(cup.decide([late]), late) == "away"
    assert 'id="tournament-join"' in cup.page(late)
    assert says(cup.skip(60), late) == "no_round_left"
    assert 'id="tournament-join"' not in cup.page(late)
    join_tournament(cup.id, late)
    assert "No round is left for you" in cup.page(late)


def test_one_who_returns_before_a_final_is_told_that_it_depends(event):
    cup = event(rounds=2, final_table=True).start()
    join_tournament(cup.decide(cup.users[:1]).skip(60).id, cup.users[0])
    assert says(cup, cup.users[0]) == "may_go_on"


def test_a_late_entrant_is_told_to_wait_for_the_next_round(event):
    cup, late = event().start(), new_user()
    assert "you play from the next round" in cup.page(late)
    join_tournament(cup.id, late)
    assert "Wait for the next round" in cup.page(late)
    assert late in cup.decide().skip(60).paired


def test_one_who_missed_a_knockouts_start_is_told_so(event):
    cup = event(5, format="knockout", check_in_minutes=10).skip(2 * HOUR - 600)
    for user in cup.users[1:]:
        check_in(cup.id, user)
    page = cup.start().page(cup.users[0])
    assert ("started without you" in page, 'id="tournament-check-in"' in page) == (True, False)


def test_a_sanction_takes_the_promise_off_an_open_page(event):
    cup, outsider = event(rated=True, check_in_minutes=10).skip(2 * HOUR - 600), new_user()
    path = f"/tournaments/{cup.id}/"
    for user, bar in zip(cup.users, (Bar.SITE, Bar.RATED), strict=False):
        browser = client_of(user)
        seen = {"seen": browser.get(path).context["version"]}
        assert bulletins(user)
        Sanction.objects.create(user=user, bar=bar)
        page = browser.get(path, seen, headers={"HX-Request": "true"}).text
        assert ("You cannot play here" in page, "tournament-check-in" in page) == (True, False)
        assert not bulletins(user)
    Sanction.objects.create(user=outsider, bar=Bar.SITE)
    assert "Enter the tournament" not in cup.page(outsider)

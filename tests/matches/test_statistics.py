"""The sums that finalizing keeps, against a recount from the records, and voiding."""

from collections import Counter
from itertools import pairwise

import pytest

from games.engine import GAMES, Refusal
from games.engine.records import read_record
from games.matches.demo import play_demo
from games.matches.models import Career, FinishedMatch
from games.matches.rebuilding import rebuild_ratings
from games.matches.voiding import restore_match, void_match
from games.ratings.models import Rating, RatingChange
from tests.matches.results import beat
from tests.tables.playing import new_user


def recount(record):
    """From what a spectator is shown, and not by the games' own counting."""
    counts = Counter()
    for before, after in pairwise(match.view(None) for match in read_record(record).positions()):
        for event in after["events"]:
            counts[event["kind"]] += 1
            counts[event["kind"], str(event.get("card"))] += 1
        counts["held"] += (after.get("reckoning") or {}).get("bonus") == -5
        counts["halved"] += len(after.get("halved", [])) - len(before.get("halved", []))
        counts["rounds"] += len(after["scores"]) - len(before["scores"])
    return counts


FIGURES = {
    "fox": {
        "calls": "call",
        "calls_held": "held",
        "halvings": "halved",
        "throws_hit": "hit",
        "throws_missed": "miss",
        "sheep_turned": "sheep",
    },
    "fuji_flush": {"plays": "play", "flushes": "flush", "pushed": "push"},
    "svalta_rav": {"blocked": "blocked", "draws_caused": "penalty"},
}


def check_against_records(client, game):
    shown = client.get(f"/api/v1/stats/{game}/").json()
    stats, listed = shown["with_bots"], client.get(f"/api/v1/matches/?game={game}").json()
    matches = [match for match in listed["results"] if not match["voided"]]
    records = [client.get(f"/api/v1/matches/{match['id']}/record/").json() for match in matches]
    counts = sum(map(recount, records), Counter())
    assert (shown["matches"], stats["matches"]) == (0, len(records))
    assert {day["day"]: day["matches"] for day in stats["days"]} == Counter(
        record["ended_at"][:10] for record in records
    )
    moves = sum(len(record["moves"]) for record in records)
    assert stats["mean_length"]["moves"] == moves / len(records)
    for figure, counted in (FIGURES[game] | {"rounds": "rounds"}).items():
        assert stats["figures"][figure] == counts[counted]
    for figure, kind in (("flushed_by_rank", "flush"), ("pushed_by_rank", "push")):
        by_rank = {key[1]: count for key, count in counts.items() if key[0] == kind}
        assert stats["figures"].get(figure, {}) == by_rank
    for size in stats["table_sizes"]:
        places = [match["places"] for match in matches if len(match["places"]) == size["seats"]]
        wins = [
            sum((row[seat] == 1) / row.count(1) for row in places) for seat in range(size["seats"])
        ]
        assert (size["matches"], size["wins_by_seat"]) == (len(places), pytest.approx(wins))


@pytest.mark.parametrize("game", GAMES)
def test_the_figures_equal_a_recount_and_follow_voiding(db, client, settings, game):
    settings.GAMES_OFF = list(set(GAMES) - {game})
    list(play_demo(2))
    check_against_records(client, game)
    voided = void_match(FinishedMatch.objects.first().pk)
    check_against_records(client, game)
    assert "Does it pay to start?" in client.get(f"/stats/{game}/").text
    restore_match(voided.pk)
    check_against_records(client, game)


def test_people_are_counted_apart_from_bots_and_unlisted_matches_not_at_all(db, client):
    person, other, bot = new_user(), new_user(), new_user()
    bot.is_bot = True
    bot.save()
    for terms in ({}, {"rated": False}, {"private": True}):
        beat(person, other, **terms)
    beat(bot, person)
    shown = client.get("/api/v1/stats/fox/").json()
    assert (shown["matches"], shown["with_bots"]["matches"]) == (2, 1)


def standings():
    return {row.user: row.standing for row in Rating.objects.all()}


def test_voiding_reverses_one_match_and_the_rebuild_follows_the_ledger(db):
    winner, loser = new_user(), new_user()
    first, second = beat(winner, loser), beat(winner, loser)
    later = RatingChange.objects.get(match_id=second, user=winner).change
    void_match(first)
    assert standings()[winner] == (pytest.approx(1500 + later), 1)
    assert Career.objects.get(user=winner).wins == 1
    with pytest.raises(Refusal, match="already been voided"):
        void_match(first)
    beat(loser, winner)
    restore_match(first)
    void_match(second)
    ledger = RatingChange.objects.order_by("id").values_list(
        "match_id", "reason", "before", "change"
    )
    before = standings(), list(ledger)
    assert rebuild_ratings().changed == 0
    assert (standings(), list(ledger.all())) == before


def test_a_rebuild_with_no_ledger_still_leaves_a_voided_match_out(db):
    winner, loser = new_user(), new_user()
    void_match(beat(winner, loser))
    RatingChange.objects.all().delete()
    rebuild_ratings()
    assert set(standings().values()) == {(1500, 0)}

"""A person's record against each level of bots."""

from accounts.handing_over import hand_over_guest
from games.matches.bot_record import bot_records
from games.matches.finalizing import finalize_match
from games.tables import seating
from games.tables.models import Table
from tests.moderation.cast import account, browser_of, guest


def play(user, bots, *, wins):
    table = seating.create_table(user, "fox", 1 + len(bots), bots=bots)
    places = [1 if wins else 3, *[2] * len(bots)]
    result = {"reason": "ended_by_host", "places": places, "forfeited": []}
    Table.objects.filter(id=table.id).update(
        status="over", result=result, ended_at=table.started_at
    )
    finalize_match(table.id)
    return browser_of(user).get(f"/matches/{table.id}/aftermath/").text


def test_a_guest_is_told_of_the_next_level_after_three_wins_and_keeps_the_record(db):
    bo = guest("Bo")
    assert "you have won 0 of 1 match." in play(bo, ["easy"], wins=False)
    assert "you have won" not in play(bo, ["easy", "hard"], wins=True)
    told = [play(bo, ["easy", "easy"], wins=True) for _ in range(3)]
    assert ["Try level Medium" in one for one in told] == [False, False, True]
    assert "Sign up" in told[0]
    assert "Try level" not in play(bo, ["medium"], wins=True)

    hand_over_guest(bo, bosse := account("Bosse"))
    assert bot_records(bosse, "fox") == [("easy", 4, 3), ("medium", 1, 1), ("hard", 0, 0)]
    assert "Sign up" not in play(bosse, ["hard"], wins=False)
    assert all(
        "3 of 4" in browser_of(bosse).get(one).text for one in ("/matches/", "/players/Bosse/")
    )

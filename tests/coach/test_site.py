"""Reviews on the site: the queue, who may ask, and the pages."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from games import coach
from games.engine.records import read_record
from games.matches.models import FinishedMatch
from games.reviews import reviewing
from games.reviews.models import Review
from games.tables.models import LoggedMove
from tests.challenges.conftest import clock  # noqa: F401
from tests.challenges.playing import Sitting, short_challenge
from tests.moderation.cast import account, browser_of, guest


@pytest.fixture
def played(clock, monkeypatch):  # noqa: F811
    monkeypatch.setattr(reviewing, "ProcessPoolExecutor", lambda *_, **__: ThreadPoolExecutor(1))
    asa = account("Åsa")
    sitting = Sitting(clock, short_challenge(asa, "fox"), asa)
    assert browser_of(asa).get(f"/api/v1/matches/{sitting.id}/review/?seat=0").status_code == 404
    return asa, FinishedMatch.objects.get(pk=sitting.finish("random").id)


def test_a_seat_is_reviewed_once_as_its_record_is_and_only_for_those_who_may_see_it(
    played, monkeypatch
):
    asa, match = played
    route, client = f"/api/v1/matches/{match.pk}/review/?seat=", browser_of(asa)
    assert browser_of(guest("Bo")).get(f"{route}0").status_code == 403
    assert {client.get(route + seat).status_code for seat in ("", "-1", "4", "x", "9" * 30)} == {
        400
    }
    assert [client.get(f"{route}0").json() for _ in range(2)] == [{"progress": 0}] * 2
    assert "going through" in client.get(f"/matches/{match.pk}/review/").text
    reviewing.work_through_queue()
    expected = coach.review_seat("fox", read_record(match.record).positions(), 0)
    assert (client.get(f"{route}0").json(), Review.objects.count()) == (expected, 1)

    monkeypatch.setattr(coach, "VERSION", coach.VERSION + 1)
    monkeypatch.setattr(reviewing, "MOST_WAITING", 1)
    assert client.get(f"{route}0").status_code == 202
    sent = []
    monkeypatch.setattr(reviewing, "enqueue", lambda task, *_: sent.append(task))
    full = client.get(f"{route}1")
    assert sent == ["reviews.work"]
    assert (full.status_code, full["Retry-After"], "many matches" in full.text) == (429, "60", True)
    page = client.get(f"/matches/{match.pk}/review/?seat=1")
    assert (page.status_code, page["Retry-After"]) == (429, "60")
    assert page.context["explanation"].startswith("The coach has many matches to go through.")


def test_a_review_that_keeps_failing_is_given_up(played, monkeypatch, clock):  # noqa: F811
    asa, match = played
    monkeypatch.setattr(coach, "review_round", lambda *_: 1 / 0)
    answers = []
    for _ in range(4):
        answers.append(
            browser_of(asa).get(f"/api/v1/matches/{match.pk}/review/?seat=0").status_code
        )
        reviewing.work_through_queue()
        clock.shift(61)
    assert answers == [202, 202, 202, 409]
    clock.shift(3600)
    assert browser_of(asa).get(f"/api/v1/matches/{match.pk}/review/?seat=0").status_code == 202


def test_the_pages_show_a_persons_own_mistakes_and_no_card_that_they_had_not_seen(played):
    asa, match = played
    client, address = browser_of(asa), f"/matches/{match.pk}/review/"
    client.get(address)
    reviewing.work_through_queue()
    page = client.get(address)
    [first, *_] = moments = page.context["moments"]
    assert len(moments) <= 3
    shown = client.get(f"{address}{first['move']}/").context["moment"]
    assert shown["states"][-1]["seq"] == first["move"]
    assert shown["states"][-1]["view"]["hands"][1] == ["?"] * 4
    assert shown["played"] not in shown["good_moves"]
    marks = client.get(f"/matches/{match.pk}/").context["replay"]["marks"]
    links = {mark["seq"]: mark["url"] for mark in marks}
    assert links[first["move"] + 1] == f"{address}{first['move']}/?seat=0"
    assert client.get(f"{address}0/").status_code == 404
    assert all(
        "What costs you most" in client.get(one).text for one in ("/coach/", "/players/Åsa/")
    )
    assert "What costs you most" not in browser_of(None).get("/players/Åsa/").text

    LoggedMove.objects.filter(table=match.pk, seat=0).update(maker="bot")
    Review.objects.all().delete()
    client.get(address)
    reviewing.work_through_queue()
    away = client.get(address)
    assert (away.context["moments"], away.context["throws_made"]) == ([], 0)
    assert "a bot made your choices" in away.text

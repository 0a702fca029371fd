"""What the overview counts."""

from datetime import timedelta

from games.moderation import overview, tasks
from games.moderation.reporting import report
from tests.matches.results import beat
from tests.tournaments.events import Event


def test_a_table_is_stuck_when_it_owes_a_move_and_not_when_it_waits_for_one(evening, time_machine):
    waiting = evening()
    owing = evening(people=1, bots=["easy"])
    assert overview.stuck_tables() == []
    time_machine.shift(timedelta(minutes=3))
    assert overview.stuck_tables() == [owing.id]
    owing.wait(1)
    assert (overview.stuck_tables(), waiting.table.status) == ([], "playing")


def test_the_overview_shows_the_site_now_and_over_time(desk, evening, rude, kind, time_machine):
    Event(time_machine, name="Vintercupen")
    tasks.take_sample()
    tasks.heartbeat("mail")
    evening()
    beat(rude, kind, private=True)
    report(kind, "abuse", subject=rude)
    time_machine.shift(timedelta(minutes=7))
    tasks.heartbeat("slow")
    page = desk.get("/moderation/")
    assert [chart["now"] for chart in page.context["charts"]] == [0, 1, 0, 7]
    assert page.context["days"]["now"] == 1
    assert [worker.queue for worker in page.context["workers"] if worker.is_well] == ["slow"]
    assert page.text.count("<polyline") == 5
    assert "Vintercupen" in page.text


def test_mail_is_not_said_to_work_on_a_site_that_has_none(desk, settings):
    tasks.heartbeat("mail")
    page = desk.get("/moderation/").text
    assert ("Not set up" in page, "Working" in page) == (True, False)
    settings.MAIL_URL = "smtp://mail.test"
    page = desk.get("/moderation/").text
    assert ("Not set up" in page, "Working" in page) == (False, True)


def test_every_chart_starts_at_zero(desk, evening):
    evening()
    tasks.take_sample()
    charts = desk.get("/moderation/").context["charts"]
    assert charts[1]["now"] == 1
    assert {chart["line"].ticks[-1] for chart in charts} == {0}

from games.engine.records import read_record
from games.matches.finalizing import finalize_match
from games.matches.models import FinishedMatch, Player
from games.tables import hosting
from games.tables.models import Status
from tests.tables.playing import Evening


def test_a_match_is_finalized_once_however_often_the_task_runs(db, time_machine, client):
    game = Evening(time_machine, options={"max_rounds": 1})
    game.get_ready()
    finalize_match(game.id)
    assert not FinishedMatch.objects.exists()

    game.move(game.turn, "fox")
    for _ in range(3):
        finalize_match(game.id)

    assert (game.table.status, game.table.due_at) == (Status.CLOSED, None)
    download = client.get(f"/api/v1/matches/{game.id}/record/")
    assert download["Content-Disposition"].startswith("attachment")
    assert download.json()["seal"]["secret"] == game.table.secret
    position = read_record(download.json()).replay()
    assert position["finished"]
    assert list(Player.objects.values_list("user", "total", "place")) == list(
        zip([user.pk for user in game.users], position["totals"], position["places"], strict=True)
    )


def test_a_match_that_is_ended_before_any_score_is_called_off(db, time_machine, client):
    game = Evening(time_machine)
    hosting.end_table(game.id, game.host)
    finalize_match(game.id)
    shown = client.get(f"/api/v1/matches/{game.id}/").json()
    assert (shown["places"], shown["totals"]) == (None, [0, 0])
    assert shown["result"] == {"reason": "ended_by_host", "places": None, "forfeited": []}

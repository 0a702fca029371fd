import pytest

from games.engine import Refusal
from games.matches.finalizing import finalize_match
from games.tables import rematches, seating


def test_a_game_that_is_switched_off_gets_no_new_tables_and_loses_no_match(
    evening, settings, client
):
    game = evening(options={"max_rounds": 1})
    settings.GAMES_OFF = ["fox"]
    game.get_ready()
    game.move(game.turn, "fox")
    finalize_match(game.id)

    assert client.get(f"/api/v1/matches/{game.id}/record/").json()["game"] == "fox"
    with pytest.raises(Refusal, match="does not offer"):
        rematches.join_rematch(game.id, game.host)
    with pytest.raises(Refusal, match="does not offer"):
        seating.create_table(game.host, "fox", 2)
    assert seating.create_table(game.host, "svalta_rav", 2)

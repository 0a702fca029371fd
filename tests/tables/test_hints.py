import pytest

from games.engine import GAMES, Refusal
from games.tables.api.serializers import TableSerializer
from games.tables.hints import give_hint
from tests.tables.playing import new_user


@pytest.mark.parametrize("key", GAMES)
def test_following_the_hints_plays_a_round(evening, key):
    game = evening(people=1, bots=["easy"] * 2, game=key, pace="instant")
    assert TableSerializer.write(game.table)["hints"]
    while not game.state.match.position.scores:
        hint = give_hint(game.id, game.host)
        assert hint["seq"] == game.table.seq
        assert hint["why"][-1] in ".!"
        assert "%" not in hint["why"].replace("% ", "")
        move = dict(hint["move"])
        game.move(move.pop("seat"), move.pop("type"), **move)
        game.wait(0.001)


def test_there_is_no_hint_with_nothing_to_do(evening):
    game = evening(people=1, bots=["easy"])
    game.move(0, "ready")
    with pytest.raises(Refusal, match="nothing for you to do"):
        give_hint(game.id, game.host)


def test_there_are_no_hints_against_people_or_for_spectators(evening):
    with_friend, alone = evening(bots=["easy"]), evening(people=1, bots=["easy"])
    assert not TableSerializer.write(with_friend.table)["hints"]
    with pytest.raises(Refusal, match="against bots"):
        give_hint(with_friend.id, with_friend.host)
    with pytest.raises(Refusal, match="no seat"):
        give_hint(alone.id, new_user())


def test_a_hint_is_in_the_players_language(evening, client):
    game = evening(people=1, bots=["easy"])
    client.force_login(game.host)
    english, swedish = (
        client.post(f"/api/v1/tables/{game.id}/hint/", headers={"Accept-Language": language}).json()
        for language in ("en", "sv")
    )
    assert english["move"] == swedish["move"] == {"seat": 0, "type": "ready"}
    assert english["why"] != swedish["why"]

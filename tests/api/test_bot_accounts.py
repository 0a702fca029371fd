import pytest

from games.engine import Refusal
from games.lobby.bot_accounts import declare_bot
from games.lobby.quick_match import start_seeking
from games.tables import seating
from tests.matches.results import beat
from tests.tables.playing import new_user


@pytest.fixture
def bot(db, client):
    client.force_login(user := new_user())
    assert client.post("/settings/bot/").status_code == 302
    user.refresh_from_db()
    return user


def test_a_bot_account_sits_only_where_it_is_allowed(bot):
    with pytest.raises(Refusal, match="does not allow bot accounts"):
        seating.join_table(seating.create_table(new_user(), "fox", 2).id, bot)
    with pytest.raises(Refusal, match="bot account"):
        start_seeking(bot, "fox")
    table = seating.create_table(new_user(), "fox", 2, allow_bot_accounts=True)
    assert seating.join_table(table.id, bot).started_at


def test_a_bot_account_is_marked_and_has_its_own_leaderboard(bot, client):
    match_id = beat(bot, person := new_user())

    def get(route):
        return client.get(f"/api/v1/{route}").json()

    boards = [get(f"leaderboards/fox/{query}")["results"] for query in ("", "?bots=true")]
    assert [[(row["rank"], row["username"]) for row in board] for board in boards] == [
        [(1, person.username)],
        [(1, bot.username)],
    ]
    assert get(f"matches/{match_id}/")["kinds"] == ["bot_account", "account"]
    assert [seat["bot_account"] for seat in get(f"tables/{match_id}/")["seats"]] == [True, False]
    assert get(f"players/{bot.username}/")["bot"]
    assert "Bot account" in client.get(f"/players/{bot.username}/").text


def test_a_person_with_a_rating_or_a_seat_or_no_account_stays_a_person(db):
    rated, seated = new_user(), new_user()
    beat(rated, new_user())
    seating.create_table(seated, "fox", 2)
    for user in (rated, seated, new_user(guest=True)):
        with pytest.raises(Refusal):
            declare_bot(user)
        assert not user.is_bot

"""No page or route can start a `run:` program. An import contract keeps the code apart, too."""

import pytest
from rest_framework.test import APIClient

from accounts.tokens import issue_token
from games.bots import make_bot
from games.tables.models import Seat
from tests.tables.playing import new_user

pytestmark = pytest.mark.django_db

PROGRAM = "run:true"


def bots():
    return list(Seat.objects.exclude(bot="").values_list("bot", flat=True))


@pytest.mark.parametrize(("level", "seated"), [("easy", True), (PROGRAM, False)])
class TestOnlyAHouseBotIsSeated:
    @pytest.fixture
    def api(self):
        return APIClient(headers={"Authorization": f"Bearer {issue_token(new_user())}"})

    def test_from_the_home_page(self, client, level, seated):
        client.post("/", {"game": "fox", "level": level, "play": "bots"})
        assert bool(bots()) == seated

    def test_in_the_waiting_room(self, client, level, seated):
        room = client.post("/", {"game": "fox", "level": "easy", "play": "friends"}).url
        client.post(f"{room}seats/", {"bot": level})
        assert bool(bots()) == seated

    def test_at_a_new_table_of_the_api(self, api, level, seated):
        api.post("/api/v1/tables/", {"game": "fox", "seats": 3, "bots": [level]}, format="json")
        assert bool(bots()) == seated

    def test_at_an_open_table_of_the_api(self, api, level, seated):
        table = api.post("/api/v1/tables/", {"game": "fox", "seats": 3}, format="json").json()
        api.post(f"/api/v1/tables/{table['id']}/bots/", {"level": level}, format="json")
        assert bool(bots()) == seated


def test_worker_cannot_make_a_bot_of_a_program():
    with pytest.raises(ValueError, match="no bot level"):
        make_bot("fox", PROGRAM, 0)

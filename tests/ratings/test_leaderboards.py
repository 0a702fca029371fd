from base64 import b64encode
from urllib.parse import urlencode

import pytest

from accounts.deleting import delete_account
from accounts.models import User
from games.ratings.models import Rating
from tests.matches.results import beat
from tests.tables.playing import new_user


@pytest.fixture
def rate(db):
    def rate(*ratings, matches=30):
        return [
            Rating.objects.create(user=new_user(), game="fox", rating=rating, matches=matches)
            for rating in ratings
        ]

    return rate


def test_pages_follow_each_other_and_equal_ratings_share_a_rank(rate, client):
    rows = rate(1600.5, 1500, 1500, 1500, 1400, 1400, 1300)
    listed, url = [], "/api/v1/leaderboards/fox/?limit=2"
    while url:
        page = client.get(url).json()
        assert set(page) == {"next", "results"}
        listed, url = listed + page["results"], page["next"]
    assert [one["username"] for one in listed] == [row.user.username for row in rows]
    assert [one["rank"] for one in listed] == [1, 2, 2, 2, 5, 5, 7]
    assert listed[0]["rating"] == 1600.5


def names_from(client, url):
    names = []
    for _ in range(10):
        page = client.get(url).json()
        names += [one["username"] for one in page["results"]]
        if (url := page["next"]) is None:
            return names
    raise AssertionError("The list has no end.")


def test_a_tie_of_1300_is_listed_once_and_to_its_end(db, client):
    names = [f"tied{number}" for number in range(1300)]
    users = User.objects.bulk_create(
        User(username=name, name_key=name, name_shape=name) for name in names
    )
    Rating.objects.bulk_create(Rating(user=user, game="fox", matches=1) for user in users)
    assert names_from(client, "/api/v1/leaderboards/fox/?limit=200") == names


def test_a_row_that_leaves_a_tie_makes_no_other_slip_by(rate, client):
    rows = rate(1500, 1500, 1500, 1500)
    following = client.get("/api/v1/leaderboards/fox/?limit=2").json()["next"]
    delete_account(rows[0].user)
    assert names_from(client, following) == [row.user.username for row in rows[2:]]


@pytest.mark.parametrize(("cursor", "first"), [("o=2", 2), ("p=1600.0", 1), ("o=2&p=1600.0", 3)])
def test_a_cursor_from_the_first_release_goes_on_where_it_was(rate, client, cursor, first):
    rows = rate(1600, 1500, 1500, 1500, 1500, 1400)
    query = urlencode({"limit": 1, "cursor": b64encode(cursor.encode())})
    listed = names_from(client, f"/api/v1/leaderboards/fox/?{query}")
    assert listed == [row.user.username for row in rows[first:]]


@pytest.mark.parametrize("cursor", ["p=1&k=x", "p=1&k=%00", "o=-1", "o=99999999", "p=å"])
def test_a_cursor_that_the_site_never_gave_is_not_found(db, client, cursor):
    asked = {"cursor": b64encode(cursor.encode()).decode()}
    for route in ("leaderboards/fox/", "matches/"):
        assert client.get(f"/api/v1/{route}", asked).status_code == 404


@pytest.mark.parametrize("page", ["/leaderboards/", "/stats/"])
def test_the_page_opens_on_the_game_that_you_last_played(db, client, page):
    user = new_user()
    beat(user, new_user())
    beat(new_user(), user, game="svalta_rav")
    assert client.get(page).context["game"].key == "fox"
    client.force_login(user)
    assert client.get(page).context["game"].key == "svalta_rav"
    assert client.get(f"{page}fox/").context["game"].key == "fox"


def test_provisional_ratings_are_marked_and_deleted_accounts_left_out(rate, client):
    [new], [old, gone] = rate(1700, matches=19), rate(1600, 1650, matches=20)
    delete_account(gone.user)
    listed = client.get("/api/v1/leaderboards/fox/").json()["results"]
    marks = [(one["username"], one["provisional"]) for one in listed]
    assert marks == [(new.user.username, True), (old.user.username, False)]
    assert client.get("/leaderboards/fox/").text.count('class="provisional"') == 1


def test_the_queries_of_a_leaderboard_do_not_grow_with_its_rows(rate, client, count_queries):
    rate(1500, 1400)
    paths = ["/leaderboards/", "/api/v1/leaderboards/fox/"]
    few = [count_queries(client, path) for path in paths]
    rate(*range(1000, 1060))
    assert [count_queries(client, path) for path in paths] == few
    assert "Page 2 of 2" in client.get("/leaderboards/fox/?page=2").text


def test_a_player_starts_at_1500_in_every_game(db, client):
    user = new_user()
    shown = client.get(f"/api/v1/players/{user.username.upper()}/").json()
    assert shown["username"] == user.username
    assert shown["ratings"]["svalta_rav"] == {"rating": 1500, "matches": 0, "provisional": True}


@pytest.mark.parametrize(
    "path",
    [
        "/api/v1/players/nobody/",
        "/api/v1/players/%00/",
        "/api/v1/leaderboards/chess/",
        "/api/v1/leaderboards/fox/?cursor=junk",
        "/api/v1/leaderboards/fox/?cursor=cD1qdW5r",
        "/players/nobody/",
        "/leaderboards/chess/",
    ],
)
def test_what_does_not_exist_is_not_found(db, client, path):
    assert client.get(path).status_code == 404

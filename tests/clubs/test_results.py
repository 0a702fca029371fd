"""What counts in a club's table: real cards, and the club's tables on the site."""

import pytest

from accounts.blocking import block
from clubs.models import Result
from games.lobby.live.notices import read_notices
from games.lobby.models import Visit
from games.matches.finalizing import finalize_match
from games.matches.models import Career
from games.matches.voiding import restore_match, void_match
from games.tables import leaving, seating
from games.tables.models import Table
from games.tables.rematches import join_rematch
from games.tables.store.heartbeats import store_heartbeat
from tests.matches.results import beat
from tests.moderation.cast import account, browser_of, guest, table_of
from tests.tables.playing import SERVER


def lose(table_id, loser):
    leaving.resign(table_id, loser)
    finalize_match(table_id)
    return table_id


def club_match(family, loser):
    table = seating.create_table(family.leader, "fox", 2, opened_for=family.id)
    return lose(seating.join_table(table.id, loser).id, loser)


def test_a_club_is_made_joined_and_played_in_by_the_api(asa, bo):
    def post(user, route, status, **body):
        answer = browser_of(user).post(f"/api/v1/clubs/{route}", body, "application/json")
        assert answer.status_code == status, answer.text
        return answer.json()

    club = post(asa, "", 201, name="  Familjen   Räv ")
    home = f"{club['id']}/"
    post(bo, f"{home}join/", 403, invite="wrong")
    joined = post(bo, f"{home}join/", 200, invite=club["invite"])
    assert post(bo, f"{home}join/", 200, invite=club["invite"].upper()) == joined
    added = post(asa, f"{home}members/", 201, name="Farmor")
    played = {
        "key": "a",
        "game": "fox",
        "members": [one["member"] for one in (club, joined, added)],
        "options": {"limit": 50},
        "rounds": [{"sums": [9, 4, 50], "caller": 1}, {"sums": [0, 10, 30], "caller": None}],
    }
    saved = post(bo, f"{home}results/", 201, **played)
    assert (saved["totals"], saved["places"]) == ([9, 9, 55], [1, 1, 3])
    assert post(asa, f"{home}results/", 200, **played | {"rounds": []}) == saved
    rows = browser_of(bo).get(f"/api/v1/clubs/{home}standings/?game=fox").json()
    assert [(row["name"], row["place"], row["points"], row["wins"]) for row in rows] == [
        ("Åsa", 1, 0.75, 1),
        ("Bo", 1, 0.75, 1),
        ("Farmor", 3, 0, 0),
    ]
    assert browser_of(bo).get(f"/api/v1/clubs/{home}").json()["name"] == "Familjen Räv"
    assert not Career.objects.exists()


@pytest.mark.parametrize(
    ("order", "changes", "field", "words"),
    [
        ((0, 1), {"options": {}}, "rounds", "not over"),
        ((0, 1), {"rounds": [{"cards_left": [0, 1]}] * 2}, "rounds", "over before round 2"),
        ((0, 1), {"rounds": [{"cards_left": [0, 52]}]}, "rounds", "nobody can have"),
        ((0, 1), {"rounds": [{"cards_left": [0, 1]}] * 101}, "rounds", "at most 100"),
        ((0, 1), {"options": {"limit": 4}}, "options", "5 to 100"),
        ((0, 1), {"played_on": "2027-01-09"}, "played_on", "last 31 days"),
        ((0, 1), {"played_on": "2027-02-12"}, "played_on", "last 31 days"),
        ((0, 0), {}, "members", "only one seat"),
        ((0, None), {}, "members", "at least two"),
        ((0, 1), {"members": [10**30, 0]}, "members", "not a member"),
        ((0, 1), {"game": "fuji_flush", "options": {}}, "members", "3 to 8"),
    ],
)
def test_a_bad_result_is_refused_at_its_field(family, order, changes, field, words):
    answer = family.call("post", "results/", **family.body(*order, **changes))
    assert answer.status_code == 400
    assert words in answer.json()["fields"][field][0]
    assert not Result.objects.exists()


def test_points_are_counted_among_the_members_and_for_each_game(family):
    family.play(None, 2, 0)
    family.play(0, 1, 2, game="fuji_flush", options={})
    assert family.table() == [("Åsa", 1, 2, 1), ("Farmor", 1, 2, 1), ("Bo", 0.5, 1, 0)]
    assert family.table("?game=svalta_rav") == [("Farmor", 1, 1, 1), ("Åsa", 0, 1, 0)]


def test_its_author_and_the_leaders_correct_a_result_and_the_club_sees_who(family, bo):
    own, others = family.play(1, 2, by=bo), family.play(2, 0)
    assert family.call("patch", f"results/{others.pk}/", bo, **family.body(1, 0)).status_code == 403
    assert family.call("patch", f"results/{own.pk}/", bo, **family.body(0, 1)).status_code == 200
    assert family.call("delete", f"results/{others.pk}/").status_code == 204
    assert family.table() == [("Åsa", 1, 1, 1), ("Bo", 0, 1, 0)]
    assert "Last changed by <bdi>Bo</bdi>" in family.page("results/").text
    family.play(2, 0, key=others.key)
    assert len(family.table()) == 2
    family.post(f"results/{others.pk}/", restore="")
    assert len(family.table()) == 3


def test_a_correction_that_is_sent_again_does_not_undo_a_later_one(family, bo):
    route = f"results/{family.play(1, 2, by=bo, version='a').pk}/"
    own = family.body(2, 1, version="b", replaces=["a"])
    assert [family.call("patch", route, bo, **own).status_code for _ in range(2)] == [200, 200]
    family.call("patch", route, **family.body(1, 2))
    assert family.call("patch", route, bo, **own).json()["code"] == "changed_meanwhile"
    assert family.table() == [("Bo", 1, 1, 1), ("Farmor", 0, 1, 0)]


def test_the_limit_on_a_days_results_is_named(family):
    full = [Result(club_id=family.id, game="fox", played_on="2027-02-10") for _ in range(1000)]
    Result.objects.bulk_create(full)
    assert "at most 1000" in family.call("post", "results/", **family.body(0, 1)).json()["message"]


def test_a_club_tables_match_and_its_rematch_count_once_and_follow_voiding(family, asa, bo):
    first = club_match(family, bo)
    finalize_match(first)
    join_rematch(first, asa)
    lose(join_rematch(first, bo).id, asa)
    club_match(family, account("Utanför"))
    assert family.table() == [("Åsa", 1, 2, 1), ("Bo", 1, 2, 1)]
    void_match(first)
    assert family.table() == [("Bo", 1, 1, 1), ("Åsa", 0, 1, 0)]
    restore_match(first)
    assert family.table() == [("Åsa", 1, 2, 1), ("Bo", 1, 2, 1)]
    assert f"/matches/{first}/" in family.page().text


def test_a_club_table_is_private_and_calls_the_members_who_are_online(family, asa, bo):
    store_heartbeat(SERVER)
    outsider = account("Utanför")
    Visit.objects.bulk_create(Visit(server_id=SERVER, user=user) for user in (bo, outsider))
    body = {"game": "fox", "seats": 2, "club": family.id}
    refused = browser_of(outsider).post("/api/v1/tables/", body, "application/json")
    assert (refused.status_code, Table.objects.count()) == (404, 0)
    made = browser_of(asa).post("/api/v1/tables/", body, "application/json").json()
    assert made["private"]
    notices = read_notices([bo.pk, outsider.pk])
    assert [len(notices[user.pk]["invitations"]) for user in (bo, outsider)] == [1, 0]
    assert f"/t/{made['id']}/" in family.page(by=bo).text


def test_names_stay_text_in_the_spreadsheet(family):
    family.members.append(family.add("-1").pk)
    family.play(3, 0)
    assert family.page("table.csv").text.splitlines()[1] == "1,'-1,1.000,1,1,1.000"


def test_a_waiting_room_offers_the_clubs_members_and_recent_opponents_and_nobody_else(
    family, asa, bo
):
    beat(asa, met := guest("Mött"), rated=False)
    beat(asa, blocked := guest("Blockad"), rated=False)
    block(asa, blocked)
    table = table_of(asa, free=3)
    address, browser = f"/t/{table.id}/invite/", browser_of(asa)
    assert dict(browser.get(address).context["suggested"]) == {bo: "Bo", met: "Mött"}
    for person in (bo, guest("Okänd")):
        page = browser.post(address, {"person": person.pk})
    assert "No player has that name" in page.text
    assert [one.recipient for one, _ in page.context["invited"]] == [bo]
    assert page.context["suggested"] == [(met, "Mött")]

"""Who may open, and keep, the socket of a club's table."""

import pytest

from tests.live.client import Socket


def test_only_members_and_the_seated_hear_a_clubs_table(site, accounts):
    leader, member, visitor = accounts(site, 3)
    club = leader.post("clubs/", name="Rävarna").json()
    member.post(f"clubs/{club['id']}/join/", invite=club["invite"])
    table = leader.make_table(seats=3, club=club["id"])
    for socket in (Socket(site, table), visitor.connect(table)):
        socket.first("closed")
        assert [one["type"] for one in socket.messages] == ["refused", "closed"]
        assert (socket.messages[0]["code"], socket.close_code) == ("members_only", 4404)
    visitor.act(table, "join")
    for account in (member, visitor):
        assert account.connect(table).first("table")["seats"][0]["name"] == leader.name


@pytest.mark.parametrize(
    "change",
    [
        "leading.remove_member(club.id, leader.user, member.pk)",
        "leading.delete_club(club.id, leader.user)",
        "club.is_taken_down = True; club.save()",
    ],
    ids=["removed", "deleted", "taken down"],
)
def test_a_spectator_who_is_no_longer_a_member_is_sent_away(site, accounts, change):
    leader, member = accounts(site, 2)
    club = leader.post("clubs/", name="Rävarna").json()
    member.post(f"clubs/{club['id']}/join/", invite=club["invite"])
    table = leader.make_table(game="fuji_flush", bots=["easy", "easy"], club=club["id"])
    player, spectator = leader.connect(table), member.connect(table)
    spectator.first("state")
    site.manage(
        "shell",
        "-c",
        "from clubs import leading, models; "
        f"club = models.Club.objects.get(id={club['id']!r}); "
        f"leader, member = club.members.order_by('pk'); {change}",
    )
    spectator.first("closed")
    assert (spectator.first("refused")["code"], spectator.close_code) == ("members_only", 4404)
    move = player.latest("state", lambda state: state["legal"])["legal"][0]
    assert player.move(move["type"], **move)["type"] == "accepted"

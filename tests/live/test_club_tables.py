"""Who may open the socket of a club's table."""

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

"""Chat over real sockets, on one server and across two."""

from tests.live.client import Socket, get_ready, play_on


def say(socket, text):
    socket.send({"type": "say", "id": text, "text": text})
    socket.first("said", lambda said: said["id"] == text)


def hear(socket, text):
    def find():
        histories = [line for one in socket.all("chat_history") for line in one["lines"]]
        lines = histories + [one["line"] for one in socket.all("chat")]
        return next((line for line in lines if line["text"] == text), None)

    return socket.until(find)


def history(socket):
    return [line["text"] for line in socket.first("chat_history")["lines"]]


def test_chat_follows_from_the_room_to_the_match_and_adds_no_state(players):
    host, friend = players
    table = host.make_table(seats=2, options={"max_rounds": 1})
    sockets = [host.connect(table), friend.connect(table)]
    assert history(sockets[1]) == []
    say(sockets[0], "welcome")
    assert hear(sockets[1], "welcome")["name"] == host.name
    friend.act(table, "join")
    get_ready(*sockets)
    for _ in range(2):
        say(sockets[1], "thanks")
    assert not hear(sockets[0], "thanks")["yours"]
    play_on(sockets)
    assert history(host.connect(table)) == ["welcome", "thanks"]
    for socket in sockets:
        seqs = [state["seq"] for state in socket.all("state")]
        assert seqs == list(range(seqs[0], len(host.record(table)["moves"]) + 1))


def test_a_spectator_reaches_the_players_only_after_the_match(players, accounts):
    host, friend = players
    [watcher] = accounts(host.server, 1)
    table = host.make_table(friend, private=True)
    playing, watching = friend.connect(table), watcher.connect(table)
    stranger = Socket(friend.server, table)
    say(watching, "psst")
    secret = hear(stranger, "psst")
    say(playing, "quiet here")
    hear(playing, "quiet here")
    playing.send({"type": "block", "line": secret["id"]})
    assert playing.first("chat_refused")["code"] == "no_such_line"
    assert history(host.connect(table, "?since=0")) == ["quiet here"]
    assert "psst" not in str(playing.messages)
    host.act(table, "end")
    assert hear(playing, "psst")["spectator"]


def test_blocking_from_a_line_clears_it_from_every_socket_of_the_blocker(players):
    host, friend = players
    table = host.make_table(friend, seats=3)
    own, other_tab = host.connect(table), host.on(friend.server).connect(table)
    say(friend.connect(table), "rude")
    hear(other_tab, "rude")
    own.send({"type": "block", "line": hear(own, "rude")["id"]})
    assert own.first("blocked")["name"] == friend.name
    for socket in (own, other_tab):
        socket.until(lambda socket=socket: socket.all("chat_history")[1:])
        assert socket.latest("chat_history")["lines"] == []


def test_a_block_made_elsewhere_reaches_an_open_chat(players):
    host, friend = players
    table = host.make_table(friend, seats=3)
    own = host.connect(table)
    say(friend.connect(table), "rude")
    hear(own, "rude")
    friend.post("invitations/", table=friend.make_table(seats=2), name=host.name)
    [invitation] = host.get("invitations/").json()["results"]
    assert host.post(f"invitations/{invitation['id']}/block/").status_code == 204
    own.until(lambda: own.all("chat_history")[1:])
    assert own.latest("chat_history")["lines"] == []


def test_a_line_that_cannot_be_said_is_answered_and_the_socket_stays(pair):
    host, _ = pair
    table = host.make_table(seats=2)
    own, stranger = host.connect(table), Socket(host.server, table)
    stranger.send({"type": "say", "id": "1", "phrase": "hello"})
    assert stranger.first("chat_refused")["code"] == "no_user"
    own.send({"type": "say", "id": "1", "text": 7})
    own.send({"type": "say", "id": "2", "text": "x" * 301})
    assert own.first("refused")["code"] == "bad_message"
    assert own.first("chat_refused", lambda one: one["id"] == "2")["code"] == "line_too_long"
    say(own, "still here")


def test_a_line_whose_news_is_lost_arrives_all_the_same(pair):
    host, _ = pair
    table = host.make_table(seats=2)
    socket = host.connect(table)
    assert history(socket) == []
    # On the embedded parts, no news leaves the command's own process.
    user = f"User.objects.get(username={host.name!r}).pk"
    code = f"from games.tables.chat.saying import say; say({table!r}, {user}, '1', text='lost')"
    host.server.manage("shell", "-c", code)
    assert hear(socket, "lost")["yours"]

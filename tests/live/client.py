"""A program at a table: REST calls and a socket, as docs/protocol.md describes them."""

import contextlib
import itertools
import json
import random
import threading
import time

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30
_numbers = itertools.count()


def eventually(check, what="it"):
    """The first true answer of `check`."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := check()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.005)
    return answer


class Account:
    def __init__(self, server, name, token):
        self.server, self.name, self.token = server, name, token

    def on(self, server):
        return Account(server, self.name, self.token)

    def request(self, method, route, **options):
        headers = {"Authorization": f"Bearer {self.token}"} | options.pop("headers", {})
        url = f"{self.server.url}/api/v1/{route}"
        return getattr(self.server, "http", _http).request(method, url, headers=headers, **options)

    def get(self, route):
        return self.request("GET", route)

    def post(self, route, **body):
        return self.request("POST", route, json=body)

    def act(self, table, action, **body):
        response = self.post(f"tables/{table}/{action}/", **body)
        assert response.status_code == 200, response.text
        return response.json()

    def make_table(self, *others, **settings):
        """A table with this account, the bots and the others seated, in that order."""
        seats = 1 + len(others) + len(settings.get("bots", []))
        body = {"game": "fox", "seats": seats, "pace": "instant"} | settings
        response = self.post("tables/", **body)
        assert response.status_code == 201, response.text
        table = response.json()["id"]
        for other in others:
            other.act(table, "join")
        return table

    def connect(self, table, query="", **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return Socket(self.server, table, query, headers=headers, **options)

    def record(self, table):
        def finalized():
            response = self.get(f"matches/{table}/record/")
            return response.status_code == 200 and response.json()

        return eventually(finalized, "the record")


# No kept connections: tests restart the servers.
_http = httpx.Client(
    timeout=PATIENCE, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0)
)


class Socket:
    """Keeps all that it is sent. With `lag`, it answers pings after that long.

    With no table, it is the lobby's socket.
    """

    opened = []

    def __init__(self, server, table, query="", *, headers=None, origin=None, lag=None, path=None):
        self.messages = []
        self.close_code = None
        self._lag = lag
        self._news = threading.Condition()
        self._exits = contextlib.ExitStack()
        path = path or (f"tables/{table}" if table else "lobby")
        url = f"{server.ws_url}/ws/{path}/{query}"
        self._socket = self._exits.enter_context(
            connect(
                url,
                additional_headers=headers,
                origin=origin,
                proxy=None,
                max_size=None,
                ssl=getattr(server, "tls", None),
            )
        )
        Socket.opened.append(self)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with contextlib.suppress(ConnectionClosed):
            for text in self._socket:
                message = json.loads(text)
                if message["type"] == "ping" and self._lag is not None:
                    threading.Timer(self._lag, self._pong, [message["n"]]).start()
                self._keep(message)
        self.close_code = self._socket.close_code or 1006
        self._keep({"type": "closed"})

    def _pong(self, number):
        with contextlib.suppress(ConnectionClosed):
            self.send({"type": "pong", "n": number})
            self._keep({"type": "ponged"})

    def _keep(self, message):
        with self._news:
            self.messages.append(message)
            self._news.notify_all()

    def close(self):
        self._exits.close()

    def send(self, message):
        self._socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def all(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def until(self, check):
        with self._news:
            answer = self._news.wait_for(check, PATIENCE)
        assert answer, f"waited in vain; the last messages were {self.messages[-3:]}"
        return answer

    def first(self, kind, check=lambda message: True):
        """The first such message, past or to come."""
        return self.until(lambda: next(filter(check, self.all(kind)), None))

    def latest(self, kind, check=lambda message: True):
        """The latest message of a kind, once that one passes the check."""
        return self.until(lambda: next(filter(check, self.all(kind)[-1:]), None))

    def state(self, seq):
        return self.first("state", lambda state: state["seq"] == seq)

    def offer(self, kind, *, seq=None, id=None, **fields):
        """Send a move without waiting. Returns its id."""
        state = self.latest("state")
        id = f"move-{next(_numbers)}" if id is None else id
        move = {"seat": state["seat"], "type": kind} | fields
        seq = state["seq"] if seq is None else seq
        self.send({"type": "move", "id": id, "seq": seq, "move": move})
        return id

    def answers(self, id):
        answers = (one for one in self.messages if one["type"] in ("accepted", "refused"))
        return [answer for answer in answers if answer["id"] == id]

    def answer(self, id):
        return self.until(lambda: self.answers(id))[0]

    def move(self, kind, **fields):
        """Send a move, and wait for its answer and, if it was accepted, its state."""
        answer = self.answer(self.offer(kind, **fields))
        if answer["type"] == "accepted":
            self.latest("state", lambda state: state["seq"] >= answer["seq"])
        return answer


def get_ready(*sockets):
    """Have these seats say `ready`. Returns them with the seat whose turn it is first."""
    for socket in sockets:
        socket.latest("state", lambda state: state["view"]["phase"] == "ready")
        assert socket.move("ready")["type"] == "accepted"
    states = [
        one.latest("state", lambda state: state["view"]["turn"] is not None) for one in sockets
    ]
    return sorted(sockets, key=lambda one: not states[sockets.index(one)]["legal"])


def lay_target(socket):
    """Take a turn that leaves a target and no power."""
    assert socket.move("draw")["type"] == "accepted"
    before = socket.latest("state")["view"]["target"]
    assert socket.move("replace", slot=0)["type"] == "accepted"
    state = socket.latest("state")
    assert state["view"]["target"] == before + 1
    return state


def play_on(sockets, done=lambda state: state["view"]["finished"], seed=0):
    """Make random moves, seldom a call, until `done`. Returns the accepted ones, by seq."""
    chance, accepted = random.Random(seed), {}

    def mover():
        states = [socket.latest("state") for socket in sockets]
        if all(map(done, states)):
            return "done"
        newest = max(state["seq"] for state in states)
        for socket, state in zip(sockets, states, strict=True):
            if state["legal"] and state["seq"] == newest and not done(state):
                return socket, state
        return None

    while (found := eventually(mover, "a turn")) != "done":
        socket, state = found
        weights = [0.3 if move["type"] == "fox" else 1 for move in state["legal"]]
        [move] = chance.choices(state["legal"], weights)
        fields = {key: value for key, value in move.items() if key != "type"}
        answer = socket.move(move["type"], seq=state["seq"], **fields)
        if answer["type"] == "accepted":
            accepted[answer["seq"]] = move
    return accepted

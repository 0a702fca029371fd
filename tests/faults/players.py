"""Programs that play on through anything, and keep all that they were told."""

import contextlib
import json
import random
import threading
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from socket import SHUT_RDWR

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

SILENCE = 1.5  # then a socket is probed, and after as long again given up


class Player:
    """An account that goes to every table where it has a seat, by whichever server answers."""

    def __init__(self, name, token, servers, stop):
        self.name, self.servers, self.stop = name, servers, stop
        self.headers = {"Authorization": f"Bearer {token}"}
        self.chance = random.Random(name)
        self.http = httpx.Client(timeout=4, trust_env=False, headers=self.headers)
        # By table: the messages of each connection, and the accepted moves by id.
        self.heard = defaultdict(list)
        self.accepted = defaultdict(dict)
        self.ended = set()
        self.stalled_until = 0
        self._socket = None

    def cut(self):
        """End the connection with no farewell, whatever is on its way."""
        with contextlib.suppress(OSError):
            if self._socket:
                self._socket.socket.shutdown(SHUT_RDWR)

    def call(self, method, route, **body):
        """The first answer that is not a failure of the site's."""
        while not self.stop.is_set():
            url = f"{self.chance.choice(self.servers).url}/api/v1/{route}"
            with contextlib.suppress(httpx.HTTPError):
                answer = self.http.request(method, url, json=body or None)
                if answer.status_code < 500 and answer.status_code != 429:
                    return answer
            time.sleep(0.2)
        raise Stopped

    def tables(self):
        return self.call("GET", "account/").json()["tables"]

    def attend(self):
        while not self.stop.wait(0.5):
            for table in self.tables():
                if (
                    table not in self.ended
                    and self.call("GET", f"tables/{table}/").json()["started"]
                ):
                    self._play(table)

    def _play(self, table):
        unanswered = {}
        while not self.stop.is_set():
            url = f"{self.chance.choice(self.servers).ws_url}/ws/tables/{table}/"
            if seen := [state for one in self.heard[table] for state in states_in(one)]:
                url += f"?since={seen[-1]['seq']}"
            options = {"proxy": None, "open_timeout": 2 * SILENCE, "close_timeout": 0}
            with (
                contextlib.suppress(OSError, WebSocketException),
                connect(url, additional_headers=self.headers, **options) as socket,
            ):
                self._socket = socket
                if self._follow(socket, table, unanswered):
                    self.ended.add(table)
                    return
            time.sleep(0.1)

    def _follow(self, socket, table, unanswered):
        """Whether the match has ended, and every move of this seat has had its answer."""
        self.heard[table].append(heard := [])
        states, over = [], False
        for message in unanswered.values():
            socket.send(json.dumps(message))
        while not self.stop.is_set() and (unanswered or not over):
            time.sleep(max(0, self.stalled_until - time.monotonic()))
            heard.append(message := json.loads(_next_message(socket)))
            if message["type"] in ("accepted", "refused") and message["id"] in unanswered:
                move = unanswered.pop(message["id"])["move"]
                if message["type"] == "accepted":
                    self.accepted[table][message["id"]] = message["seq"], move
            elif message["type"] == "state":
                states.append(message)
            over |= message["type"] == "ended" or bool(states and states[-1]["view"]["finished"])
            if states and states[-1]["legal"] and not (unanswered or over):
                self._offer(socket, table, states[-1], unanswered)
        return over and not unanswered

    def _offer(self, socket, table, state, unanswered):
        if (name := f"at {state['seq']}") not in self.accepted[table]:
            # A person's haste, so that a match lasts through several faults.
            time.sleep(self.chance.uniform(0, 0.15))
            move = self.chance.choice(state["legal"])
            unanswered[name] = {"type": "move", "id": name, "seq": state["seq"], "move": move}
            socket.send(json.dumps(unanswered[name]))


class Stopped(Exception):
    """The test is over."""


def states_in(messages):
    return [message for message in messages if message["type"] == "state"]


def _next_message(socket):
    try:
        return socket.recv(SILENCE)
    except TimeoutError:
        socket.send('{"type": "probe"}')
        return socket.recv(SILENCE)


class Club:
    """Keeps rated matches, matches with bots and a tournament going, until it is told to close."""

    SIZE = 13

    def __init__(self, tokens, servers):
        self.stop, self.closing = threading.Event(), threading.Event()
        self.last_tournament = False
        self.players = [Player(name, token, servers, self.stop) for name, token in tokens.items()]
        self.organiser, *members = self.players
        self.tournaments, self.failures = [], []
        self._tournament_under_way = None
        bots = {"bots": ["easy", "medium"], "options": {"max_rounds": 1}}
        self._hosts = [
            self._thread(self._host, members[0:3], game="fuji_flush", rated=True),
            self._thread(self._host, members[3:5], game="fox", **bots),
            self._thread(self._host, members[5:6], game="svalta_rav", **bots),
            self._thread(self._organise, members[6:]),
        ]
        self._guests = [self._thread(member.attend) for member in members]

    def __enter__(self):
        for thread in (*self._hosts, *self._guests):
            thread.start()
        return self

    def __exit__(self, *exception):
        self.stop.set()
        for thread in (*self._hosts, *self._guests):
            thread.join()
        for player in self.players:
            player.http.close()

    def close(self, patience):
        """Start nothing new, and wait for the end of what is under way."""
        self.closing.set()
        self.last_tournament = True
        give_up = time.monotonic() + patience
        while any(host.is_alive() for host in self._hosts) or self._unfinished():
            assert not self.failures, self.failures
            assert time.monotonic() < give_up, f"never ended: {self._describe_waits()}"
            time.sleep(0.2)

    def _unfinished(self):
        return {table for one in self.players for table in set(one.heard) - one.ended}

    def _describe_waits(self):
        """What the site says of each table and tournament that is still waited for."""
        tables = [
            one.call("GET", f"tables/{table}/").json()
            for one in self.players
            for table in {*one.tables(), *(set(one.heard) - one.ended)}
        ]
        return json.dumps({"tables": tables, "tournament": self._tournament_under_way})

    def _host(self, members, **terms):
        host, seats = members[0], len(members) + len(terms.get("bots", []))
        # A request whose answer was lost may have made a table too, so the list decides.
        while (tables := host.tables()) or not self.closing.is_set():
            if not tables:
                host.call("POST", "tables/", seats=seats, pace="normal", **terms)
            for table in set(tables) - set(host.heard):
                for member in members[1:]:
                    member.call("POST", f"tables/{table}/join/")
            time.sleep(0.5)

    def _organise(self, members):
        terms = {"name": "Storm", "game": "fuji_flush", "table_size": 3, "rounds": 2, "rated": True}
        call = self.organiser.call
        while not (self.tournaments and self.last_tournament):
            later = (datetime.now(UTC) + timedelta(days=1)).isoformat()
            made = call("POST", "tournaments/", starts_at=later, break_seconds=0, **terms)
            route = f"tournaments/{made.json()['id']}/"
            for member in members:
                member.call("POST", f"{route}join/")
            call("POST", f"{route}start/")
            while (told := call("GET", route).json())["status"] not in ("finished", "cancelled"):
                self._tournament_under_way = told
                time.sleep(0.5)
            self._tournament_under_way = None
            self.tournaments.append(told)

    def _thread(self, work, *arguments, **terms):
        def run():
            try:
                work(*arguments, **terms)
            except Stopped:
                pass
            except Exception as error:
                self.failures.append(repr(error))
                raise

        return threading.Thread(target=run)

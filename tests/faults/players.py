"""Programs that play on through anything, and keep all that they were told."""

import contextlib
import itertools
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

    first_query = ""

    def __init__(self, name, token, servers, stop):
        self.name, self.servers, self.stop = name, servers, stop
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.chance = random.Random(name)
        self.http = httpx.Client(timeout=4, trust_env=False, headers=self.headers)
        # By table: the messages of each connection, and the accepted moves by id.
        self.heard = defaultdict(list)
        self.accepted = defaultdict(dict)
        self.ended = set()
        self.newest = {}  # by table: the seq of the latest state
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
        self.heard.setdefault(table, [])
        for server in itertools.cycle(self.chance.sample(self.servers, len(self.servers))):
            if self.stop.is_set():
                return
            query = f"?since={self.newest[table]}" if table in self.newest else self.first_query
            url = f"{server.ws_url}/ws/tables/{table}/{query}"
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
        self._sit_out_stall()
        for message in unanswered.values():
            socket.send(json.dumps(message))
        while not self.stop.is_set() and (unanswered or not over):
            self._sit_out_stall()
            heard.append(message := json.loads(_next_message(socket)))
            if message["type"] in ("accepted", "refused") and message["id"] in unanswered:
                move = unanswered.pop(message["id"])["move"]
                if message["type"] == "accepted":
                    self.accepted[table][message["id"]] = message["seq"], move
            elif message["type"] == "state":
                states.append(message)
                self.newest[table] = message["seq"]
            over |= message["type"] == "ended" or bool(states and states[-1]["view"]["finished"])
            if states and states[-1]["legal"] and not (unanswered or over):
                self._offer(socket, table, states[-1], unanswered)
        return over and not unanswered

    def _sit_out_stall(self):
        time.sleep(max(0, self.stalled_until - time.monotonic()))

    def _offer(self, socket, table, state, unanswered):
        if (name := f"at {state['seq']}") not in self.accepted[table]:
            # A person's haste, so that a match lasts through several faults.
            time.sleep(self.chance.uniform(0, 0.15))
            move = self.chance.choice(state["legal"])
            unanswered[name] = {"type": "move", "id": name, "seq": state["seq"], "move": move}
            socket.send(json.dumps(unanswered[name]))


class Spectator(Player):
    """Watches every match of one player from its first move, with an account or with none."""

    first_query = "?since=0"

    def __init__(self, idol, token):
        super().__init__(f"spectator of {idol.name}", token, idol.servers, idol.stop)
        self.idol = idol

    def attend(self):
        while not self.stop.wait(0.2):
            for table in self.unwatched():
                self._play(table)

    def unwatched(self):
        return [table for table in list(self.idol.heard) if table not in self.ended]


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
        # One for each kind of match. The last has the organiser's account.
        self.spectators = [Spectator(members[n], None) for n in (0, 3, 5)]
        self.spectators.append(Spectator(members[6], tokens[self.organiser.name]))
        self.tournaments, self.failures = [], []
        self._tournament_under_way = None
        bots = {"bots": ["easy", "medium"], "options": {"max_rounds": 1}}
        self._hosts = [
            self._thread(self._host, members[0:3], game="fuji_flush", rated=True),
            self._thread(self._host, members[3:5], game="fox", **bots),
            self._thread(self._host, members[5:6], game="svalta_rav", **bots),
            self._thread(self._organise, members[6:]),
        ]
        self._guests = [self._thread(one.attend) for one in (*members, *self.spectators)]

    def __enter__(self):
        for thread in (*self._hosts, *self._guests):
            thread.start()
        return self

    def __exit__(self, *exception):
        self.stop.set()
        for thread in (*self._hosts, *self._guests):
            thread.join()
        for player in (*self.players, *self.spectators):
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

    def progress(self):
        """The latest seq that anyone has heard of, at each table that nobody has seen end."""
        newest, ended = {}, self.ended()
        for player in self.players:
            for table, seq in player.newest.copy().items():
                if table not in ended:
                    newest[table] = max(seq, newest.get(table, 0))
        return newest

    def ended(self):
        return set().union(*(player.ended for player in self.players))

    def _unfinished(self):
        unplayed = {table for one in self.players for table in set(one.heard) - one.ended}
        return unplayed.union(*(one.unwatched() for one in self.spectators))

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
        terms["cap_minutes"] = 30  # which only a step of the clock would reach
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

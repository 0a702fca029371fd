"""A server's loop in the test's own thread. Nothing happens on it until the test says so."""

import asyncio
import json
import time
from collections import deque
from functools import partial

from games.tables.live.messages import MoveRequest
from games.tables.live.room import Room

_TURNS = 20  # more than any chain of tasks takes between two queries


class Client:
    """Stands for a socket, and keeps what it is told."""

    on_page = by_token = False
    since = None

    def __init__(self, user):
        self.user_id = user.pk if user else None
        self.turnstile = asyncio.Lock()
        self.told = []

    async def open(self):
        pass

    async def tell(self, text):
        self.told.append(json.loads(text))

    def of_type(self, kind):
        return [message for message in self.told if message["type"] == kind]

    @property
    def seqs(self):
        return [state["seq"] for state in self.of_type("state")]


class SteppedServer:
    def __init__(self, clock):
        self.loop = asyncio.new_event_loop()
        self.loop.time = lambda: time.time()
        self._clock = clock
        self._queries = deque()

    async def query(self, work, *args):
        """In place of the database's threads, which cannot see into the test's transaction."""
        self._queries.append((answer := self.loop.create_future(), partial(work, *args)))
        return await answer

    def open_room(self, game, *users):
        """A room, and a client in it for each user."""
        room, clients = Room(game.state), [Client(user) for user in users]
        self.run(*map(room.enter, clients))
        return room, *clients

    def offer(self, room, client, kind, **fields):
        """To be run: the client's move, on the position that the room has now."""
        seat, seq = room.seat_of(client), room.state.seq
        move = {"seat": seat, "type": kind} | fields
        return room.play(client, seat, MoveRequest(id=f"{kind} {seq}", seq=seq, move=move))

    def hear(self, room, *news):
        for made in news:
            self.loop.call_soon(room.hear, made)
        self.run()

    def wait(self, seconds):
        self._clock.shift(seconds)
        self.run()

    def run(self, *work):
        """Begin it all at once, and go on until only timers are left."""
        tasks = [self.loop.create_task(one) for one in work]
        self.turn()
        while self._queries:
            answer, query = self._queries.popleft()
            try:
                answer.set_result(query())
            except Exception as error:
                answer.set_exception(error)
            self.turn()
        return [task.result() for task in tasks]

    def turn(self):
        """Go on until everything waits for the database or a timer."""
        for _ in range(_TURNS):
            self.loop.call_soon(self.loop.stop)
            self.loop.run_forever()

    def close(self):
        for task in asyncio.all_tasks(self.loop):
            task.cancel()
        self.turn()
        self.loop.close()

"""Playing at a table in the test's own process, on a clock that the test moves."""

import itertools
import time
import uuid

from accounts.models import User
from common.times import as_datetime
from games.engine.seal import hash_of
from games.tables import seating
from games.tables.models import LoggedMove, Maker, Seat, Server
from games.tables.runner.table_runner import TableRunner
from games.tables.sealing import add_seal_value
from games.tables.store import presence
from games.tables.store.move_log import load_state, store_moves
from games.tables.store.queries import find_table
from tests.tables.serving import run_task

SERVER = uuid.uuid4()
_numbers = itertools.count()


def new_user(*, guest=False):
    name = f"user{next(_numbers)}"
    return User.objects.create_user(name, is_guest=guest, guest_name=name if guest else "")


class Evening:
    """A table with its people. `wait` stands for the sweep and the workers."""

    def __init__(self, clock, people=2, bots=(), secret="02" * 32, game="fox", **settings):
        self.clock = clock
        self.users = [new_user() for _ in range(people)]
        self.host = self.users[0]
        table = seating.create_table(self.host, game, people + len(bots), bots=bots, **settings)
        self.id, self._runner = table.id, None
        table.secret = secret
        table.save()
        for user in self.users[1:]:
            seating.join_table(self.id, user)
        Seat.objects.filter(table=table).update(arrived=True)
        for user in self.users:
            add_seal_value(self.id, user, hash_of(secret), "0")
        self.wait(0)

    @property
    def table(self):
        return find_table(self.id)

    @property
    def runner(self):
        """The table's runner in a worker."""
        if self._runner is None or self._runner.table_id != self.id:
            self._runner = TableRunner(self.id)
        return self._runner

    @property
    def state(self):
        return load_state(self.table)

    @property
    def turn(self):
        return self.state.match.wait().seats[0]

    def log(self):
        return list(LoggedMove.objects.filter(table_id=self.id).order_by("seq"))

    def move(self, seat, kind, **fields):
        state = self.state
        move = state.match.game.parse_move({"seat": seat, "type": kind} | fields)
        assert store_moves([state.validate(move, Maker.PERSON, time.time())])

    def get_ready(self):
        for seat in self.state.match.wait().seats:
            self.move(seat, "ready")

    def present(self, *users, on_pages=()):
        visitors = presence.Visitors([user.pk for user in users], [user.pk for user in on_pages])
        presence.store_visitors(SERVER, {self.id: visitors})

    def wait(self, seconds):
        """Let time pass, and run the table's task at each due time that it has stored."""
        end = time.time() + seconds
        while (due := self.table.due_at) and due.timestamp() <= end and not self.table.ended_at:
            self._go_to(max(due.timestamp() + 1e-5, time.time()))
            run_task(self.runner)
        self._go_to(max(end, time.time()))

    def _go_to(self, moment):
        self.clock.move_to(moment, tick=False)
        Server.objects.update_or_create(id=SERVER, defaults={"seen_at": as_datetime(moment)})

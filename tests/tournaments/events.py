"""Running a tournament in the test's own process, on a clock that the test moves."""

import time
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from common.times import as_datetime
from games.lobby.live.notices import read_notices
from games.matches.finalizing import finalize_match
from games.tables.models import Seat, Server, Status, Table
from games.tables.runner.table_runner import TableRunner
from games.tables.store.changes import edit_table, end_early
from tests.tables.playing import SERVER, new_user
from tests.tables.serving import run_task
from tournaments.api.serializers import TournamentSerializer
from tournaments.creating import create_tournament
from tournaments.entering import join_tournament
from tournaments.models import Tournament
from tournaments.running.changes import find_tournament
from tournaments.running.schedule import advance_due

HOUR = 3600
WEEK = 7 * 24 * HOUR


def new_organiser():
    user = new_user()
    user.is_organiser = True
    user.save()
    return user


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def give_address(user):
    address = f"{user.username}@ravspel.test"
    return EmailAddress.objects.create(user=user, email=address, verified=True).email


def bulletins(user):
    return read_notices([user.pk])[user.pk]["bulletins"]


class Event:
    def __init__(self, clock, players=4, **terms):
        self.clock, self.organiser = clock, new_organiser()
        starts_at = timezone.now() + timedelta(hours=2)
        usual = {"name": "Cup", "game": "fox", "starts_at": starts_at, "break_seconds": 60}
        self.id = create_tournament(self.organiser, **usual | terms).id
        self.users = [new_user() for _ in range(players)]
        for user in self.users:
            join_tournament(self.id, user)

    @property
    def now(self):
        return find_tournament(self.id)

    @property
    def told(self):
        return TournamentSerializer.write(self.now)

    @property
    def tables(self):
        """Those of the latest round."""
        return [Table.objects.get(id=table["id"]) for table in self.told["rounds"][-1]["tables"]]

    @property
    def paired(self):
        return {seat.user for table in self.tables for seat in table.seats.all()}

    @property
    def coming(self):
        """The date of its series that is open for entries."""
        return Tournament.objects.filter(series=self.now.series, status="scheduled").first()

    def patch(self, by=None, **terms):
        return client_of(by or self.organiser).patch(
            f"/api/v1/tournaments/{self.id}/", terms, content_type="application/json"
        )

    def post(self, route, by=None, **body):
        return client_of(by or self.organiser).post(
            f"/api/v1/tournaments/{self.id}/{route}/", body, content_type="application/json"
        )

    def page(self, user=None, name=""):
        return (client_of(user) if user else Client()).get(f"/tournaments/{self.id}/{name}").text

    def entry_of(self, user):
        return self.now.entries.get(user=user)

    def skip(self, seconds):
        """Then the task runs twice, as two servers would have it."""
        self._go_to(time.time() + seconds)
        advance_due()
        advance_due()
        return self

    def start(self):
        return self.skip((self.now.starts_at - timezone.now()).total_seconds())

    def arrive(self, but=()):
        Seat.objects.filter(table__in=self.tables).exclude(user__in=but).update(arrived=True)
        for table in self.tables:
            with edit_table(table.id):
                pass

    def decide(self, absent=()):
        """End the round's matches: the older account wins, and the absent forfeit."""
        self.arrive(but=absent)
        for started in self.tables:
            seats = list(started.seats.all())
            ages = [10**9 if seat.user in absent else seat.user_id or 10**8 for seat in seats]
            result = {
                "reason": "resigned",
                "places": [1 + sum(other < age for other in ages) for age in ages],
                "forfeited": [seat.number for seat in seats if seat.user in absent],
            }
            with edit_table(started.id) as table:
                end_early(table, result)
            finalize_match(table.id)
        return self.skip(0)

    def wait(self, seconds):
        """Let time pass, with the tables' tasks run when they are due, and nobody moving."""
        end = time.time() + seconds
        own = Table.objects.filter(tournament=self.id).order_by("due_at")
        while table := own.filter(due_at__lte=as_datetime(end)).first():
            self._go_to(max(table.due_at.timestamp() + 1e-5, time.time()))
            if table.status == Status.OVER:
                finalize_match(table.id)
                advance_due()
            else:
                run_task(TableRunner(table.id))
        return self.skip(max(0, end - time.time()))

    def _go_to(self, moment):
        self.clock.move_to(moment, tick=False)
        Server.objects.update_or_create(id=SERVER, defaults={"seen_at": as_datetime(moment)})


def shown_form(cup, user=None, path="edit/"):
    """What a browser would send from the edit page, untouched."""
    form = client_of(user or cup.organiser).get(f"/tournaments/{cup.id}/{path}").context["form"]
    values = {field.name: field.value() for field in form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def send_form(cup, typed, user=None, path="edit/"):
    return client_of(user or cup.organiser).post(f"/tournaments/{cup.id}/{path}", typed)

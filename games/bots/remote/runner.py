"""Finding a bot account's tables, and keeping a program at each."""

import threading
from collections.abc import Callable
from contextlib import suppress

from games.bots.remote.site_client import Refused, Site, Unreachable
from games.bots.remote.table_client import Seat
from games.bots.simulation.plan import Command
from games.bots.simulation.programs import Fault, Program, ProgramFailed

_LOOK_SECONDS = 1


class Attendance:
    def __init__(self, site: Site, command: Command, say: Callable[[str], None]) -> None:
        self._site, self._command, self._say = site, command, say
        self._seats: dict[str, threading.Thread] = {}
        self._ended: list[str] = []
        self._failure: Exception | None = None
        self._stop = threading.Event()

    def run(self, *, games: tuple[str, ...], at_once: int, matches: int | None, roam: bool) -> None:
        """Plays where the account sits. With `roam`, it takes new seats in these games too.

        Ends after `matches`, or when it may not roam and has no table left. Raises Refused if the
        token or the account stops counting, and ProgramFailed.
        """
        reachable, pause = True, 0
        # It may be waiting to connect, and must not hold up the exit.
        threading.Thread(target=self._site.stay_online, args=[self._stop], daemon=True).start()
        try:
            while not self._stop.wait(pause):
                pause = _LOOK_SECONDS
                try:
                    self._attend()
                    busy = sum(seat.is_alive() for seat in self._seats.values())
                    left = at_once if matches is None else matches - len(self._ended)
                    if not busy and (left <= 0 or not roam):
                        break
                    if roam and busy < min(at_once, left) and self._take_a_seat(games):
                        pause = 0
                    reachable = True
                except Unreachable as error:
                    if reachable:
                        self._say(f"Cannot reach the site, and will keep trying: {error}")
                    reachable = False
        finally:
            self._stop.set()
            for seat in self._seats.values():
                seat.join()
        if self._failure:
            raise self._failure

    def _attend(self) -> None:
        # Before the call: a table that has ended and is still listed has been reopened.
        over = {table for table in self._ended if not self._seats[table].is_alive()}
        for table in self._site.account()["tables"]:
            if table in over:
                self._ended.remove(table)
                del self._seats[table]
            if table not in self._seats:
                self._seats[table] = threading.Thread(target=self._play, args=[table])
                self._seats[table].start()

    def _take_a_seat(self, games: tuple[str, ...]) -> bool:
        """Invitations come first. With no games named, they are all that it takes."""
        routes = [
            f"invitations/{invitation['id']}/accept/"
            for invitation in self._site.call("GET", "invitations/")["results"]
            if not games or invitation["game"] in games
        ] + [
            f"tables/{table['id']}/join/"
            for game in games
            for table in self._site.call("GET", f"lobby/?game={game}&limit=200")["results"]
            if table["allow_bot_accounts"] and table["id"] not in self._seats
        ]
        for route in routes:
            with suppress(Refused):
                self._site.call("POST", route)
                return True
        return False

    def _play(self, table: str) -> None:
        def say(news: str) -> None:
            self._say(f"{self._site.url}/t/{table}/ {news}")

        say("seated")
        with Program(self._command) as program:
            try:
                if ending := Seat(self._site, table, program, say).play(self._stop):
                    say(ending)
                    self._ended.append(table)
            except Fault as fault:
                self._fail(ProgramFailed(f"at table {table}", fault, program))
            except Exception as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self._stop.set()

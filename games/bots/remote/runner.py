"""Finds a bot account's tables, and runs the program at each in a thread of its own."""

import threading
from collections.abc import Callable
from contextlib import suppress

from games.bots.remote.site_client import SiteClient, SiteRefused, SiteUnreachable
from games.bots.remote.table_client import TableClient
from games.bots.simulation.plan import Command
from games.bots.simulation.programs import PlayerFault, Program, ProgramFailed

_POLL_SECONDS = 1


class ProgramRunner:
    def __init__(self, site: SiteClient, command: Command, log: Callable[[str], None]) -> None:
        self._site, self._command, self._log = site, command, log
        self._threads: dict[str, threading.Thread] = {}
        self._ended: list[str] = []
        self._failure: Exception | None = None
        self._stop = threading.Event()

    def run(
        self, *, games: tuple[str, ...], at_once: int, matches: int | None, find_tables: bool
    ) -> None:
        """Play at the account's tables, and with `find_tables` join new ones of `games` too.

        Returns after `matches` matches, or without `find_tables` when no table is left. Raises
        SiteRefused if the site no longer accepts the token or the account, and ProgramFailed.
        """
        reachable, pause = True, 0
        # A daemon thread, since it may be waiting to connect and must not delay the exit.
        threading.Thread(target=self._site.stay_online, args=[self._stop], daemon=True).start()
        try:
            while not self._stop.wait(pause):
                pause = _POLL_SECONDS
                try:
                    self._start_threads()
                    busy = sum(thread.is_alive() for thread in self._threads.values())
                    left = at_once if matches is None else matches - len(self._ended)
                    if not busy and (left <= 0 or not find_tables):
                        break
                    if find_tables and busy < min(at_once, left) and self._join_a_table(games):
                        pause = 0
                    reachable = True
                except SiteUnreachable as error:
                    if reachable:
                        self._log(f"Cannot reach the site, and will keep trying: {error}")
                    reachable = False
        finally:
            self._stop.set()
            for thread in self._threads.values():
                thread.join()
        if self._failure:
            raise self._failure

    def _start_threads(self) -> None:
        # Find these before the request: if it still lists one, that table has been reopened.
        over = {table for table in self._ended if not self._threads[table].is_alive()}
        for table in self._site.account()["tables"]:
            if table in over:
                self._ended.remove(table)
                del self._threads[table]
            if table not in self._threads:
                self._threads[table] = threading.Thread(target=self._play, args=[table])
                self._threads[table].start()

    def _join_a_table(self, games: tuple[str, ...]) -> bool:
        """Accept an invitation, or else join a public table of `games`. Return whether it did.

        With no games named, it accepts an invitation to any game and joins no public table.
        """
        routes = [
            f"invitations/{invitation['id']}/accept/"
            for invitation in self._site.request("GET", "invitations/")["results"]
            if not games or invitation["game"] in games
        ] + [
            f"tables/{table['id']}/join/"
            for game in games
            for table in self._site.request("GET", f"lobby/?game={game}&limit=200")["results"]
            if table["allow_bot_accounts"] and table["id"] not in self._threads
        ]
        for route in routes:
            with suppress(SiteRefused):
                self._site.request("POST", route)
                return True
        return False

    def _play(self, table: str) -> None:
        def log(message: str) -> None:
            self._log(f"{self._site.url}/t/{table}/ {message}")

        log("seated")
        with Program(self._command) as program:
            try:
                if result := TableClient(self._site, table, program, log).play(self._stop):
                    log(result)
                    self._ended.append(table)
            except PlayerFault as fault:
                self._fail(ProgramFailed(f"at table {table}", fault, program))
            except Exception as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self._stop.set()

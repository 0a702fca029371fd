"""The order of the faults: first one at a time, and then two at once."""

import itertools
import random
import time
from collections import defaultdict
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

from tests.faults.audit import check_stored
from tests.faults.evidence import accepted_by, read_log
from tests.faults.faults import Faults
from tests.live.client import eventually

_FAULTS_PER_BLACKOUT = 100


class Storm:
    def __init__(self, cluster, club, seed):
        self.cluster, self.club = cluster, club
        self.faults = Faults(cluster, club, random.Random(seed))
        self.seconds = defaultdict(list)  # how long each fault lasted, by kind
        self.pairs = []  # the kinds that went on at once
        self._going_on = {}
        self._checked = set()  # the tables that had ended at the last check

    def blow(self, count=None):
        """Strike in rounds of every kind. With no count, one round, of which half comes alone."""
        eventually(lambda: len({table for table, *_ in accepted_by(self.club)}) >= 3, "play")
        coming = self.faults.one_of_each()
        kinds = len(coming)
        count, alone = (count, kinds) if count else (kinds, kinds // 2)
        blackouts = self._plan_blackouts(count)
        with ThreadPoolExecutor(2) as threads:
            for number in range(count):
                # One that began now would be played mostly after the storm.
                self.club.last_tournament = count - number <= kinds
                if fault := blackouts.get(number):
                    self._wait_until_fewer_than(1)
                else:
                    coming = coming or self.faults.one_of_each()
                    fault = self._take_next(coming)
                self.pairs += [frozenset((fault.kind, one.kind)) for one in self._going_on.values()]
                self._going_on[threads.submit(self._strike, fault)] = fault
                self._wait_until_fewer_than(1 if number < alone or number in blackouts else 2)
            self._wait_until_fewer_than(1)

    def _strike(self, fault):
        began = time.monotonic()
        fault.strike()
        self.seconds[fault.kind].append(time.monotonic() - began)

    def _plan_blackouts(self, count):
        """By their numbers, evenly spread. A run that has any has each kind."""
        if count < _FAULTS_PER_BLACKOUT:
            return {}
        kinds = self.faults.blackouts()
        total = max(len(kinds), count // _FAULTS_PER_BLACKOUT)
        numbers = (count * n // (total + 1) for n in range(1, total + 1))
        return dict(zip(numbers, itertools.cycle(kinds)))

    def _take_next(self, coming):
        """The first fault whose part is free. If there is none, the next round begins early."""
        struck = self._struck()
        if all(fault.part in struck for fault in coming):
            coming += self.faults.one_of_each()
        coming.remove(fault := next(one for one in coming if one.part not in struck))
        return fault

    def _struck(self):
        return [fault.part for fault in self._going_on.values()]

    def _wait_until_fewer_than(self, limit):
        while len(self._going_on) >= limit:
            for healed in wait(self._going_on, return_when=FIRST_COMPLETED).done:
                del self._going_on[healed]
                healed.result()
            if not self._going_on:
                time.sleep(0.2)
            self._check()

    def _check(self):
        cluster, struck = self.cluster, self._struck()
        assert not self.club.failures, self.club.failures
        for process in (*cluster.servers, *cluster.workers, cluster.beat):
            assert process in struck or process.running, process.log_text()[-2000:]
        if cluster.postgres not in struck:
            # In this order, since play goes on.
            ended = self.club.ended()
            accepted = [move for move in accepted_by(self.club) if move[0] not in self._checked]
            check_stored(accepted, read_log(cluster, {table for table, *_ in accepted}))
            self._checked = ended

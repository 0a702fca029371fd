"""Plays a plan's matches in worker processes, and returns their outcomes in order."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from games.bots.simulation.match import Outcome, SimulationStopped, play_match
from games.bots.simulation.plan import Command, Plan
from games.bots.simulation.programs import SECONDS_TO_EXIT, Program

# How many matches a fast worker may finish ahead of a slow one. This bounds the memory.
MAX_BUFFERED = 500
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}


def _count_cores() -> int:
    """Return the number of cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass
class _Worker:
    process: BaseProcess
    pipe: Connection
    inbox: deque[Outcome | SimulationStopped] = field(default_factory=deque)

    def receive(self) -> None:
        try:
            self.inbox.append(self.pipe.recv())
        except (EOFError, OSError):
            self.pipe.close()


@contextmanager
def simulate(plan: Plan, cores: int | None = None) -> Iterator[Iterator[Outcome]]:
    """Start the workers, and yield an iterator of the outcomes, which may raise SimulationStopped.

    No process outlives the `with` block.
    """
    count = min(cores or _count_cores(), plan.matches)
    workers: list[_Worker] = []
    try:
        with _signals_blocked():
            for first in range(count):
                workers.append(_start_worker(plan, range(first, plan.matches, count), workers))
        yield _in_order(plan, workers)
        for worker in workers:
            worker.process.join(SECONDS_TO_EXIT * (len(plan.players) + 1))
    finally:
        with _signals_blocked():
            _stop_workers(workers)


def _in_order(plan: Plan, workers: Sequence[_Worker]) -> Iterator[Outcome]:
    for number in range(plan.matches):
        due = workers[number % len(workers)]
        while not due.inbox:
            if due.pipe.closed:
                raise SimulationStopped(
                    f"the process that played match {number + 1} of seed {plan.seed} died"
                )
            open_workers = [w for w in workers if not w.pipe.closed and len(w.inbox) < MAX_BUFFERED]
            ready = wait([worker.pipe for worker in open_workers])
            for worker in open_workers:
                if worker.pipe in ready:
                    worker.receive()
        if isinstance(result := due.inbox.popleft(), SimulationStopped):
            raise result
        yield result


def _start_worker(plan: Plan, numbers: range, earlier: Sequence[_Worker]) -> _Worker:
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    readers = [reader, *(worker.pipe for worker in earlier)]
    process = context.Process(target=_run_worker, args=(plan, numbers, writer, readers))
    process.start()
    writer.close()
    return _Worker(process, reader)


def _run_worker(
    plan: Plan, numbers: range, results: Connection, readers: Sequence[Connection]
) -> None:
    # Start a process group, so that whatever the programs start can be killed with it. A new
    # session would do too, but Linux gives each session its own share of CPU, whatever `nice` says.
    os.setpgid(0, 0)
    # Close the inherited read ends, so that sending fails once the parent is gone.
    for reader in readers:
        reader.close()
    for signum in _STOP_SIGNALS:
        signal.signal(signum, lambda *_: sys.exit())
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    try:
        with ExitStack() as stack:
            programs = {
                seat: stack.enter_context(Program(player))
                for seat, player in enumerate(plan.players)
                if isinstance(player, Command)
            }
            try:
                for number in numbers:
                    results.send(play_match(plan, number, programs))
            except SimulationStopped as stopped:
                results.send(stopped)
    except BrokenPipeError:
        os.killpg(0, signal.SIGKILL)


def _stop_workers(workers: Sequence[_Worker]) -> None:
    for worker in workers:
        worker.process.terminate()
    for worker in workers:
        worker.process.join(SECONDS_TO_EXIT)
        assert worker.process.pid is not None
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.process.pid, signal.SIGKILL)
        worker.process.join()
        worker.pipe.close()


@contextmanager
def _signals_blocked() -> Iterator[None]:
    """Block the stop signals. One that came while workers start or stop would leave some behind."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

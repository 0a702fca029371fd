"""Somebody's own program in a seat: a line of JSON goes in for each state, and one comes back."""

import json
import os
import selectors
import subprocess
import time
from contextlib import suppress
from typing import Self

import msgspec

from games.bots.bot import State
from games.bots.simulation.plan import Command

LONGEST_ANSWER = 65_536
ERRORS_KEPT = 16_384
SECONDS_TO_EXIT = 2.0
SECONDS_TO_DRAIN = 0.2
_CHUNK = 65_536


class Fault(Exception):
    """A player broke the protocol. The message says what it did, with no subject."""


class Program:
    def __init__(self, command: Command) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._errors = b""
        self._errors_cut = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, interruption: type[BaseException] | None, *_: object) -> None:
        if self._process is None:
            return
        with self._process as process:
            try:
                if interruption is None:
                    assert process.stdin
                    process.stdin.close()
                    self._await_exit(process)
            finally:
                process.kill()

    def ask(self, state: State) -> object:
        """The parsed answer to a state. The program is started for the first."""
        self._process = self._process or self._start()
        line = self._exchange(self._process, msgspec.json.encode(state) + b"\n")
        try:
            return json.loads(line.decode())
        except (ValueError, RecursionError):
            raise Fault(f"answered {_excerpt(line)}, which is not JSON") from None

    def last_words(self) -> str:
        """End the program, and give the last of its standard error."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            # Its children may hold the pipe open, so there is no end of the stream to wait for.
            self._await_exit(self._process, SECONDS_TO_DRAIN)
        errors = ("[...]" * self._errors_cut + self._errors.decode(errors="replace")).rstrip()
        return f"Its standard error:\n{errors}" if errors else "Its standard error is empty."

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(self._command.words, 0, stdin=pipe, stdout=pipe, stderr=pipe)
        except OSError as error:
            raise Fault(f"could not be started: {error.strerror}") from None
        os.set_blocking(_pipes(process)[0], False)
        return process

    def _exchange(self, process: subprocess.Popen[bytes], question: bytes) -> bytes:
        """Serves all three pipes at once, so that a full one never holds up another."""
        stdin, stdout, stderr = _pipes(process)
        limit = self._command.answer_seconds
        deadline, answer = time.monotonic() + limit, b""
        with selectors.PollSelector() as pipes:
            pipes.register(stdin, selectors.EVENT_WRITE)
            pipes.register(stdout, selectors.EVENT_READ)
            pipes.register(stderr, selectors.EVENT_READ)
            while question or b"\n" not in answer:
                if (left := deadline - time.monotonic()) <= 0:
                    raise self._silence(process, limit, unread=bool(question))
                for pipe, _ in pipes.select(left):
                    if pipe.fd == stdin:
                        if not (question := self._write(process, question)):
                            pipes.unregister(stdin)
                    elif pipe.fd == stdout:
                        answer = self._read_on(process, answer)
                    elif not self._read_errors(stderr):
                        pipes.unregister(stderr)
        line, _, rest = answer.partition(b"\n")
        if rest:
            raise Fault(f"answered one state with more than one line: {_excerpt(answer)}")
        return line

    def _write(self, process: subprocess.Popen[bytes], question: bytes) -> bytes:
        """Gives back what the pipe had no room for."""
        try:
            return question[os.write(_pipes(process)[0], question) :]
        except BlockingIOError:
            return question
        except BrokenPipeError:
            raise self._departure(process, "input") from None

    def _read_on(self, process: subprocess.Popen[bytes], answer: bytes) -> bytes:
        if not (more := os.read(_pipes(process)[1], _CHUNK)):
            raise self._departure(process, "output")
        if len(answer := answer + more) > LONGEST_ANSWER:
            raise Fault(f"answered with more than {LONGEST_ANSWER} bytes: {_excerpt(answer)}")
        return answer

    def _read_errors(self, stderr: int) -> bool:
        """False at the end of the stream."""
        errors = self._errors + (more := os.read(stderr, _CHUNK))
        self._errors_cut |= len(errors) > ERRORS_KEPT
        self._errors = errors[-ERRORS_KEPT:]
        return bool(more)

    def _await_exit(self, process: subprocess.Popen[bytes], limit: float = SECONDS_TO_EXIT) -> None:
        stderr, deadline = _pipes(process)[2], time.monotonic() + limit
        with selectors.PollSelector() as pipes:
            pipes.register(stderr, selectors.EVENT_READ)
            while (left := deadline - time.monotonic()) > 0:
                if not (pipes.select(left) and self._read_errors(stderr)):
                    break
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))

    def _silence(self, process: subprocess.Popen[bytes], limit: float, *, unread: bool) -> Fault:
        if process.poll() is not None:
            return self._departure(process, "output")
        if unread:
            return Fault(f"did not read its input within the time limit of {limit:g} s")
        return Fault(
            f"gave no answer within the time limit of {limit:g} s; "
            "each state needs one line, flushed"
        )

    def _departure(self, process: subprocess.Popen[bytes], stream: str) -> Fault:
        self._await_exit(process)
        if (status := process.poll()) is None:
            return Fault(f"closed its standard {stream}")
        return Fault(
            f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        )


class ProgramFailed(Exception):
    """The message says where it happened, the fault and the program's standard error."""

    def __init__(self, where: str, fault: Fault, program: Program) -> None:
        super().__init__(f"the program {where} {fault}\n{program.last_words()}")


def _pipes(process: subprocess.Popen[bytes]) -> list[int]:
    """Standard input, output and error; -1 for one that has been closed."""
    streams = (process.stdin, process.stdout, process.stderr)
    return [stream.fileno() if stream and not stream.closed else -1 for stream in streams]


def _excerpt(output: bytes) -> str:
    return repr(output[:200].decode(errors="replace")) + "..." * (len(output) > 200)

"""Runs a `run:` program as a subprocess: one line of JSON in for each state, and one line out."""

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

MAX_ANSWER_BYTES = 65_536
MAX_STDERR_BYTES = 16_384
SECONDS_TO_EXIT = 2.0
SECONDS_TO_DRAIN = 0.2
_CHUNK = 65_536


class PlayerFault(Exception):
    """A player broke the protocol. The message completes the sentence "The program ..."."""


class Program:
    def __init__(self, command: Command) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._stderr = b""
        self._stderr_cut = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, exception: type[BaseException] | None, *_: object) -> None:
        if self._process is None:
            return
        with self._process as process:
            try:
                if exception is None:
                    assert process.stdin
                    process.stdin.close()
                    self._await_exit(process)
            finally:
                process.kill()

    def ask(self, state: State) -> object:
        """Send a state and return the parsed answer. The first call starts the program."""
        self._process = self._process or self._start()
        line = self._exchange(self._process, msgspec.json.encode(state) + b"\n")
        try:
            return json.loads(line.decode())
        except (ValueError, RecursionError):
            raise PlayerFault(f"answered {_excerpt(line)}, which is not JSON") from None

    def stop_and_report(self) -> str:
        """Kill the program, and return the end of its standard error for an error message."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            # Its children may hold the pipe open, so there is no end of the stream to wait for.
            self._await_exit(self._process, SECONDS_TO_DRAIN)
        errors = ("[...]" * self._stderr_cut + self._stderr.decode(errors="replace")).rstrip()
        return f"Its standard error:\n{errors}" if errors else "Its standard error is empty."

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(self._command.words, 0, stdin=pipe, stdout=pipe, stderr=pipe)
        except OSError as error:
            raise PlayerFault(f"could not be started: {error.strerror}") from None
        os.set_blocking(_pipes(process)[0], False)
        return process

    def _exchange(self, process: subprocess.Popen[bytes], unsent: bytes) -> bytes:
        """Write one line and read one back, within the time limit.

        All three pipes are served at once, so that a full one never blocks another.
        """
        stdin, stdout, stderr = _pipes(process)
        limit = self._command.answer_seconds
        deadline, answer = time.monotonic() + limit, b""
        with selectors.PollSelector() as pipes:
            pipes.register(stdin, selectors.EVENT_WRITE)
            pipes.register(stdout, selectors.EVENT_READ)
            pipes.register(stderr, selectors.EVENT_READ)
            while unsent or b"\n" not in answer:
                if (left := deadline - time.monotonic()) <= 0:
                    raise self._timeout_fault(process, limit, unread=bool(unsent))
                for pipe, _ in pipes.select(left):
                    if pipe.fd == stdin:
                        if not (unsent := self._write_stdin(process, unsent)):
                            pipes.unregister(stdin)
                    elif pipe.fd == stdout:
                        answer = self._read_stdout(process, answer)
                    elif not self._read_stderr(stderr):
                        pipes.unregister(stderr)
        line, _, rest = answer.partition(b"\n")
        if rest:
            raise PlayerFault(f"answered one state with more than one line: {_excerpt(answer)}")
        return line

    def _write_stdin(self, process: subprocess.Popen[bytes], unsent: bytes) -> bytes:
        """Write as much as the pipe has room for, and return the rest."""
        try:
            return unsent[os.write(_pipes(process)[0], unsent) :]
        except BlockingIOError:
            return unsent
        except BrokenPipeError:
            raise self._exit_fault(process, "input") from None

    def _read_stdout(self, process: subprocess.Popen[bytes], answer: bytes) -> bytes:
        if not (more := os.read(_pipes(process)[1], _CHUNK)):
            raise self._exit_fault(process, "output")
        if len(answer := answer + more) > MAX_ANSWER_BYTES:
            raise PlayerFault(
                f"answered with more than {MAX_ANSWER_BYTES} bytes: {_excerpt(answer)}"
            )
        return answer

    def _read_stderr(self, stderr: int) -> bool:
        """Read some standard error and keep its end. Return False at the end of the stream."""
        errors = self._stderr + (more := os.read(stderr, _CHUNK))
        self._stderr_cut |= len(errors) > MAX_STDERR_BYTES
        self._stderr = errors[-MAX_STDERR_BYTES:]
        return bool(more)

    def _await_exit(self, process: subprocess.Popen[bytes], limit: float = SECONDS_TO_EXIT) -> None:
        stderr, deadline = _pipes(process)[2], time.monotonic() + limit
        with selectors.PollSelector() as pipes:
            pipes.register(stderr, selectors.EVENT_READ)
            while (left := deadline - time.monotonic()) > 0:
                if not (pipes.select(left) and self._read_stderr(stderr)):
                    break
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))

    def _timeout_fault(
        self, process: subprocess.Popen[bytes], limit: float, *, unread: bool
    ) -> PlayerFault:
        if process.poll() is not None:
            return self._exit_fault(process, "output")
        if unread:
            return PlayerFault(f"did not read its input within the time limit of {limit:g} s")
        return PlayerFault(
            f"gave no answer within the time limit of {limit:g} s; "
            "each state needs one line, flushed"
        )

    def _exit_fault(self, process: subprocess.Popen[bytes], stream: str) -> PlayerFault:
        self._await_exit(process)
        if (status := process.poll()) is None:
            return PlayerFault(f"closed its standard {stream}")
        return PlayerFault(
            f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        )


class ProgramFailed(Exception):
    """A program failed under `ravspel connect`. The message says where, how, and its stderr."""

    def __init__(self, where: str, fault: PlayerFault, program: Program) -> None:
        super().__init__(f"the program {where} {fault}\n{program.stop_and_report()}")


def _pipes(process: subprocess.Popen[bytes]) -> list[int]:
    """Return the file descriptors of standard input, output and error; -1 for a closed one."""
    streams = (process.stdin, process.stdout, process.stderr)
    return [stream.fileno() if stream and not stream.closed else -1 for stream in streams]


def _excerpt(output: bytes) -> str:
    return repr(output[:200].decode(errors="replace")) + "..." * (len(output) > 200)

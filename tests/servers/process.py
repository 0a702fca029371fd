"""A server process that a test can start, kill and start again."""

import contextlib
import os
import signal
import subprocess
import time

START_SECONDS = 120
STOP_SECONDS = 20


class ServerError(RuntimeError):
    """A server or a command failed. The message ends with what it printed."""


def run(command, *, env, **options):
    """Run a command to its end, and return its standard output."""
    done = subprocess.run(
        [str(word) for word in command],
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=START_SECONDS,
        **options,
    )
    if done.returncode:
        raise ServerError(
            f"{' '.join(done.args)} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
        )
    return done.stdout


class Process:
    """Runs from `start` to `stop` or `kill`, or for the length of a `with` block."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, *, env, log, **options):
        self.command = [str(word) for word in command]
        self.env = env
        self.log = log
        self._options = {"cwd": log.parent} | options
        self._child = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    @property
    def running(self):
        return self._child is not None and self._child.poll() is None

    @property
    def pid(self):
        return self._child.pid

    def is_ready(self):
        return True

    def start(self):
        self.launch()
        self.wait_until_ready()

    def launch(self):
        """Start it without waiting, so that several can come up side by side."""
        if self.running:
            return
        with self.log.open("ab") as log:
            # A process group of its own, so that its children end with it.
            self._child = subprocess.Popen(
                self.command,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **self._options,
            )

    def wait_until_ready(self):
        deadline = time.monotonic() + START_SECONDS
        try:
            while not self.is_ready():
                if not self.running:
                    raise self._error(f"exited with {self._child.returncode}")
                if time.monotonic() > deadline:
                    raise self._error(f"was not ready in {START_SECONDS} s")
                time.sleep(0.05)
        except BaseException:
            self.kill()
            raise

    def send(self, how):
        self._child.send_signal(how)

    def stop(self, how=None):
        """Ask it to stop, kill it if it will not, and return its exit status."""
        try:
            if self.running:
                self._child.send_signal(how or self.stop_signal)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._child.wait(STOP_SECONDS)
        finally:
            status = self.kill()
        return status

    def kill(self):
        """End it and its children as `kill -9` does."""
        child, self._child = self._child, None
        if child is None:
            return None
        # macOS answers "not permitted" for a group that holds only dead processes.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        return child.wait()

    def log_text(self):
        """All that it has printed, over all its starts."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    def _error(self, what):
        return ServerError(f"{' '.join(self.command)} {what}:\n{self.log_text()[-4000:]}")

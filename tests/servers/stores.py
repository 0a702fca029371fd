"""PostgreSQL and Redis, each in a scratch folder and on a port of its own."""

import contextlib
import os
import pwd
import secrets
import shutil
import signal
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.servers.environment import child_environment
from tests.servers.ports import HOST, free_port
from tests.servers.process import Process, ServerError, run
from tests.servers.programs import postgres_folder, redis_program


class Redis(Process):
    def __init__(self, folder):
        program = redis_program()
        if program is None:
            raise ServerError("Redis is not installed. bin/test installs it.")
        self.port = free_port()
        self.url = f"redis://{HOST}:{self.port}"
        super().__init__(
            [program, "--bind", HOST, "--port", self.port, "--save", "", "--dir", folder],
            env=child_environment(),
            log=folder / "redis.log",
        )

    def is_ready(self):
        try:
            with redis.Redis(HOST, self.port, retry=None) as client:
                return client.ping()
        except redis.RedisError:
            return False


class Postgres(Process):
    # SIGTERM would wait for every client to leave.
    stop_signal = signal.SIGINT

    def __init__(self, folder):
        programs = postgres_folder()
        if programs is None:
            raise ServerError("PostgreSQL is not installed. bin/test installs it.")
        env = child_environment(LC_ALL="C")
        owner = _owner()
        self.folder, is_new = folder, not (folder / "data").exists()
        if is_new:
            (folder / "password").write_text(secrets.token_hex(16))
        password = (folder / "password").read_text()
        if owner:
            for path in (folder, *folder.rglob("*")):
                os.chown(path, owner["user"], owner["group"])
        initdb = [programs / "initdb", "--pgdata=data", "--username=ravspel", "--pwfile=password"]
        initdb += ["--auth=scram-sha-256", "--encoding=UTF8", "--no-locale", "--no-sync"]
        if is_new:
            run(initdb, env=env, cwd=folder, **owner)
        self.port = free_port()
        self.url = f"postgres://ravspel:{password}@{HOST}:{self.port}/postgres"
        super().__init__(
            [programs / "postgres", "-D", "data", "-h", HOST, "-p", self.port, "-k", ""],
            env=env,
            log=folder / "postgres.log",
            **owner,
        )

    def is_ready(self):
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


@contextlib.contextmanager
def scratch_postgres(original=None):
    """An empty PostgreSQL, or one that begins as a copy of a stopped one's folder."""
    # Not under pytest's folder, which no other user may enter.
    with tempfile.TemporaryDirectory(prefix="ravspel-postgres-") as folder:
        if original:
            shutil.copytree(original, folder, dirs_exist_ok=True)
        with Postgres(Path(folder)) as postgres:
            yield postgres


def _owner():
    """Options for `subprocess` that run PostgreSQL as another user, since it refuses root."""
    if os.geteuid() != 0:
        return {}
    account = pwd.getpwnam("nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}

"""The site as its operators run it: one embedded process, or a cluster."""

import contextlib
import http.client
import shutil
import sys
import tempfile
from pathlib import Path

from games.engine import GAMES
from tests.servers.environment import child_environment
from tests.servers.ports import HOST, free_port
from tests.servers.prepared import prepared
from tests.servers.process import Process, run
from tests.servers.stores import Redis, scratch_postgres

RAVSPEL = Path(sys.executable).parent / "ravspel"
DATABASE = "ravspel.sqlite3"
SETTINGS = {"RAVSPEL_TIME_SCALE": "0.1", "RAVSPEL_ALLOWED_HOSTS": "ravspel.test"}


class Site(Process):
    """`ravspel serve` or `ravspel web`. It keeps its port and its data over a restart."""

    def __init__(self, arguments, *, env, log, program=RAVSPEL):
        self.program = program
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.ws_url = f"ws://{HOST}:{self.port}"
        self.data = Path(env["RAVSPEL_DATA"])
        super().__init__([program, *arguments, "--port", self.port], env=env, log=log)

    def is_ready(self):
        with contextlib.closing(http.client.HTTPConnection(HOST, self.port, timeout=5)) as client:
            try:
                client.request("GET", "/healthz")
                return client.getresponse().status == 200
            except (OSError, http.client.HTTPException):
                return False

    def manage(self, *arguments):
        return run([self.program, "manage", *arguments], env=self.env, cwd=self.log.parent)

    def token(self, name):
        """An API token of the account `name`, which is made if need be."""
        return self.manage("create_token", name, "--create").splitlines()[-1]


def embedded_site(folder, *, program=RAVSPEL, **settings):
    """A site that has not been started. `settings` are environment variables."""
    data = folder / "data"
    env = child_environment(**SETTINGS | {"RAVSPEL_DATA": data} | settings)
    return Site(["serve", "--data", data], env=env, log=folder / "serve.log", program=program)


def copy_empty_data(folder):
    """Give `folder` a migrated database and the static files, which are most of a first start."""
    original = prepared("empty", _migrate_and_collect)
    (data := folder / "data").mkdir(exist_ok=True)
    shutil.copy(original / DATABASE, data)
    shutil.copytree(original / "data/static", data / "static", dirs_exist_ok=True)
    return folder


def _migrate_and_collect(folder):
    site = embedded_site(folder)
    site.manage("migrate")
    # Set aside before the start, so that no copy has a server's traces.
    shutil.copy(site.data / DATABASE, folder)
    site.start()
    site.stop()


def demo_site(folder):
    """A site, not yet started, in a `site_folder`. `ravspel demo` has played each game once."""
    site = embedded_site(folder)
    shutil.copy(prepared("demo", _play_demo) / "data" / DATABASE, site.data)
    return site


def _play_demo(folder):
    env = embedded_site(copy_empty_data(folder)).env
    run([RAVSPEL, "demo", "--matches", str(len(GAMES))], env=env, cwd=folder)


class CeleryProcess(Process):
    """A worker or beat. Until it has greeted, it gives up if the database is away."""

    def launch(self):
        if not self.running:
            self._printed_before = len(self.log_text()) if self.log.exists() else 0
        super().launch()

    def is_ready(self):
        return "Rävspel's " in self.log_text()[self._printed_before :]


class Cluster:
    """Two web servers, a worker and beat, which share a PostgreSQL and a Redis."""

    def __init__(self, folder, postgres, redis, **settings):
        self.postgres = postgres
        self.redis = redis
        self.env = env = child_environment(
            **SETTINGS | settings,
            RAVSPEL_DATA=folder / "data",
            DATABASE_URL=postgres.url,
            REDIS_URL=redis.url,
        )
        self.servers = [Site(["web"], env=env, log=folder / f"web-{n}.log") for n in (1, 2)]
        self.worker = CeleryProcess([RAVSPEL, "worker"], env=env, log=folder / "worker.log")
        self.beat = CeleryProcess([RAVSPEL, "beat"], env=env, log=folder / "beat.log")

    def manage(self, *arguments):
        return self.servers[0].manage(*arguments)

    def token(self, name):
        return self.servers[0].token(name)


@contextlib.contextmanager
def running_cluster(folder, **settings):
    with contextlib.ExitStack() as stack:
        postgres = stack.enter_context(scratch_postgres(prepared("postgres", _migrate_postgres)))
        cluster = Cluster(folder, postgres, stack.enter_context(Redis(folder)), **settings)
        processes = [cluster.worker, cluster.beat, *cluster.servers]
        for process in processes:
            stack.callback(process.kill)
            process.launch()
        for process in processes:
            process.wait_until_ready()
        yield cluster


def _migrate_postgres(folder):
    with scratch_postgres() as postgres, tempfile.TemporaryDirectory() as scratch:
        embedded_site(Path(scratch), DATABASE_URL=postgres.url).manage("migrate")
        postgres.stop()
        shutil.copytree(postgres.folder, folder, dirs_exist_ok=True)

"""A site's data, wherever it is stored, and the data that is kept from earlier versions."""

import gzip
import json
import shutil
import sys
from pathlib import Path

from tests.servers.process import run
from tests.servers.sites import RAVSPEL

KEPT = sorted((Path(__file__).parent / "kept").iterdir())


def unpack(kept, site):
    """Give a site that has not been started a kept data folder."""
    site.data.mkdir()
    database = gzip.decompress((kept / "ravspel.sqlite3.gz").read_bytes())
    (site.data / "ravspel.sqlite3").write_bytes(database)
    shutil.copy(kept / "secret_key", site.data)
    return site


def command(site, *arguments, **settings):
    return run([RAVSPEL, *arguments], env=site.env | settings)


def read(site):
    program = [sys.executable, "-m", "tests.stack.reading"]
    return json.loads(run(program, env=site.env, cwd=Path(__file__).parents[2]))

"""`python -m tests.stack.keeping FOLDER` keeps the stopped embedded site of RAVSPEL_DATA."""

import gzip
import json
import shutil
import sys
from pathlib import Path

from config.env.startup import set_up_django
from tests.stack.reading import meaning


def keep(folder):
    from django.conf import settings

    from config.backups.writing import write_backup
    from games.engine.records import read_record

    folder.mkdir()
    database = (settings.DATA_FOLDER / "ravspel.sqlite3").read_bytes()
    (folder / "ravspel.sqlite3.gz").write_bytes(gzip.compress(database))
    shutil.copy(settings.DATA_FOLDER / "secret_key", folder)
    with (folder / "backup.gz").open("wb") as backup:
        write_backup(backup)
    now = meaning()
    ends = {match: read_record(record).replay() for match, record in now["records"].items()}
    expected = json.dumps({"meaning": now, "ends": ends})
    (folder / "expected.json.gz").write_bytes(gzip.compress(expected.encode()))


if __name__ == "__main__":
    set_up_django()
    keep(Path(sys.argv[1]))

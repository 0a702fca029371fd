"""Fills a stopped embedded site with many finished matches, by copying those that it has."""

import contextlib
import sqlite3

# Each table of the database, and its column with the match's id.
_TABLES = {"tables_table": "id", "matches_finishedmatch": "table_id", "matches_player": "match_id"}


def copy_matches(site, total):
    """Copy the finished matches in turn, until there are `total`."""
    with contextlib.closing(sqlite3.connect(site.data / "ravspel.sqlite3")) as database, database:
        originals = [
            row[0] for row in database.execute("SELECT table_id FROM matches_finishedmatch")
        ]
        copies = [
            (f"copy{number:04}", originals[number % len(originals)])
            for number in range(total - len(originals))
        ]
        for table, key in _TABLES.items():
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            others = ", ".join(f'"{name}"' for name in columns if name not in ("id", key))
            database.executemany(
                f"INSERT INTO {table} ({key}, {others}) "
                f"SELECT ?, {others} FROM {table} WHERE {key} = ?",
                copies,
            )
        # The ledger is not copied.
        database.execute("UPDATE matches_finishedmatch SET rated = 0 WHERE table_id LIKE 'copy%'")

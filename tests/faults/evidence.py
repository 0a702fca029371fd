"""What the players were told and what the site holds, as plain data."""

from collections import Counter
from dataclasses import dataclass

import psycopg

from tests.live.client import eventually


@dataclass(frozen=True)
class Evidence:
    accepted: list  # table, seq and move
    heard: dict  # by name and table: the messages of each connection
    watched: dict  # the same for the spectators
    log: dict  # by table and seq: the move and its maker
    records: dict  # of every table that started
    rated: set
    ledger: Counter  # rating changes by table
    rebuilt: str  # what working out the ratings again printed
    counted: int  # the matches in the site's statistics
    tournaments: list
    printed: str  # all that the site's processes wrote
    secrets: list


def accepted_by(club):
    return [
        (table, seq, move)
        for player in club.players
        for table, moves in player.accepted.copy().items()
        for seq, move in moves.copy().values()
    ]


def read_log(cluster, tables):
    query = "table_id, seq, move, maker FROM tables_loggedmove WHERE table_id = ANY(%s)"
    rows = _select(cluster, query, list(tables))
    return {(table, seq): (move, maker) for table, seq, move, maker in rows}


def gather(cluster, club):
    """For a club that has closed."""
    started = dict(_select(cluster, "id, secret FROM tables_table WHERE started_at IS NOT NULL"))
    records = {table: _record(club.organiser, table) for table in started}
    parts = [*cluster.servers, *cluster.workers, cluster.beat]
    return Evidence(
        accepted=accepted_by(club),
        heard=_heard_by(club.players),
        watched=_heard_by(club.spectators),
        log=read_log(cluster, started),
        records=records,
        rated={table for (table,) in _select(cluster, "id FROM tables_table WHERE rated")},
        ledger=Counter(one for (one,) in _select(cluster, "match_id FROM ratings_ratingchange")),
        rebuilt=cluster.manage("rebuild_ratings").strip(),
        counted=_select(cluster, "sum(matches) FROM matches_daycount")[0][0],
        tournaments=club.tournaments,
        printed="".join(part.log_text() for part in parts),
        secrets=[
            *started.values(),
            *(player.headers["Authorization"].split()[-1] for player in club.players),
            (cluster.servers[0].data / "secret_key").read_text(),
            psycopg.conninfo.conninfo_to_dict(cluster.postgres.url)["password"],
        ],
    )


def _heard_by(clients):
    return {(one.name, table): told for one in clients for table, told in one.heard.items()}


def _select(cluster, query, *values):
    with psycopg.connect(cluster.postgres.url) as database:
        return database.execute(f"SELECT {query}", values).fetchall()


def _record(reader, table):
    def finalized():
        answer = reader.call("GET", f"matches/{table}/record/")
        return answer.is_success and answer.json()

    return eventually(finalized, f"the record of {table}")

"""What must hold after any storm."""

from collections import Counter

import psycopg

from games.engine.records import read_record
from tests.live.client import eventually


def check_stored(cluster, club):
    """This holds at any moment, also in the middle of a storm."""
    answered = _accepted(club)
    with psycopg.connect(cluster.postgres.url) as database:
        stored = database.execute("SELECT table_id, seq, move FROM tables_loggedmove")
        moves = {(table, seq): move for table, seq, move in stored}
    for table, seq, move in answered:
        assert moves.get((table, seq)) == move, f"an accepted move is not stored: {seq} at {table}"


def audit(cluster, club):
    """Returns how many matches and accepted moves it checked."""
    tables = {table for player in club.players for table in player.heard}
    records = {table: _record(club.organiser, table) for table in tables}
    with psycopg.connect(cluster.postgres.url) as database:
        query = "SELECT table_id, seq, maker FROM tables_loggedmove"
        makers = {(table, seq): maker for table, seq, maker in database.execute(query)}
        ledger = Counter(
            row for (row,) in database.execute("SELECT match_id FROM ratings_ratingchange")
        )
        query = "SELECT table_id, rated FROM matches_finishedmatch"
        rated = dict(database.execute(query).fetchall())

    accepted = _check_moves(club, records, makers)
    _check_views(club, records)
    assert "clock" not in makers.values(), "somebody ran out of time"
    for table, record in records.items():
        assert "result" not in record, f"{table} did not end by its rules: {record['result']}"
        assert read_record(record).replay()["finished"]
        assert ledger[table] == (record["seats"] if rated[table] else 0), (
            f"{table} is rated wrongly"
        )
    assert any(rated.values())
    assert cluster.manage("rebuild_ratings").strip().endswith("Changed: 0.")
    assert {(told["status"], len(told["rounds"])) for told in club.tournaments} == {("finished", 2)}
    return len(records), accepted


def _record(reader, table):
    def finalized():
        answer = reader.call("GET", f"matches/{table}/record/")
        return answer.is_success and answer.json()

    return eventually(finalized, f"the record of {table}")


def _accepted(club):
    return [
        (table, seq, move)
        for player in club.players
        for table, moves in player.accepted.copy().items()
        for seq, move in moves.copy().values()
    ]


def _check_moves(club, records, makers):
    answered = _accepted(club)
    for table, seq, move in answered:
        stored = records[table]["moves"][seq - 1 : seq]
        assert stored == [move], f"an accepted move is lost: {seq} at {table}"
    made = sorted(place for place, maker in makers.items() if maker == "person")
    assert sorted((table, seq) for table, seq, _ in answered) == made, "a move is not there once"
    return len(answered)


def _check_views(club, records):
    for player in club.players:
        for table, connections in player.heard.items():
            positions = list(read_record(records[table]).positions())
            seat, newest = records[table]["players"].index(player.name), 0
            for states in filter(None, connections):
                seqs = [state["seq"] for state in states]
                assert seqs == list(range(seqs[0], seqs[-1] + 1)), f"a gap at {table}: {seqs}"
                assert seqs[0] >= newest, f"{table} went back from {newest} to {seqs[0]}"
                newest = seqs[-1]
                for state in states:
                    assert state["view"] == positions[state["seq"]].view(seat)

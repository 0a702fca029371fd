"""What must hold after any storm."""

import json

from games.engine.records import read_record
from tests.faults.players import states_in

# What the table adds to the engine's state. None of it comes from the cards.
_FROM_THE_TABLE = {"by", "deadline", "clock_seconds"}


def check_stored(accepted, log):
    """This holds at any moment, also in the middle of a storm."""
    for table, seq, move in accepted:
        stored = log.get((table, seq))
        assert stored == (move, "person"), f"an accepted move is not stored: {seq} at {table}"


def check_moves(evidence):
    assert evidence.accepted, "nobody moved"
    for table, seq, move in evidence.accepted:
        recorded = evidence.records[table]["moves"][seq - 1 : seq]
        assert recorded == [move], f"an accepted move is lost: {seq} at {table}"
    made = sorted(place for place, (_, maker) in evidence.log.items() if maker == "person")
    answered = sorted((table, seq) for table, seq, _ in evidence.accepted)
    assert answered == made, "a move is not there once"


def check_views(evidence):
    for (name, table), connections in evidence.heard.items():
        record = evidence.records[table]
        _check_told(name, table, record, record["players"].index(name), connections, since=None)


def check_spectators(evidence):
    """They are shown what lies open and no more, and every move from the first."""
    assert evidence.watched, "nobody watched"
    for (name, table), connections in evidence.watched.items():
        _check_told(name, table, evidence.records[table], None, connections, since=0)


def _check_told(name, table, record, seat, connections, since):
    positions, newest = list(read_record(record).positions()), since
    for states in filter(None, map(states_in, connections)):
        seqs = [state["seq"] for state in states]
        assert seqs == list(range(seqs[0], seqs[-1] + 1)), f"a gap at {table}: {seqs}"
        assert seqs[0] >= (newest or 0), f"{table} went back from {newest} to {seqs[0]}"
        for state in states:
            due = positions[state["seq"]].state(seat)
            if state is states[0] and newest is not None:
                due |= _missed(record, positions, newest, state["seq"])
            assert _of_the_cards(state) == _of_the_cards(due), (
                f"{name} was not shown their own view of {state['seq']} at {table}"
            )
        newest = seqs[-1]
    assert newest == len(record["moves"]), f"{name} did not see the end of {table}"


def _missed(record, positions, since, seq):
    moves = record["moves"][:seq]
    dealt = max((n for n, move in enumerate(moves, 1) if move["type"] == "deal"), default=0)
    events = [
        positions[one].view(None)["events"] if one >= dealt else []
        for one in range(since + 1, seq + 1)
    ]
    return {"missed": moves[since:], "missed_events": events}


def _of_the_cards(state):
    return {key: value for key, value in state.items() if key not in _FROM_THE_TABLE}


def check_clocks(evidence):
    late = [place for place, (_, maker) in evidence.log.items() if maker == "clock"]
    assert not late, f"somebody ran out of time: {late}"
    for (_, table), connections in evidence.heard.items():
        for told in (one for heard in connections for one in heard if one["type"] == "table"):
            assert not any(seat["stand_in"] for seat in told["seats"]), f"a bot sat in at {table}"
            assert not told["last_deal"], f"{table} was hurried by its time cap"


def check_endings(evidence):
    for table, record in evidence.records.items():
        assert "result" not in record, f"{table} did not end by its rules: {record['result']}"
        assert read_record(record).replay()["finished"], f"{table} was finalized before its end"
    assert evidence.counted == len(evidence.records), "a match is not counted once"
    rounds = {(told["status"], len(told["rounds"])) for told in evidence.tournaments}
    assert rounds == {("finished", 2)}, "a tournament was not played through"


def check_ratings(evidence):
    assert evidence.rated & evidence.records.keys(), "no match was rated"
    for table, record in evidence.records.items():
        changes = record["seats"] if table in evidence.rated else 0
        assert evidence.ledger[table] == changes, f"{table} is not rated once"
    assert evidence.rebuilt.endswith("Changed: 0."), "the ratings do not follow from the matches"


def check_secrets(evidence):
    for connections in (*evidence.heard.values(), *evidence.watched.values()):
        told = json.dumps(connections)
        assert not any(secret in told for secret in evidence.secrets), "a socket was sent a secret"
    assert not any(secret in evidence.printed for secret in evidence.secrets), "a log has a secret"


def check_errors(evidence):
    """Such work is done again later, so nothing else would show that it failed."""
    for sign in ("put off after an error", "unregistered task", "bot in seat"):
        assert sign not in evidence.printed, f"a process logged: {sign}"


CHECKS = (
    check_moves,
    check_views,
    check_spectators,
    check_clocks,
    check_endings,
    check_ratings,
    check_secrets,
    check_errors,
)

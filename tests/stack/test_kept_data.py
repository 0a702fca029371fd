"""Data that earlier versions wrote must open in this one. Never write those files again."""

import gzip
import json

import pytest

from games.engine.records import read_record
from tests.servers.sites import embedded_site
from tests.stack.places import KEPT, command, read, unpack

pytestmark = pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept.name)


def expected(kept):
    return json.loads(gzip.decompress((kept / "expected.json.gz").read_bytes()))


def within(now, then):
    """`now`, less the keys that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


def test_a_kept_database_opens_with_the_same_people_cards_and_records(kept, tmp_path):
    site, then = unpack(kept, embedded_site(tmp_path)), expected(kept)["meaning"]
    assert within(read(site)["meaning"], then) == then


def test_a_kept_backup_restores_to_the_same(kept, tmp_path):
    site, then = embedded_site(tmp_path), expected(kept)["meaning"]
    command(site, "restore", kept / "backup.gz")
    assert within(read(site)["meaning"], then) == then


def test_kept_records_replay_to_the_same_end_and_their_seals_hold(kept):
    then = expected(kept)
    records = then["meaning"]["records"]
    for match, end in then["ends"].items():
        record = read_record(records[match])
        assert within(json.loads(json.dumps(record.replay())), end) == end
        assert record.seal_fault() is None

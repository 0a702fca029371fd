"""A backup holds one moment of a running site, and restores to either kind of database."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps

from config.backups.file_format import is_excluded
from config.backups.restarting import exclusive_access
from config.backups.restore_lock import open_restore_lock
from config.env.data_folder import StartupError
from games.engine.records import read_record
from tests.live.client import play_on
from tests.live.conftest import accounts_of
from tests.servers.process import ServerError
from tests.servers.sites import embedded_site
from tests.stack.places import KEPT, command, read, unpack


def back_up_in_mid_match(site, sockets, file):
    """Write a backup while moves are being made, and return the table's seq from before it."""
    before = sockets[0].latest("state")["seq"]
    with ThreadPoolExecutor(1) as thread:
        backup = thread.submit(command, site, "backup", file)
        while not (backup.done() or any(file.parent.glob(".ravspel-*"))):
            time.sleep(0.01)
        for seq in range(before, before + 25):
            socket = next(one for one in sockets if one.state(seq)["legal"])
            move = dict(next(one for one in socket.state(seq)["legal"] if one["type"] != "fox"))
            assert socket.move(move.pop("type"), **move)["seq"] == seq + 1
            time.sleep(0.02)
        backup.result()
    assert file.stat().st_mode & 0o077 == 0
    return before


def play_in_a_club(leader):
    """Make a club with a result, and return the route of its table."""
    club = leader.post("clubs/", name="Rävarna").json()
    path = f"clubs/{club['id']}"
    members = [club["member"], leader.post(f"{path}/members/", name="Farmor").json()["member"]]
    played = {"game": "svalta_rav", "options": {"max_rounds": 1}, "members": members}
    leader.post(f"{path}/results/", key="1", rounds=[{"cards_left": [4, 0]}], **played)
    return f"{path}/standings/"


def restored(site, *arguments):
    command(site, "restore", *arguments)
    return read(site)


def log_of(data, table):
    return [move for move in data["rows"]["tables.loggedmove"] if move["table_id"] == table]


def assert_an_earlier_moment(copy, original, table, at_least):
    [row] = (one for one in copy["rows"]["tables.table"] if one["id"] == table)
    assert row["seq"] >= at_least
    assert log_of(copy, table) == log_of(original, table)[: row["seq"]]
    for part in ("names", "second_factors"):
        assert copy["meaning"][part] == original["meaning"][part] != []


def test_a_site_moves_to_postgresql_in_mid_match_and_is_backed_up_on_both(
    tmp_path_factory, tmp_path, new_stores
):
    home, spare = (embedded_site(tmp_path_factory.mktemp("site")) for _ in range(2))
    moved = embedded_site(tmp_path_factory.mktemp("site"), **new_stores())
    running, stopped = tmp_path / "running.gz", tmp_path / "stopped.gz"

    with unpack(KEPT[0], home):
        players = accounts_of(home, 2)
        standings = play_in_a_club(players[0])
        table = players[0].make_table(players[1], options={"max_rounds": 1})
        sockets = [player.connect(table) for player in players]
        seq = back_up_in_mid_match(home, sockets, running)
    with ThreadPoolExecutor(1) as thread:
        copy = thread.submit(restored, moved, running)
        original = read(home)
        command(home, "backup", stopped)
    assert_an_earlier_moment(copy.result(), original, table, seq)
    assert restored(moved, "--replace", stopped) == original

    with moved, ThreadPoolExecutor(1) as thread:
        players = [player.on(moved) for player in players]
        sockets = [player.connect(table) for player in players]
        views = [socket.first("state")["view"] for socket in sockets]
        rows = players[0].get(standings).json()
        assert [(row["name"], row["points"]) for row in rows] == [
            ("Farmor", 1),
            (players[0].name, 0),
        ]
        assert views == original["meaning"]["views"][table]
        seq = back_up_in_mid_match(moved, sockets, running)
        copy = thread.submit(restored, spare, running)
        play_on(sockets)
        assert read_record(players[0].record(table)).replay()["finished"]
        # New rows get ids of their own.
        players[0].make_table(players[1])
        original = read(moved)
    assert [row["kind"] for row in original["rows"]["moderation.backup"]] == ["manual", "upgrade"]
    assert not (moved.data / "backups").exists()
    assert_an_earlier_moment(copy.result(), original, table, seq)


def test_a_restore_that_is_refused_or_fails_changes_nothing(tmp_path):
    site = unpack(KEPT[0], embedded_site(tmp_path))
    whole, cut = KEPT[0] / "backup.gz", tmp_path / "cut.gz"
    cut.write_bytes(whole.read_bytes()[:-200])
    before = {path: path.read_bytes() for path in site.data.iterdir()}
    for reason, arguments, settings in [
        ("add --replace", [whole], {}),
        ("a damaged one", ["--replace", cut], {}),
        ("is not the key", ["--replace", whole], {"RAVSPEL_SECRET_KEY": secrets.token_hex(32)}),
    ]:
        with pytest.raises(ServerError, match=reason):
            command(site, "restore", *arguments, **settings)
    assert {path: path.read_bytes() for path in before} == before


def test_nothing_in_a_backup_points_at_what_is_left_out():
    kept = [model for model in apps.get_models(include_auto_created=True) if not is_excluded(model)]
    parents = {field.related_model for model in kept for field in model._meta.concrete_fields}
    assert parents - {None} <= set(kept)


def test_a_restore_does_not_begin_while_a_process_uses_the_data(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr("config.backups.restarting._TIMEOUT_SECONDS", 0)
    frozen = open_restore_lock()
    frozen.acquire_shared()
    with pytest.raises(StartupError, match="still uses the database"), exclusive_access():
        pass
    assert not frozen.restore_requested()
    frozen.release()
    with exclusive_access():
        newcomer = open_restore_lock()
        assert newcomer.restore_requested()
        newcomer.release()

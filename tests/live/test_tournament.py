"""Tournaments of programs, over real sockets."""

import contextlib
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest
from websockets.exceptions import WebSocketException

from games.engine import Match
from games.engine.records import RecordedDealer, read_record
from tests.live.client import Account
from tests.servers.process import Process
from tests.servers.sites import RAVSPEL

STALLED_SECONDS = 120


def make_tournament(server, players, **terms):
    """It is started by beat, once everyone has entered."""
    token = server.manage("create_token", "Organiser", "--create", "--staff").splitlines()[-1]
    usual = {"name": "Cup", "format": "swiss", "table_size": 4, "pace": "instant"}
    later = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    usual |= {"starts_at": later, "check_in_minutes": 0, "break_seconds": 0}
    made = Account(server, "Organiser", token).post("tournaments/", **usual | terms)
    assert made.status_code == 201, made.text
    route = f"tournaments/{made.json()['id']}/"
    for player in players:
        assert player.post(f"{route}join/").status_code == 200
    server.manage("shell", "-c", _BRING_FORWARD.format(id=made.json()["id"]))
    return route


_BRING_FORWARD = """
from django.utils import timezone
from tournaments.running.changes import edit_tournament
with edit_tournament("{id}") as tournament:
    tournament.starts_at = tournament.next_round_at = timezone.now()
"""


class Field:
    """Programs that go to the table listed for them, by any server that is up."""

    def __init__(self, route, players, servers):
        self.route, self.servers = route, servers
        self.players = {player.name: player for player in players}
        self.accepted = defaultdict(dict)
        self.stopped = False

    def run(self, meddle=lambda told: None):
        reader, seated, games = next(iter(self.players.values())).on(self.servers[-1]), set(), []
        progress, give_up = None, 0
        with ThreadPoolExecutor(2 * len(self.players)) as threads:
            try:
                while (told := reader.get(self.route).json())["status"] != "finished":
                    assert told["status"] != "cancelled"
                    for table in (one for each in told["rounds"] for one in each["tables"]):
                        if table["id"] not in seated:
                            seated.add(table["id"])
                            names = self.players.keys() & table["players"]
                            games += [threads.submit(self._play, one, table["id"]) for one in names]
                    for entry in told["entries"]:
                        # On a slow machine anyone can be late.
                        if entry["state"] == "away" and entry["username"] in self.players:
                            late = self.players[entry["username"]].on(self.servers[-1])
                            late.post(f"{self.route}join/")
                    meddle(told)
                    if told != progress:
                        progress, give_up = told, time.monotonic() + STALLED_SECONDS
                    assert time.monotonic() < give_up, told["rounds"][-1:]
                    time.sleep(0.1)
            finally:
                self.stopped = True
        for game in games:
            game.result()
        return told

    def _play(self, name, table):
        player = self.players[name]
        while not self.stopped:
            with (
                contextlib.suppress(OSError, WebSocketException),
                contextlib.closing(player.connect(table)) as socket,
            ):
                if self._follow(socket, table):
                    return
            player = player.on(self.servers[-1])

    def _follow(self, socket, table):
        """Whether the match ended, and not only the connection."""
        read, moves = 0, {}
        while not self.stopped:
            socket.until(lambda read=read: len(socket.messages) > read)
            message, read = socket.messages[read], read + 1
            if message["type"] == "accepted":
                self.accepted[table][message["seq"]] = moves[message["id"]]
            elif message["type"] in ("closed", "ended"):
                return message["type"] == "ended"
            elif message["type"] == "state" and message["view"]["finished"]:
                return True
            elif message["type"] == "state" and (legal := message["legal"]):
                calls = [move for move in legal if move["type"] == "fox"]
                moves[id := str(message["seq"])] = move = (calls or legal)[0]
                socket.send({"type": "move", "id": id, "seq": message["seq"], "move": move})
        return True


def places_in(written):
    if "result" in written:
        return written["result"]["places"]
    record = read_record(written)
    match, dealer = Match.start(record.game, record.setup), RecordedDealer(record.shuffles)
    for move in record.moves:
        match = match.play(record.game.parse_move(move), dealer)
    return match.reveal()["places"]


def standings_from(records, lots):
    """Worked out with none of the tournaments' own code."""
    points, opponents, firsts = Counter(), Counter(), Counter()
    played = [(record, places) for record in records if (places := places_in(record))]
    stayed = [
        (record["players"], places, seat)
        for record, places in played
        for seat in range(len(places))
        if seat not in record.get("result", {}).get("forfeited", [])
    ]
    for names, places, seat in stayed:
        own, others = places[seat], places[:seat] + places[seat + 1 :]
        halves = sum(2 if own < other else own == other for other in others)
        points[names[seat]] += Fraction(halves, 2 * len(others))
        firsts[names[seat]] += own == 1
    for names, _, seat in stayed:
        theirs = sum(points[other] for other in names if other != names[seat])
        opponents[names[seat]] += theirs / (len(names) - 1)
    order = sorted(lots, key=lambda one: (-points[one], -opponents[one], -firsts[one], lots[one]))
    return [(name, float(points[name])) for name in order]


def check_against_the_records(told, field, reader):
    tables = [table["id"] for each in told["rounds"] for table in each["tables"]]
    records = {table: reader.get(f"matches/{table}/record/").json() for table in tables}
    lots = {line["username"]: line["lot"] for line in told["standings"]}
    shown = [(line["username"], line["points"]) for line in told["standings"]]
    assert shown == standings_from(records.values(), lots)
    assert field.accepted
    for table, moves in field.accepted.items():
        assert all(records[table]["moves"][seq - 1] == move for seq, move in moves.items())
    return records


@pytest.fixture
def second_beat(cluster, tmp_path):
    with Process([RAVSPEL, "beat"], env=cluster.env, log=tmp_path / "beat.log") as beat:
        yield beat


def test_a_tournament_runs_itself_on_the_embedded_parts(site, accounts):
    players = accounts(site, 5)
    route = make_tournament(site, players, game="fox", rounds=2, options={"max_rounds": 1})
    field = Field(route, players, [site])
    told = field.run()
    assert sorted(len(table["players"]) for table in told["rounds"][0]["tables"]) == [2, 3]
    check_against_the_records(told, field, players[0])


def test_64_players_finish_through_no_shows_and_kills(cluster, second_beat, accounts):
    doomed, spared = cluster.servers
    everyone = accounts(doomed, 64)
    absent = {player.name for player in everyone[:3]}
    players = [one.on(cluster.servers[number % 2]) for number, one in enumerate(everyone[3:])]
    route = make_tournament(spared, everyone, game="fuji_flush", rounds=4)
    field, killed_in = Field(route, players, cluster.servers), []

    def kill_in_mid_round(told):
        if len(told["rounds"]) < 2 or killed_in:
            return
        in_play = [table["id"] for table in told["rounds"][-1]["tables"] if not table["scored"]]
        if len(in_play) > 4 and any(map(field.accepted.get, in_play)):
            for process in (cluster.worker, doomed):
                process.kill()
                process.launch()
            killed_in.append(players[0].on(spared).get(route).json())

    try:
        told = field.run(kill_in_mid_round)
    finally:
        cluster.worker.start()
        doomed.start()

    assert not all(table["scored"] for table in killed_in[0]["rounds"][-1]["tables"])
    assert (len(told["rounds"]), len(told["standings"])) == (4, 64)
    records = check_against_the_records(told, field, players[0])
    for each in told["rounds"]:
        names = [name for table in each["tables"] for name in table["players"]]
        assert len(names) == len(set(names))
        assert absent & set(names) == (absent if each["number"] == 1 else set())
    for record in records.values():
        for seat in (record["players"].index(name) for name in absent & set(record["players"])):
            places = record["result"]["places"]
            assert places is None or seat in record["result"]["forfeited"]
            assert places is None or places[seat] == max(places)
    assert "put off" not in cluster.worker.log_text()

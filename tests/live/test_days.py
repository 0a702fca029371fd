"""A match over days on a running site, whose clock the test moves."""

import json
import sqlite3
from contextlib import closing
from datetime import date, datetime, time, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from games.engine import GAMES, Match
from games.engine.seal import sealed_dealer
from tests.browser.deals import stack_the_deck
from tests.live.client import eventually
from tests.live.conftest import accounts_of
from tests.servers.push_service import PushService
from tests.servers.sites import DATABASE, embedded_site
from tests.servers.wall_clock import WallClock

STOCKHOLM = ZoneInfo("Europe/Stockholm")
SECRET, OPTIONS = bytes([2] * 32), {"max_rounds": 1}
_QUIET_NIGHTS = """
import json
import sqlite3
from contextlib import closing
from datetime import time
from accounts.models import User
from accounts.notifications.choosing import save_choices
for user in User.objects.all():
    save_choices(user, quiet_from=time(22), quiet_until=time(7), time_zone="Europe/Stockholm")
"""
_HOLIDAY = """
from accounts.models import User
from games.tables.turns.holidays import start_holiday
start_holiday(User.objects.get(username={name!r}), 3)
"""


def next_start_of_summer_time():
    last_of_march = date(datetime.now(STOCKHOLM).year + 1, 3, 31)
    return last_of_march - timedelta(days=last_of_march.isoweekday() % 7)


def read_log(site, table):
    with closing(sqlite3.connect(site.data / DATABASE)) as database:
        query = "SELECT move, maker FROM tables_loggedmove WHERE table_id = ? ORDER BY seq"
        return [(json.loads(move), maker) for move, maker in database.execute(query, [table])]


def replay(site, table):
    game, dealer = GAMES["svalta_rav"], sealed_dealer(SECRET.hex(), [None, None])
    match = Match.start(game, game.make_setup(2, OPTIONS, dealer.first_seat(2)))
    for move, _ in read_log(site, table):
        match = match.play(game.parse_move(move), dealer)
    return match


def test_two_who_are_never_online_together_finish_a_match_from_their_pushes(site_folder, tmp_path):
    clock, sunday = WallClock(tmp_path), next_start_of_summer_time()

    def go_to(day, hour, minute=0):
        moment = datetime.combine(sunday + timedelta(days=day), time(hour, minute), STOCKHOLM)
        clock.step(round(moment.timestamp() - clock.now()))

    def take_turn(player):
        """Come, make one's moves and go. Returns who is next, or None after the last move."""
        socket, seat = player.connect(table), players.index(player)
        while True:
            # Only the mover's own state tells whether the table makes the next move by itself.
            state = eventually(settled_state, "a choice")
            if state["seat"] != seat or state["view"]["finished"]:
                socket.close()
                return None if state["view"]["finished"] else players[state["seat"]]
            socket.latest("state", lambda own, seq=state["seq"]: own["seq"] == seq)
            assert socket.move(state["legal"][0]["type"], **state["legal"][0])["type"] == "accepted"

    def settled_state():
        match = replay(site, table)
        states = (match.state(seat) for seat in range(2))
        return next((one for one in states if match.finished or len(one["legal"]) > 1), None)

    def is_told(player, title):
        phone = phones[player]
        told[player] += 1
        player.post("tables/none/join/")  # any request but a GET ends the loops' rests
        message = phone.wait_for(messages=told[player])[-1]
        assert (message["title"], message["url"]) == (title, f"/t/{table}/")
        assert len(phone.messages) == told[player]

    go_to(-1, 12)
    with PushService() as service:
        settings = {"RAVSPEL_PUSH_ORIGINS": service.origin, "RAVSPEL_TIME_SCALE": "1"}
        site = embedded_site(site_folder(), **settings, **clock.settings)
        players = accounts_of(site, 2)
        site.manage("shell", "-c", _QUIET_NIGHTS)
        with site:
            terms = {"game": "svalta_rav", "seats": 2, "pace": "days", "options": OPTIONS}
            table = players[0].post("tables/", **terms).json()["id"]
            stack_the_deck(site, table, SimpleNamespace(secret=SECRET))
            players[1].act(table, "join")
            phones, told = {one: service.device() for one in players}, dict.fromkeys(players, 0)
            for player, phone in phones.items():
                player.post("push/subscriptions/", **phone.subscription)
            first = players[eventually(settled_state, "the deal")["seat"]]
            assert first.get("account/").json()["your_turn"] == [table]
            go_to(-1, 12, 5)
            is_told(first, "It is your turn")

            go_to(-1, 23, 30)
            second = take_turn(first)
        # The night is an hour short, and the turn's 24 hours are whole.
        go_to(0, 6, 30)
        with site:
            deadline = second.connect(table).latest("state")["deadline"]
            ends = datetime.fromisoformat(deadline).astimezone(STOCKHOLM)
            assert (ends.date(), ends.hour) == (sunday + timedelta(days=1), 0)
            assert len(phones[second].messages) == 0
            go_to(0, 7, 1)
            is_told(second, "It is your turn")
            go_to(0, 20)
            is_told(second, "At most 5 hours left to move")

            site.manage("shell", "-c", _HOLIDAY.format(name=second.name))
            go_to(3, 21)
            player = take_turn(second)
            go_to(4, 12)
            is_told(player, "It is your turn")
            while player:
                player = take_turn(player)

            assert first.record(table)["moves"] == [move for move, _ in read_log(site, table)]
            assert {maker for _, maker in read_log(site, table)} == {"person", "table"}

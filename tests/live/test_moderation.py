"""Every socket as every role, and decisions that reach open sockets on whichever server."""

import json

import httpx
from channels.consumer import AsyncConsumer

import config.asgi  # noqa: F401 (it loads every consumer)
from common.live.consumer import BaseConsumer
from tests.access.rules import ROLES, SOCKETS
from tests.live.client import PATIENCE, Socket, eventually

_CAST = """
from accounts.models import Sanction
from games.tables.models import Table
User.objects.filter(username="{guest}").update(is_guest=True, guest_name="Nils")
User.objects.filter(username="{organiser}").update(is_organiser=True)
User.objects.filter(username__in=["{moderator}", "{administrator}"]).update(is_staff=True)
User.objects.filter(username="{administrator}").update(is_superuser=True)
Sanction.objects.create(user=User.objects.get(username="{banned}"), bar="site")
print(Table.objects.get(id="{table}").secret)
"""
_MODERATOR = """
import json
from django.test import Client
client = Client()
client.force_login(User.objects.create_user("desk of {name}", is_staff=True))
print(json.dumps([client.cookies["ravspel_session"].value, User.objects.get(username="{name}").pk]))
"""


def consumers(base=AsyncConsumer):
    for consumer in base.__subclasses__():
        if consumer is not BaseConsumer and not consumer.__module__.startswith("channels"):
            yield consumer.__name__
        yield from consumers(consumer)


def test_each_socket_lets_in_the_roles_of_its_rule_and_shows_cards_by_seat_alone(site, accounts):
    assert set(consumers()) == set(SOCKETS)
    cast = dict(zip(ROLES, accounts(site, len(ROLES)), strict=True))
    table = cast["host"].make_table(bots=["easy"], pace="relaxed", game="fuji_flush", seats=3)
    cast["host"].act(table, "bots", level="easy")
    names = {role: one.name for role, one in cast.items()}
    secret = site.manage("shell", "-c", _CAST.format(table=table, **names)).split()[-1]
    for path, who in SOCKETS.values():
        for role in ROLES:
            headers = {} if role == "stranger" else {"Authorization": f"Bearer {cast[role].token}"}
            socket = Socket(site, None, headers=headers, path=path.format(table=table))
            if role not in who:
                assert eventually(lambda one=socket: one.close_code) == 4403
                assert [message["type"] for message in socket.messages][:1] == ["refused"]
                continue
            socket.send({"type": "probe"})
            socket.first("alive")
            if "{table}" in path:
                hands = socket.first("state", lambda state: state["seq"])["view"]["hands"]
                seen = [seat for seat, hand in enumerate(hands) if set(hand) != {"?"}]
                assert seen == ([0] if role == "host" else [])
            assert secret not in json.dumps(socket.messages)


class Desk:
    """A moderator's browser, for acting on one account."""

    def __init__(self, server, subject):
        printed = server.manage("shell", "-c", _MODERATOR.format(name=subject.name))
        session, self.subject = json.loads(printed.splitlines()[-1])
        self.http = httpx.Client(
            base_url=f"{server.url}/moderation", trust_env=False, timeout=PATIENCE
        )
        self.http.cookies["ravspel_session"] = session
        self.http.get("/switches/")

    def post(self, path, **typed):
        typed |= {"reason": "A test", "csrfmiddlewaretoken": self.http.cookies["ravspel_csrf"]}
        assert self.http.post(path, data=typed).status_code == 302

    def act(self, action, **typed):
        self.post(f"/people/{self.subject}/", form="act", action=action, **typed)


def test_decisions_reach_open_sockets(players):
    friend, rude = players
    desk, table = Desk(friend.server, rude), friend.make_table(rude, pace="relaxed", private=True)
    theirs, other, lobby = (
        rude.connect(table),
        friend.on(rude.server).connect(table),
        rude.connect(None),
    )
    theirs.send({"type": "say", "id": "1", "text": "you stink"})
    theirs.first("said")
    [line] = rude.connect(table).first("chat_history")["lines"]
    other.until(lambda: "you stink" in str(other.messages))

    shown = len(other.all("chat_history"))
    desk.post(f"/lines/{line['id']}/hide/")
    assert other.until(lambda: other.all("chat_history")[shown:])[-1]["lines"] == []
    lobby.latest("notices", lambda told: told["unread"])
    desk.act("mute", hours=1)
    assert theirs.latest("chat_history", lambda told: told["silenced"])["may_send"] == "none"
    desk.act("rename", name=f"Ny {rude.name}")
    other.latest("table", lambda told: told["seats"][1]["name"] == f"Ny {rude.name}")

    desk.act("ban")
    assert [eventually(lambda one=one: one.close_code) for one in (theirs, lobby)] == [4403, 4403]
    assert theirs.latest("refused")["code"] == "shut_out"
    other.latest("table", lambda told: told["seats"][1]["stand_in"])
    other.first("state", lambda state: state["by"] == "bot")
    desk.post(f"/tables/{table}/", form="end")
    assert other.first("ended")["result"]["reason"] == "ended_by_moderator"


def test_postgresql_refuses_to_edit_the_log(cluster):
    script = """
from django.db import IntegrityError
user = User.objects.create_user("keeper of the log")
entry = Entry.objects.create(actor=user, action="warn", reason="Kept")
old = Entry.objects.create(actor=user, action="warn", reason="Old", kept_until=user.date_joined)
for change in (entry.save, entry.delete, old.delete):
    try:
        change()
        print("done")
    except IntegrityError:
        print("refused")
"""
    assert cluster.manage("shell", "-c", script).split()[-3:] == ["refused", "refused", "done"]

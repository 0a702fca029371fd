"""The socket at /ws/lobby/. It only sends news: what a user does goes by the REST API."""

import msgspec

from accounts.sockets import authenticate
from common.live.consumer import BaseConsumer, Pong, Probe
from common.signals import collect
from games.lobby.live.hub import lobby_hub
from games.lobby.live.notices import Notices
from games.lobby.signals import subscriptions_requested


class LobbyConsumer(BaseConsumer):
    kind = "lobby"
    decoder = msgspec.json.Decoder(Pong | Probe)

    notices: Notices | None = None  # as they were last sent

    async def connect(self) -> None:
        await authenticate(self)
        self.count_socket()
        self.wants_lists = self.query.get("lists") == "1"
        await self.accept()
        self.exits.enter_context(lobby_hub.subscribed(self))
        for subscription in collect(subscriptions_requested, socket=self):
            self.exits.enter_context(subscription)

    async def receive(self, message: Pong | Probe) -> None:
        lobby_hub.note_sign_of_life(self)
        await self.count_wasted()

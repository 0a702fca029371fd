"""The socket at /ws/lobby/. It only tells: what a user does goes by the REST API."""

from urllib.parse import parse_qs

from rest_framework.exceptions import AuthenticationFailed

from accounts.authentication import socket_user
from accounts.sockets import watch
from common.database import readers
from common.refusals import Refusal
from games.lobby.live.hub import porter
from games.tables.live import messages
from games.tables.live.audience import encode
from games.tables.live.consumer import TableConsumer

LOBBY_PATH = "/ws/lobby/"


class LobbyConsumer(TableConsumer):
    """It has the table's handshake, refusals and limits, and no table."""

    wants_lists = False
    _is_served = False

    async def _enter(self, headers: dict[str, str], cookies: dict[str, str]) -> None:
        try:
            user = await readers.run(socket_user, headers, cookies)
        except AuthenticationFailed as failure:
            raise Refusal("bad_token", str(failure.detail)) from None
        self.user_id = user.pk if user else None
        query = parse_qs(self.scope["query_string"].decode("latin1"))
        self.wants_lists = query.get("lists") == ["1"]
        address = (self.scope.get("client") or [""])[0]
        porter.require_room(self.user_id, address)
        await self.open()
        self._exits.enter_context(porter.serving(self, address))
        self._exits.enter_context(watch(user, headers, cookies, self._show_out))
        self._is_served = True

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._is_served:
            return
        try:
            message = messages.read_message(bytes_data or (text_data or "").encode())
        except messages.BadMessage as nonsense:
            await self._refuse(nonsense.id, nonsense, nonsense.detail)
        else:
            porter.answered(self)
            if isinstance(message, messages.Probe):
                await self.tell(encode({"type": "alive"}))
        await self._waste()

    async def _hang_up(self, code: int) -> None:
        self._is_served = False
        await super()._hang_up(code)

"""A client for a site's REST API and WebSockets, authenticated by one token."""

import json
import threading
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

_TIMEOUT = 15
_POLL_SECONDS = 1
_RETRY_SECONDS = 5


class SiteUnreachable(Exception):
    """The site gave no usable answer. Trying again later may work."""


class SiteRefused(Exception):
    """The site refused a request. The message is the site's own."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class SiteClient:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self._authorization = f"Bearer {token}"

    def request(self, method: str, route: str) -> Any:
        request = Request(f"{self.url}/api/v1/{route}", method=method)
        # Unredirected, so that a redirect cannot carry the token to another site.
        request.add_unredirected_header("Authorization", self._authorization)
        try:
            with urlopen(request, timeout=_TIMEOUT) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code == 429 or error.code >= 500:
                raise SiteUnreachable(f"it answered {error.code}") from None
            raise SiteRefused(error.code, _message_of(error)) from None
        except (OSError, HTTPException) as error:
            raise SiteUnreachable(str(getattr(error, "reason", error))) from None
        except ValueError:
            raise SiteUnreachable("its answer is not JSON") from None

    def account(self) -> Any:
        account = self.request("GET", "account/")
        if account["shut_out"]:
            raise SiteRefused(
                403, f"The account is suspended or banned. {self.url}/messages/ says why."
            )
        return account

    def join(self, table: str) -> None:
        self.request("POST", f"tables/{quote(table, safe='')}/join/")

    def socket(self, table: str, since: int | None) -> ClientConnection:
        query = "" if since is None else f"?since={since}"
        return self._connect(f"tables/{table}/{query}")

    def stay_online(self, stop: threading.Event) -> None:
        """Keep the lobby's socket open until `stop`, so that the site shows the account online."""
        while not stop.is_set():
            with suppress(OSError, WebSocketException), self._connect("lobby/") as socket:
                while not stop.is_set():
                    with suppress(TimeoutError):
                        socket.recv(_POLL_SECONDS)
            stop.wait(_RETRY_SECONDS)

    def _connect(self, route: str) -> ClientConnection:
        return connect(
            f"ws{self.url.removeprefix('http')}/ws/{route}",
            additional_headers={"Authorization": self._authorization},
            open_timeout=_TIMEOUT,
            ping_interval=5,
            ping_timeout=_TIMEOUT,
            max_size=None,
            # With a bounded queue, the socket would look dead while the program thinks.
            max_queue=None,
        )


def _message_of(error: HTTPError) -> str:
    try:
        return str(json.load(error)["message"])
    except (OSError, ValueError, KeyError, TypeError):
        return f"It answered {error.code}, and not as Rävspel does."

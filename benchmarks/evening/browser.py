"""What a browser does for any page: cookies, redirects, its cache, and the files that load."""

import asyncio
import html
import re
import time
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

import msgspec

from benchmarks.evening.http import Connections, Response
from benchmarks.evening.tally import Tally
from benchmarks.load.wire import Wire

_PATIENCE = 60
_IN_PAGE = re.compile(r'"(/static/[^"#]+|/catalog\.js[^"]*)')
_IN_MODULE = re.compile(r'^(?:import |(?:import |export |\}).*?from )"(\.[^"]+)"', re.MULTILINE)
_IN_STYLES = re.compile(r'(?:@import |url\()"(\.[^"]+)"')
_SCRIPTED_DATA = re.compile(r'<script id="[^"]*" type="application/json">.*?</script>')

# By a file's address, the files that it makes a browser load. It saves the generator reading each.
_imports: dict[str, list[str]] = {}


class Browser:
    """One device. A request that fails is counted, and raises ConnectionError."""

    def __init__(self, url: str, tally: Tally, language: str) -> None:
        self.cookies: dict[str, str] = {}
        self.kept: set[str] = set()  # the files that it need not ask for again
        self._url, self._tally, self._language = url, tally, language
        address = urlsplit(url)
        count_resend = partial(tally.counts.update, ["requests sent again on a new connection"])
        self._connections = Connections(address.hostname or "", address.port or 80, count_resend)
        self._etags: dict[str, str] = {}

    async def open_page(self, kind: str, path: str, form: Mapping[str, str] | None = None) -> str:
        """Get a page or send a form, follow the redirect, and load the page's files."""
        if form is None:
            response = await self.request(kind, "GET", path)
        else:
            body = urlencode({**form, "csrfmiddlewaretoken": self.cookies["ravspel_csrf"]})
            headers = {"Content-Type": "application/x-www-form-urlencoded"}
            response = await self.request("form", "POST", path, headers, body.encode())
        if response.status == 302:
            response = await self.request(kind, "GET", response.header("location"))
        page = response.text
        await self.load(_IN_PAGE.findall(_SCRIPTED_DATA.sub("", page)))
        return page

    async def post(self, route: str, body: Mapping[str, Any]) -> Response:
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.cookies["ravspel_csrf"]}
        path = f"/api/v1/{route}"
        return await self.request("API", "POST", path, headers, msgspec.json.encode(body))

    async def load(self, paths: Iterable[str]) -> None:
        """Load files and all that they import, wave by wave, except those that are kept."""
        wave, seen = set(paths), set[str]()
        while wave:
            await asyncio.gather(*map(self.fetch, wave - self.kept))
            seen |= wave
            wave = {one for path in wave for one in _imports[path]} - seen

    async def fetch(self, path: str) -> None:
        if path in self.kept:
            return
        headers = {"If-None-Match": self._etags[path]} if path in self._etags else {}
        kind = "static file" if path.startswith("/static/") else "catalog"
        response = await self.request(kind, "GET", path, headers)
        if path not in _imports:
            links = (_IN_STYLES if path.endswith(".css") else _IN_MODULE).findall(response.text)
            _imports[path] = [urljoin(path, link) for link in links]
        if "immutable" in response.header("cache-control"):
            self.kept.add(path)
        elif etag := response.header("etag"):
            self._etags[path] = etag

    async def request(
        self,
        kind: str,
        method: str,
        path: str,
        headers: Mapping[str, str] | None = None,
        body: bytes = b"",
    ) -> Response:
        began, sent = time.monotonic(), {**self._headers(), **(headers or {})}
        try:
            async with asyncio.timeout(_PATIENCE):
                response = await self._connections.request(method, path, sent, body)
        except (OSError, EOFError) as error:
            raise self._failure(f"{kind}: {type(error).__name__}") from error
        self._tally.seconds[kind].append(time.monotonic() - began)
        if response.status >= 400:
            raise self._failure(f"{kind}: {response.status}")
        for name, value in response.headers:
            if name == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        return response

    async def open_socket(self, wire: Wire, path: str) -> None:
        began = time.monotonic()
        try:
            await wire.open(self._url.replace("http", "ws", 1) + path, self._headers())
        except Exception as error:
            raise self._failure(f"socket: {type(error).__name__}") from error
        self._tally.seconds["socket"].append(time.monotonic() - began)

    def close(self) -> None:
        self._connections.close()

    def _headers(self) -> dict[str, str]:
        return {
            "Accept-Encoding": "gzip",
            "Accept-Language": self._language,
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Origin": self._url,
        }

    def _failure(self, what: str) -> ConnectionError:
        self._tally.failures[what] += 1
        return ConnectionError(what)


def attribute(page: str, name: str) -> str:
    """The value of the first such attribute in a page, or nothing."""
    found = re.search(rf' {name}="([^"]*)"', page)
    return html.unescape(found[1]) if found else ""

"""What a server answers while every thread for pages is taken."""

import asyncio
import threading

import httpx
from django.http import HttpResponse

from common.live import rush
from config.server import pages

THREADS = 16


def test_the_health_check_passes_the_queue_and_one_who_has_waited_long_is_told(monkeypatch):
    taken, freed = threading.Semaphore(0), threading.Event()

    def django(environ, start_response):
        if environ["PATH_INFO"] == "/slow/":
            taken.release()
            assert freed.wait(30)
        start_response("200 OK", [])
        return HttpResponse()

    async def visit():
        site = httpx.ASGITransport(pages.serve_pages(django))
        async with httpx.AsyncClient(transport=site, base_url="http://testserver") as client:
            slow = asyncio.gather(*(client.get("/slow/") for _ in range(THREADS)))
            for _ in range(THREADS):
                await asyncio.to_thread(taken.acquire)
            late = asyncio.gather(
                *(client.get("/", headers={"Accept-Language": one}) for one in ("sv", "en")),
                client.get("/api/v1/matches/"),
            )
            assert (await client.get("/healthz")).status_code == 200
            monkeypatch.setattr(pages, "_LONGEST_WAIT_SECONDS", 0)
            freed.set()
            assert {answer.status_code for answer in await slow} == {200}
            return await late

    swedish, english, api = asyncio.run(visit())
    assert {answer.status_code for answer in (swedish, english, api)} == {503}
    assert "Försök igen om en stund." in swedish.text
    assert ("Turneringar" in swedish.text, "Turneringar" in english.text) == (True, False)
    assert (api.json()["code"], api.headers["Retry-After"]) == ("unavailable", "10")


def test_few_requests_begin_together_and_other_work_gives_way_to_the_rest(monkeypatch):
    monkeypatch.setattr(pages, "_SLOW_SECONDS", 30)
    begun, freed = [], threading.Event()

    def django(environ, start_response):
        begun.append(environ)
        assert freed.wait(30)
        start_response("200 OK", [])
        return HttpResponse()

    async def visit():
        site = httpx.ASGITransport(pages.serve_pages(django))
        async with httpx.AsyncClient(transport=site, base_url="http://testserver") as client:
            room = asyncio.gather(*(client.get("/") for _ in range(2 * rush.RUSH)))
            while not (rush.is_rush() and len(begun) >= pages._AT_ONCE):
                await asyncio.sleep(0.01)
            other_work = asyncio.create_task(rush.give_way())
            await asyncio.sleep(0)
            assert (len(begun), other_work.done()) == (pages._AT_ONCE, False)
            freed.set()
            assert {answer.status_code for answer in await room} == {200}
            assert not rush.is_rush()
            await other_work

    asyncio.run(visit())

import re

import httpx
import pytest


@pytest.fixture
def get(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as client:
        yield client.get


def test_a_pages_own_files_are_compressed_and_kept_for_good(get):
    address = re.search(r'href="(/static/[^"]+/base.css)"', get("/").text)[1]
    answer, plain = get(address), get(address, headers={"Accept-Encoding": "gzip;q=0"})
    assert "immutable" in answer.headers["Cache-Control"]
    assert (answer.headers["Content-Encoding"], answer.content) == ("gzip", plain.content)
    assert "Content-Encoding" not in plain.headers


@pytest.mark.parametrize("version", ["", "v0123456789/"])
def test_a_file_of_no_version_or_another_is_asked_for_again(get, version):
    answer = get(address := f"/static/{version}js/table/main.js")
    assert answer.headers["Cache-Control"] == "no-cache"
    assert answer.headers["Content-Type"] == "text/javascript; charset=utf-8"
    again = get(address, headers={"If-None-Match": answer.headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")


@pytest.mark.parametrize("name", ["", "css/", "nothing.js", "%2e%2e/apps.py", "%00"])
def test_nothing_else_is_served(get, name):
    assert get(f"/static/{name}").status_code == 404

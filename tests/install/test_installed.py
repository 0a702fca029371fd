"""The package, installed outside the checkout."""

import re
import sys
import sysconfig
import venv
from importlib import metadata
from pathlib import Path

import httpx
import pytest
from babel.messages.pofile import read_po
from django.urls import reverse
from packaging.requirements import Requirement

from tests.servers.environment import child_environment
from tests.servers.process import run
from tests.servers.sites import embedded_site

PIP = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-build-isolation", "--no-cache-dir"]


def make_environment(folder, lock):
    """A new environment with the lock file's packages, linked from this one to save a download."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for requirement in map(Requirement, lock.read_text().splitlines()):
        if requirement.marker is None or requirement.marker.evaluate():
            installed = metadata.distribution(requirement.name)
            for name in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
                if not (packages / name).exists():
                    (packages / name).symlink_to(installed.locate_file(name))


@pytest.fixture(scope="module", params=["wheel", "git URL"])
def installed(request, clone, tmp_path_factory):
    folder, env = tmp_path_factory.mktemp("installed"), child_environment()
    make_environment(folder / "venv", clone / "requirements.lock")
    source = f"git+{clone.as_uri()}"
    if request.param == "wheel":
        run([*PIP, "wheel", *OFFLINE, "--no-deps", "--wheel-dir", folder, clone], env=env)
        [source] = folder.glob("*.whl")
    run([*PIP, "--python", folder / "venv/bin/python", "install", *OFFLINE, source], env=env)
    with (
        embedded_site(folder, program=folder / "venv/bin/ravspel") as site,
        httpx.Client(base_url=site.url, trust_env=False) as client,
    ):
        yield client


def swedish(clone, domain):
    """The catalog's longer translations that are plain words, which no escaping changes."""
    with (clone / f"frontend/locale/sv/LC_MESSAGES/{domain}.po").open("rb") as file:
        texts = [entry.string for entry in read_po(file) if not entry.pluralizable]
    return [text for text in texts if re.fullmatch(r"[\w ,.]{12,}", text)]


def test_home_page_is_served_in_swedish(installed, clone):
    page = installed.get("/", headers={"Accept-Language": "sv"}).raise_for_status().text
    assert 'lang="sv"' in page
    assert any(text in page for text in swedish(clone, "django"))


def test_table_has_its_swedish(installed, clone):
    script = (
        installed.get(reverse("javascript-catalog"), headers={"Accept-Language": "sv"})
        .raise_for_status()
        .text
    )
    texts = [text for text in swedish(clone, "djangojs") if text.isascii()]
    assert texts
    assert all(text in script for text in texts)


def test_every_script_style_and_picture_is_served(installed, clone):
    static = clone / "frontend/static"
    files = [path for kind in ("js", "css", "svg") for path in static.rglob(f"*.{kind}")]
    assert static / "art/sprite.svg" in files
    for path in files:
        answer = installed.get(f"/static/{path.relative_to(static)}").raise_for_status()
        assert answer.content == path.read_bytes()

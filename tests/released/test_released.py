"""A program written against a release works in every later one. Never edit a release's files."""

import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from tests.released.surface import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/names.txt"))
POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
GATHERING = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def lines_of(release, name):
    return (release / name).read_text().splitlines()


def breaks_in(line):
    """How today's code fails a caller of `module:name(parameters)`."""
    path, listed = re.fullmatch(r"([^(]+)(?:\((.*)\))?", line).groups()
    try:
        found = pkgutil.resolve_name(path)
    except (ImportError, AttributeError):
        return [f"{path} is gone"]
    if listed is None:
        return []
    released, today = re.findall(r"\w+", listed), inspect.signature(found).parameters.values()
    named = [one for one in today if one.kind not in GATHERING]
    breaks = [f"{path} has lost {name}" for name in set(released) - {one.name for one in named}]
    for place, one in enumerate(named):
        if one.name not in released and one.default is one.empty:
            breaks.append(f"{path} now needs {one.name}")
        if one.name in released and one.kind in POSITIONAL and released.index(one.name) != place:
            breaks.append(f"{path} has moved {one.name}")
    return breaks


def test_each_public_name_can_be_imported_and_called_as_it_was(release):
    assert [fault for line in lines_of(release, "names.txt") for fault in breaks_in(line)] == []


def test_no_route_field_command_flag_task_or_column_is_gone(release):
    released = {
        line for line in lines_of(release, "surface.txt") if not line.startswith("required")
    }
    assert sorted(released - set(surface())) == []


def test_no_released_route_needs_more_than_it_did(release):
    released = lines_of(release, "surface.txt")
    routes = {tuple(line.split()[1:3]) for line in released if line.startswith("route")}
    needed = [line for line in surface() if line.startswith("required")]
    assert [
        line for line in needed if tuple(line.split()[1:3]) in routes and line not in released
    ] == []

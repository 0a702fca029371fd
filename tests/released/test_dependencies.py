"""`pip install .` ignores the lock file, so pyproject.toml alone must be enough."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
OWN = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def imports_of(source):
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{one.name}" for one in node.names)
        elif isinstance(node, ast.Import):
            yield from (one.name for one in node.names)


def libraries_imported():
    found = {name for own in OWN for one in (ROOT / own).rglob("*.py") for name in imports_of(one)}
    return {
        name for name in found if name.partition(".")[0] not in {*OWN, *sys.stdlib_module_names}
    }


def normal(name):
    return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")


def test_every_package_that_is_imported_is_declared():
    declared, owners = (
        set(map(normal, PROJECT["project"]["dependencies"])),
        packages_distributions(),
    )
    packages = {name.partition(".")[0] for name in libraries_imported()}
    assert "django" in packages
    assert {one for one in packages if declared.isdisjoint(map(normal, owners[one]))} == set()


def test_nothing_is_imported_from_a_librarys_insides():
    assert {name for name in libraries_imported() if re.search(r"\.(_|internal)", name)} == set()

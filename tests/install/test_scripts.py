"""The scripts in bin/, on machines that lack something, and the lock files that they read."""

import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers.environment import child_environment


def stand_in(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return folder / name


def call(*command, **settings):
    return subprocess.run(
        command,
        env=child_environment(**settings),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=60,
    )


def test_old_python_gets_one_line(clone, tmp_path):
    python = stand_in(tmp_path, "python", '[ "$1" = --version ] && echo Python 3.9.2')
    done = call(clone / "bin/serve", PYTHON=python)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "needs Python 3.11 or newer, and found Python 3.9.2" in line


def test_python_without_venv_gets_one_line(clone, tmp_path):
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    done = call(clone / "bin/serve", PYTHON=sys.executable, PYTHONPATH=tmp_path)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "python3-venv" in line
    assert not (clone / ".venv").exists()


def test_package_is_named_where_there_is_no_right_to_install(clone, tmp_path):
    stand_in(tmp_path, "apt-get", "exit 100")
    stand_in(tmp_path, "id", "echo 1000")
    done = call(clone / "bin/install-programs", "redis", "chromium", PATH=tmp_path)
    assert done.returncode == 1
    assert "sudo apt-get install redis-server chromium-headless-shell" in done.stderr


def test_program_is_named_where_the_package_manager_is_unknown(clone, tmp_path):
    done = call(clone / "bin/install-programs", "postgresql", PATH=tmp_path)
    assert done.returncode == 1
    assert "Missing: postgresql." in done.stderr


@pytest.mark.parametrize(
    ("lock", "group"), [("requirements.lock", "build"), ("requirements-dev.lock", "dev")]
)
@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_lock_file_pins_every_dependency_by_name_and_version_alone(clone, lock, group, system):
    def applies(requirement):
        machine = {"sys_platform": system, "platform_machine": "x86_64"}
        return not requirement.marker or requirement.marker.evaluate(machine)

    lines = (clone / lock).read_text().splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", line) for line in lines)
    assert set(lines) <= set((clone / "requirements-dev.lock").read_text().splitlines())
    pins = dict(line.split(" ;")[0].split("==") for line in lines if applies(Requirement(line)))
    project = tomllib.loads((clone / "pyproject.toml").read_text("utf-8"))
    for wanted in project["project"]["dependencies"] + project["dependency-groups"][group]:
        if isinstance(wanted, str) and applies(requirement := Requirement(wanted)):
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_docker_image_is_given_every_package_of_the_wheel(clone):
    project = tomllib.loads((clone / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert {f"!{name}" for name in packages} <= set((clone / ".dockerignore").read_text().split())

"""Starting and stopping `ravspel serve`."""

import signal
import socket
import subprocess

import pytest

from tests.servers.environment import child_environment
from tests.servers.ports import HOST, free_port
from tests.servers.process import START_SECONDS
from tests.servers.sites import RAVSPEL


def refused_start(port, data):
    """The one line that a failed start prints."""
    done = subprocess.run(
        [RAVSPEL, "serve", "--port", str(port), "--data", data],
        env=child_environment(),
        capture_output=True,
        text=True,
        timeout=START_SECONDS,
    )
    assert done.returncode == 1
    [line] = (done.stdout + done.stderr).splitlines()
    return line


def test_busy_port_gets_one_line(tmp_path):
    port = free_port()
    with socket.create_server((HOST, port)):
        line = refused_start(port, tmp_path)
    assert str(port) in line
    assert "--port" in line


# Permissions do not stop root, but a file in the way stops everyone.
@pytest.mark.parametrize("name", ["file", "file/data"])
def test_unwritable_data_folder_gets_one_line(tmp_path, name):
    (tmp_path / "file").touch()
    line = refused_start(free_port(), tmp_path / name)
    assert f"Cannot write to the data folder {tmp_path / name}" in line


def test_ctrl_c_stops_cleanly_and_the_site_starts_again(make_site):
    site = make_site()
    assert site.stop(signal.SIGINT) == 0
    site.start()
    assert site.stop(signal.SIGTERM) == 0
    assert site.log_text().count(f"{site.url}/") == 2
    assert "Traceback" not in site.log_text()

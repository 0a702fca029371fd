"""Ports for servers on loopback."""

import secrets
import socket

HOST = "127.0.0.1"

# Below the range that the system gives to outgoing connections, so that none of them can take a
# port while its server is being restarted.
_PORTS = range(15000, 32000)
_handed_out = set()


def free_port():
    for _ in range(200):
        port = secrets.choice(_PORTS)
        if port not in _handed_out and _can_bind(port):
            _handed_out.add(port)
            return port
    raise RuntimeError(f"Found no free port from {_PORTS.start} to {_PORTS.stop}.")


def _can_bind(port):
    with socket.socket() as probe:
        try:
            probe.bind((HOST, port))
        except OSError:
            return False
    return True

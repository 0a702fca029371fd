"""The addresses that the site listens on, and is reached by."""

import errno
import ipaddress
import socket

import ifaddr

from config.env.data_folder import StartupError

EVERY_ADDRESS = ("0.0.0.0", "::")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "tailscale")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {port} is already in use on {host}. Choose another with --port."
            ) from error
        reason = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise StartupError(f"Cannot listen on {host}, port {port}: {reason}.") from error


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, those likeliest to be a home network's first."""
    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), ipaddress.IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]
    ranked = sorted(
        (ip.is_link_local, virtual, not ip.is_private, not str(ip).startswith("192.168."), str(ip))
        for virtual, ip in found
        if not ip.is_loopback
    )
    return [address for *_, address in ranked]


def local_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]

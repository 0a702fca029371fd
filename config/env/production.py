"""What must hold before a site on the open internet may start."""

from ipaddress import IPv4Network, IPv6Network, ip_network

from config.env import variables
from config.env.data_folder import StartupError
from config.env.public_url import port_of, public_url
from config.env.stores import mail_server

Network = IPv4Network | IPv6Network


def refuse_unsafe_settings() -> None:
    """Stop the start with every fault named, but no value that may be secret."""
    key, url = variables.text("RAVSPEL_SECRET_KEY"), public_url()
    mail_url = variables.text("RAVSPEL_MAIL_URL")
    mail = mail_server(mail_url) if mail_url else {}
    faults = {
        "RAVSPEL_URL must be the site's https:// address.": not url.startswith("https://"),
        # Caddy reads the variable as it is written. A slash at its end would match only `/`.
        f"RAVSPEL_URL must be written as {url} with nothing after it.": (
            variables.text("RAVSPEL_URL").lower() not in (url, f"{url}:443")
        ),
        "RAVSPEL_HTTPS_PORT must be the port in the site's address.": (
            bool(url) and variables.positive("RAVSPEL_HTTPS_PORT", port_of(url)) != port_of(url)
        ),
        "RAVSPEL_SECRET_KEY must be at least 50 random characters.": (
            len(key) < 50 or len(set(key)) < 10 or key.startswith("django-insecure-")
        ),
        "RAVSPEL_PROXIES must name the proxy's addresses, and not every address.": (
            not proxies() or any(network.prefixlen == 0 for network in proxies())
        ),
        "RAVSPEL_DEBUG must be off.": variables.text("RAVSPEL_DEBUG") == "1",
        "RAVSPEL_ALLOWED_HOSTS must not hold *.": "*" in variables.names("RAVSPEL_ALLOWED_HOSTS"),
        "RAVSPEL_TIME_SCALE must be 1.": variables.positive("RAVSPEL_TIME_SCALE", 1.0) != 1,
        "RAVSPEL_MAIL_URL must use smtp+tls or smtp+ssl when it has a password.": (
            bool(mail.get("password")) and not (mail["use_tls"] or mail["use_ssl"])
        ),
    }
    if found := [fault for fault, is_so in faults.items() if is_so]:
        raise StartupError(f"In production: {' '.join(found)}")


def proxies() -> list[Network]:
    try:
        return [ip_network(name) for name in variables.names("RAVSPEL_PROXIES")]
    except ValueError:
        raise StartupError(
            "RAVSPEL_PROXIES must be addresses or networks, such as 127.0.0.1,10.0.0.0/8."
        ) from None

"""The site's own addresses: links and QR codes to hand out, and telling its own from others'."""

from base64 import b64encode
from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

import qrcode
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.http import url_has_allowed_host_and_scheme
from qrcode.image.svg import SvgPathFillImage


def public_url(request: HttpRequest, path: str) -> str:
    """The address to hand out for a path. With `--lan`, the host's localhost would not do."""
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )


def qr_data_url(url: str) -> str:
    picture = qrcode.make(url, image_factory=SvgPathFillImage, border=3)
    return f"data:image/svg+xml;base64,{b64encode(picture.to_string()).decode()}"


def is_own_path(url: str) -> bool:
    """Whether a form may send its visitor on to this address."""
    return url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)


def is_foreign_origin(headers: Mapping[str, str]) -> bool:
    """Whether another site's page opened the socket. Scheme and port count too."""
    if (origin := headers.get("origin")) is None:
        return False
    host = headers.get("host", "").lower()
    is_secure = settings.PRODUCTION or headers.get("x-forwarded-proto", "").startswith("https")
    own = f"{'https' if is_secure else 'http'}://{host}"
    known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return not (known and origin.lower() in (own, settings.PUBLIC_URL or own))


def is_loopback(url: str) -> bool:
    """Whether a link works on this machine only."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

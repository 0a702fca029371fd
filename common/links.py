"""Addresses to hand to a friend."""

from base64 import b64encode

import qrcode
from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme
from qrcode.image.svg import SvgPathFillImage


def public_url(request: HttpRequest, path: str) -> str:
    """With `--lan` the host may browse on localhost, which is of no use to a phone."""
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )


def qr_data_url(url: str) -> str:
    picture = qrcode.make(url, image_factory=SvgPathFillImage, border=3)
    return f"data:image/svg+xml;base64,{b64encode(picture.to_string()).decode()}"


def is_own_path(url: str) -> bool:
    return url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)

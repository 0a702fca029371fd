"""The push services that the site sends to, and the key by which they know it (VAPID)."""

import re
from base64 import urlsafe_b64encode
from email.utils import parseaddr
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac

from common.links import is_loopback

# Those of Chrome and its kin, Firefox, Safari and Edge.
_KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[-a-z0-9]+\.push\.apple\.com|[-a-z0-9]+\.notify\.windows\.com)"
)
# Stricter than any URL parser, so that none can find another host in it.
_ENDPOINT = re.compile(
    r"(https?://[-.a-z0-9]+(?::[0-9]{1,5})?)(?:/[-\w.~%!$&'()*+,;=:@/?]*)?", re.A
)


def service_of(endpoint: str) -> str | None:
    """The origin of an endpoint that the site may send to. Endpoints come from users."""
    found = _ENDPOINT.fullmatch(endpoint)
    is_allowed = found and (_KNOWN.fullmatch(found[1]) or found[1] in settings.PUSH_ORIGINS)
    return found[1] if found and is_allowed else None


def private_key() -> ec.EllipticCurvePrivateKey:
    """The site's key. It derives from the secret key, which every process and backup has."""
    # The salt is data: change it, and every subscription is lost.
    digest = salted_hmac("accounts.push", "", algorithm="sha256").digest()
    # Half the range, which is sure to be below the order of the curve.
    return ec.derive_private_key(int.from_bytes(digest) // 2 + 1, ec.SECP256R1())


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def contact() -> str:
    """Whom a push service may turn to about the site. Apple's refuses an address at localhost."""
    if settings.PUBLIC_URL.startswith("https:") and not is_loopback(settings.PUBLIC_URL):
        return f"https://{urlsplit(settings.PUBLIC_URL).netloc}"
    address = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    return f"mailto:{address if '.' in address.partition('@')[2] else 'ravspel@example.com'}"

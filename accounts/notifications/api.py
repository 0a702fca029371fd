"""The REST routes by which a browser subscribes to pushes."""

from base64 import b64decode, urlsafe_b64encode
from contextlib import suppress
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django.urls import path
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request

from accounts.authentication import caller
from accounts.notifications import push_services, subscriptions
from common.api import Serializer, on_one_path, route, string_list


class PushKeySerializer(Serializer):
    public_key = serializers.CharField(help_text="The `applicationServerKey`, in base64url.")


class BrowserKeysSerializer(Serializer):
    p256dh = serializers.CharField(max_length=100, help_text="A P-256 point, in base64url.")
    auth = serializers.CharField(max_length=100, help_text="16 bytes, in base64url.")

    def validate_p256dh(self, text: str) -> str:
        point = _read_key(text, 65)
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise _bad_key() from None
        return urlsafe_b64encode(point).decode()

    def validate_auth(self, text: str) -> str:
        return urlsafe_b64encode(_read_key(text, 16)).decode()


class PushSubscriptionSerializer(Serializer):
    endpoint = serializers.CharField(max_length=2000)
    keys = BrowserKeysSerializer()


class PushEndpointsSerializer(Serializer):
    endpoints = string_list()


def _read_key(text: str, size: int) -> bytes:
    with suppress(ValueError):
        bare = text.rstrip("=")
        if len(key := b64decode(bare + "=" * (-len(bare) % 4), b"-_", validate=True)) == size:
            return key
    raise _bad_key()


def _bad_key() -> serializers.ValidationError:
    return serializers.ValidationError(gettext("That is not a key as a browser gives it."))


@route("GET", PushKeySerializer)
def key(request: Request) -> dict[str, str]:
    """The site's VAPID key, which a browser subscribes with."""
    return {"public_key": push_services.public_key()}


@route("GET", PushEndpointsSerializer)
def subscribed(request: Request) -> dict[str, list[str]]:
    """The endpoints that this session or token has subscribed."""
    return _endpoints(request)


@route("POST", PushEndpointsSerializer, PushSubscriptionSerializer, status=201)
def subscribe(request: Request, asked: dict[str, Any]) -> dict[str, list[str]]:
    """Have your notifications pushed to a browser's `PushSubscription`, until this log-in ends."""
    subscriptions.subscribe(request, caller(request), asked["endpoint"], **asked["keys"])
    return _endpoints(request)


@route("DELETE", None, status=204)
def unsubscribe(request: Request) -> None:
    """End the subscriptions of this session or token."""
    subscriptions.of_login(request, caller(request)).delete()


def _endpoints(request: Request) -> dict[str, list[str]]:
    own = subscriptions.of_login(request, caller(request)).order_by("pk")
    return {"endpoints": list(own.values_list("endpoint", flat=True))}


urlpatterns = [
    path("", key),
    path("subscriptions/", on_one_path(subscribed, subscribe, unsubscribe, private=True)),
]

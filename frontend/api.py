"""What the REST routes of all apps have in common."""

from typing import Any, cast

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from accounts.models import User
from games.engine import GAMES

Shape = serializers.Serializer[dict[str, Any]]


def caller(request: Request) -> User:
    """For a route whose permissions let nobody else this far."""
    return cast(User, request.user)


def read(shape: type[Shape], data: Any) -> dict[str, Any]:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def known_game(key: str) -> str:
    if key not in GAMES:
        raise NotFound(_("There is no such game."))
    return key


def game_field(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(GAMES), **options)


def numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)

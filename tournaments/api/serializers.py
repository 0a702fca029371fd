"""The types that the tournament routes accept. The actions check the values."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api import StrictBooleanField, StrictIntegerField
from games.engine import GAMES
from games.tables.state.paces import PACES
from tournaments.models import Format, Repeat, Stage


@extend_schema_field(OpenApiTypes.DATETIME)
class _Moment(serializers.Field[datetime, Any, str, Any]):
    """Unlike DRF's own field, it leaves a time with no offset for the time zone to decide."""

    def to_internal_value(self, data: Any) -> datetime:
        try:
            return datetime.fromisoformat(data)
        except (TypeError, ValueError):
            message = gettext("Write the time like 2027-01-14T19:00:00+01:00.")
            raise serializers.ValidationError(message) from None


class NewTournament(serializers.Serializer[dict[str, Any]]):
    name = serializers.CharField()
    game = serializers.ChoiceField(list(GAMES))
    starts_at = _Moment()
    time_zone = serializers.CharField(required=False)
    repeat = serializers.ChoiceField(Repeat.values, required=False)
    format = serializers.ChoiceField(Format.values, required=False)
    pace = serializers.ChoiceField(list(PACES), required=False)
    options = serializers.DictField(required=False)
    table_size = StrictIntegerField(required=False)
    rounds = StrictIntegerField(required=False)
    advance = StrictIntegerField(required=False)
    check_in_minutes = StrictIntegerField(required=False)
    break_seconds = StrictIntegerField(required=False)
    cap_minutes = StrictIntegerField(required=False, allow_null=True)
    min_rating = StrictIntegerField(required=False, allow_null=True)
    max_rating = StrictIntegerField(required=False, allow_null=True)
    max_players = StrictIntegerField(required=False, allow_null=True)
    final_table = StrictBooleanField(required=False)
    house_bots = StrictBooleanField(required=False)
    private = StrictBooleanField(required=False)
    rated = StrictBooleanField(required=False)


class Filter(serializers.Serializer[dict[str, Any]]):
    status = serializers.ChoiceField(Stage.values, required=False)
    game = serializers.ChoiceField(list(GAMES), required=False)


class Extension(serializers.Serializer[dict[str, Any]]):
    seconds = StrictIntegerField(required=False)


class Wish(serializers.Serializer[dict[str, Any]]):
    wanted = StrictBooleanField(default=True)


class NewResult(serializers.Serializer[dict[str, Any]]):
    places = serializers.ListField(child=StrictIntegerField())
    reason = serializers.CharField()

"""The serializer and the fields that the REST routes of all apps build on."""

from datetime import datetime
from functools import cache
from typing import Any

from rest_framework import serializers

from common.times import iso_time


# It has no docstring, since the OpenAPI document would show that for every subclass.
class Serializer(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        """Validate a request's data and return it, or raise ValidationError."""
        serializer = cls(data=data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    @classmethod
    def write(cls, instance: Any) -> dict[str, Any]:
        """Return the answer for an object, or for a dictionary of the fields' sources."""
        return _shared(cls).to_representation(instance)


@cache
def _shared(serializer: type[Serializer]) -> Serializer:
    """One instance for all answers: a new one copies its fields, which costs more than writing."""
    return serializer()


def integer_list(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def string_list(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class StrictBooleanField(serializers.BooleanField):
    """JSON's true or false, and not "no" or 0."""

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class StrictIntegerField(serializers.IntegerField):
    """A whole JSON number, and not "2" or 2.0."""

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class MillisecondField(serializers.DateTimeField):
    """Writes a datetime, or Unix seconds, to the millisecond."""

    def to_representation(self, value: datetime | float) -> Any:
        return iso_time(value.timestamp() if isinstance(value, datetime) else value)


class BlankAsNull(serializers.Field[Any, Any, Any, Any]):
    """A mixin for a text field, which writes an empty column as null."""

    def get_attribute(self, instance: Any) -> Any:
        return super().get_attribute(instance) or None


class OptionalTextField(BlankAsNull, serializers.CharField):
    pass

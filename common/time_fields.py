"""The fields of the API and of forms that take a time. Both read it with `read_time`."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext
from rest_framework import serializers

from common.times import read_time


class WallTimeField(serializers.DateTimeField):
    """Takes a time, or a date as its midnight. With no offset it is left naive."""

    def to_internal_value(self, value: Any) -> datetime:
        try:
            return read_time(value if isinstance(value, str) else "", allow_date=True)
        except ValueError:
            message = gettext("Write the time like 2027-01-14T19:00:00+01:00.")
            raise serializers.ValidationError(message) from None


class MomentField(WallTimeField):
    """Takes a time or a date, which is in UTC unless it has an offset."""

    def to_internal_value(self, value: Any) -> datetime:
        return self.enforce_timezone(super().to_internal_value(value))


class WallTimeFormField(forms.Field):
    """Takes a date with a time. Unlike Django's field, it leaves it to the chosen time zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"})

    def to_python(self, value: Any) -> datetime | None:
        try:
            return read_time(str(value)) if value else None
        except ValueError:
            raise forms.ValidationError(gettext("There is no such date or time.")) from None

"""What the table routes accept."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from common.api import Switch, WholeNumber
from games.bots import LEVELS
from games.engine import GAMES
from games.engine.options import InvalidSetup
from games.engine.seal import VALUE_PATTERN
from games.tables.paces import PACES


class NewTable(serializers.Serializer[dict[str, Any]]):
    game = serializers.ChoiceField(list(GAMES))
    seats = WholeNumber()
    options = serializers.DictField(default=dict)
    bots = serializers.ListField(child=serializers.ChoiceField(LEVELS), default=list)
    pace = serializers.ChoiceField(list(PACES), default="normal")
    rated = Switch(default=False)
    private = Switch(default=False)
    allow_bot_accounts = Switch(default=False, help_text="Always, if the caller is one.")
    min_rating = WholeNumber(default=None, allow_null=True)
    max_rating = WholeNumber(default=None, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        try:
            GAMES[attrs["game"]].make_setup(attrs["seats"], attrs["options"])
        except InvalidSetup as error:
            raise serializers.ValidationError({error.field: str(error)}) from None
        if len(attrs["bots"]) >= attrs["seats"]:
            raise serializers.ValidationError({"bots": _("The bots must leave a seat for you.")})
        return attrs


class NewBot(serializers.Serializer[dict[str, Any]]):
    level = serializers.ChoiceField(LEVELS)


class SealValue(serializers.Serializer[dict[str, Any]]):
    hash = serializers.CharField()
    value = serializers.RegexField(
        VALUE_PATTERN,
        error_messages={"invalid": gettext_lazy("Send 1 to 64 of the characters 0–9 and a–f.")},
    )

"""What the table routes accept."""

import time
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers
from rest_framework import serializers as fields

from common.api import Shape, StrictBooleanField, StrictIntegerField, integer_list, string_list
from common.times import iso_time
from frontend.catalogue import game_field
from games.bots import LEVELS
from games.engine import GAMES
from games.engine.game import Json
from games.engine.options import InvalidSetup
from games.engine.seal import VALUE_PATTERN
from games.tables.models import Table
from games.tables.state.paces import PACES
from games.tables.state.snapshot import TableSnapshot
from games.tables.store.queries import take_snapshot


class NewTable(serializers.Serializer[dict[str, Any]]):
    game = serializers.ChoiceField(list(GAMES))
    seats = StrictIntegerField()
    options = serializers.DictField(default=dict)
    bots = serializers.ListField(child=serializers.ChoiceField(LEVELS), default=list)
    pace = serializers.ChoiceField(list(PACES), default="normal")
    rated = StrictBooleanField(default=False)
    private = StrictBooleanField(default=False)
    allow_bot_accounts = StrictBooleanField(
        default=False, help_text="Always, if the caller is one."
    )
    min_rating = StrictIntegerField(default=None, allow_null=True)
    max_rating = StrictIntegerField(default=None, allow_null=True)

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


class Result(Shape):
    reason = fields.CharField()
    places = integer_list(allow_null=True, help_text="Null if the match was called off.")
    forfeited = integer_list()


class TableSeat(Shape):
    seat = fields.IntegerField()
    name = fields.CharField()
    bot = fields.CharField(allow_null=True, help_text="A house bot's level.")
    bot_account = fields.BooleanField()
    by_token = fields.BooleanField(help_text="At a rated table: a person plays through a token.")
    stand_in = fields.BooleanField(help_text="A bot holds this person's seat.")
    resigned = fields.BooleanField()
    rating = fields.IntegerField(allow_null=True)
    provisional = fields.BooleanField(allow_null=True)
    present = fields.BooleanField()
    tapped = fields.BooleanField()


class TableSeal(Shape):
    hash = fields.CharField()
    values = fields.ListField(child=fields.CharField(allow_null=True))


class Rematch(Shape):
    id = fields.CharField()
    names = string_list()


class TableTerms(Shape):
    id = fields.CharField()
    game = game_field()
    status = fields.ChoiceField(["open", "playing", "over", "closed"])
    size = fields.IntegerField()
    options = fields.DictField()
    pace = fields.CharField()
    rated = fields.BooleanField()
    min_rating = fields.IntegerField(allow_null=True)
    max_rating = fields.IntegerField(allow_null=True)
    allow_bot_accounts = fields.BooleanField()


class TableSerializer(TableTerms):
    private = fields.BooleanField()
    tournament = fields.CharField(allow_null=True)
    cap_at = fields.DateTimeField(allow_null=True, help_text="The time cap of its round.")
    last_deal = fields.BooleanField(help_text="The cap has been reached.")
    seal = TableSeal()
    started = fields.BooleanField()
    hints = fields.BooleanField()
    paused = fields.BooleanField()
    host = fields.IntegerField(allow_null=True)
    spectators = fields.IntegerField()
    seats = TableSeat(many=True)
    deadline = fields.DateTimeField(allow_null=True)
    clock_seconds = fields.FloatField(allow_null=True)
    now = fields.DateTimeField()
    rematch = Rematch(allow_null=True)
    result = Result(allow_null=True)


class Hint(Shape):
    seq = fields.IntegerField()
    move = fields.DictField()
    why = fields.CharField()


class SeatLink(Shape):
    url = fields.CharField()
    qr = fields.CharField(help_text="The link's QR code, as a data: URL.")


def describe_table(table: Table) -> Json:
    return describe(take_snapshot(table))


def describe(table: TableSnapshot) -> Json:
    return {
        "id": table.id,
        "game": table.game,
        "options": table.options,
        "pace": table.pace_name,
        "private": table.private,
        "rated": table.rated,
        "min_rating": table.min_rating,
        "max_rating": table.max_rating,
        "tournament": table.tournament or None,
        "cap_at": iso_time(table.cap_at),
        "last_deal": table.last_deal,
        "allow_bot_accounts": table.allow_bot_accounts,
        "seal": {"hash": table.seal_hash, "values": table.seal_values},
        "status": table.status,
        "started": table.started,
        "hints": table.started and table.gives_hints,
        "paused": table.paused,
        "size": table.size,
        "host": table.seat_of(table.host_id),
        "spectators": table.spectators,
        "seats": [
            {
                "seat": one.seat,
                "name": one.name,
                "bot": one.bot,
                "bot_account": one.bot_account,
                "by_token": one.by_token,
                "stand_in": one.seat in table.timing.stand_ins,
                "resigned": one.seat in table.timing.resigned,
                "rating": one.standing and one.standing.shown,
                "provisional": one.standing and one.standing.provisional,
                "present": one.present,
                "tapped": one.seat in table.timing.tapped,
            }
            for one in table.seats
        ],
        "deadline": iso_time(table.deadline()),
        "clock_seconds": table.clock_seconds(),
        "now": iso_time(time.time()),
        "rematch": table.rematch,
        "result": table.result,
    }

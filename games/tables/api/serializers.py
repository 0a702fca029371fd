"""What the table routes take and answer. The socket sends the same table. It has no card."""

import time
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from msgspec.structs import asdict
from rest_framework import serializers as fields

from common.api import (
    BoundedListField,
    MillisecondField,
    OptionalTextField,
    Serializer,
    StrictBooleanField,
    StrictIntegerField,
    integer_list,
    string_list,
)
from common.times import iso_time
from frontend.catalogue import game_field
from games.bots import LEVELS
from games.engine import GAMES
from games.engine.game import Json
from games.engine.options import InvalidSetup
from games.engine.seal import VALUE_PATTERN
from games.tables.models import Status, Table
from games.tables.state.paces import FOR_PEOPLE, PACES
from games.tables.state.seat_changes import SeatChangeKind
from games.tables.state.snapshot import TableSnapshot
from games.tables.store.queries import take_snapshot

MOST_SEATS = max(game.seats[-1] for game in GAMES.values())

# Requests


class NewTableSerializer(Serializer):
    game = game_field()
    seats = StrictIntegerField()
    options = fields.DictField(default=dict)
    bots = BoundedListField(child=fields.ChoiceField(LEVELS), max_length=MOST_SEATS, default=list)
    pace = fields.ChoiceField(list(PACES), default="normal")
    turn_hours = StrictIntegerField(
        default=None, allow_null=True, help_text="At the pace `days`: 12, 24 (the default) or 72."
    )
    rated = StrictBooleanField(default=False)
    private = StrictBooleanField(default=False)
    allow_bot_accounts = StrictBooleanField(
        default=False, help_text="Always, if the caller is one."
    )
    min_rating = StrictIntegerField(default=None, allow_null=True)
    max_rating = StrictIntegerField(default=None, allow_null=True)
    club = fields.CharField(
        source="opened_for",
        default=None,
        allow_null=True,
        allow_blank=True,
        help_text="A club of yours. The table is then private, and its match counts there.",
    )

    def validate_club(self, club: str | None) -> str | None:
        return club or None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        try:
            GAMES[attrs["game"]].make_setup(attrs["seats"], attrs["options"])
        except InvalidSetup as error:
            raise fields.ValidationError({error.field: str(error)}) from None
        if len(attrs["bots"]) >= attrs["seats"]:
            raise fields.ValidationError({"bots": _("The bots must leave a seat for you.")})
        return attrs


class NewBotSerializer(Serializer):
    level = fields.ChoiceField(LEVELS)


class PaceSerializer(Serializer):
    pace = fields.ChoiceField(FOR_PEOPLE)


class SealValueSerializer(Serializer):
    hash = fields.CharField()
    value = fields.RegexField(
        VALUE_PATTERN,
        error_messages={"invalid": gettext_lazy("Send 1 to 64 of the characters 0–9 and a–f.")},
    )


# Answers


class ResultSerializer(Serializer):
    reason = fields.CharField()
    places = integer_list(allow_null=True, help_text="Null if the match was called off.")
    forfeited = integer_list()


class SeatSerializer(Serializer):
    seat = fields.IntegerField()
    name = fields.CharField()
    bot = OptionalTextField(allow_null=True, help_text="A house bot's level.")
    face = fields.CharField(help_text="An animal; `tin-` and an animal for a house bot.")
    colour = fields.CharField()
    bot_account = fields.BooleanField()
    rating = fields.IntegerField(source="standing.shown", allow_null=True)
    provisional = fields.BooleanField(source="standing.provisional", allow_null=True)


class TableSeatSerializer(SeatSerializer):
    by_token = fields.BooleanField(help_text="At a rated table: a person plays through a token.")
    stand_in = fields.BooleanField(help_text="A bot holds this person's seat.")
    resigned = fields.BooleanField()
    removed = fields.BooleanField(help_text="By the host. A bot has the seat, under the same name.")
    present = fields.BooleanField()
    tapped = fields.BooleanField()
    nudged = fields.BooleanField(help_text="This seat has nudged whoever is to move.")
    holiday_until = MillisecondField(allow_null=True, help_text="At a table over days.")


class TableSealSerializer(Serializer):
    hash = fields.CharField(source="seal_hash")
    values = fields.ListField(source="seal_values", child=fields.CharField(allow_null=True))


class RematchSerializer(Serializer):
    id = fields.CharField()
    names = string_list()


class SeatChangeSerializer(Serializer):
    number = fields.IntegerField()
    seq = fields.IntegerField(help_text="How many moves had been made.")
    kind = fields.CharField(help_text=", ".join(SeatChangeKind))
    seat = fields.IntegerField()
    by = fields.IntegerField(allow_null=True)


class TableTermsSerializer(Serializer):
    id = fields.CharField()
    game = game_field()
    status = fields.ChoiceField(Status.values)
    size = fields.IntegerField()
    options = fields.DictField()
    pace = fields.CharField()
    turn_hours = fields.IntegerField(allow_null=True)
    rated = fields.BooleanField()
    min_rating = fields.IntegerField(allow_null=True)
    max_rating = fields.IntegerField(allow_null=True)
    allow_bot_accounts = fields.BooleanField()


class TableSerializer(TableTermsSerializer):
    pace = fields.CharField(source="pace_name")
    private = fields.BooleanField()
    tournament = OptionalTextField(allow_null=True)
    preset = fields.BooleanField(help_text="A challenge's deal. Its seal takes no values.")
    cap_at = MillisecondField(
        allow_null=True, help_text="The time cap of its round, or when its challenge closes."
    )
    last_deal = fields.BooleanField(help_text="The cap has been reached.")
    seal = TableSealSerializer(source="*")
    started = fields.BooleanField()
    hints = fields.BooleanField(source="gives_hints")
    paused = fields.BooleanField()
    host = fields.IntegerField(source="host_seat", allow_null=True)
    spectators = fields.IntegerField()
    seats = fields.SerializerMethodField()
    deadline = MillisecondField(allow_null=True)
    clock_seconds = fields.FloatField(allow_null=True)
    now = fields.SerializerMethodField()
    rematch = RematchSerializer(allow_null=True)
    result = ResultSerializer(allow_null=True)
    seat_changes = SeatChangeSerializer(many=True)

    def to_representation(self, table: Table | TableSnapshot) -> Json:
        return super().to_representation(
            take_snapshot(table) if isinstance(table, Table) else table
        )

    @extend_schema_field(TableSeatSerializer(many=True))
    def get_seats(self, table: TableSnapshot) -> list[Json]:
        timing = table.timing
        sets = {"stand_in": timing.stand_ins, "resigned": timing.resigned, "tapped": timing.tapped}
        sets["removed"] = frozenset(one.seat for one in table.seats if one.removed_user_id)
        sets["nudged"], now = timing.nudged, time.time()
        return [
            TableSeatSerializer.write(
                asdict(one)
                | {key: one.seat in sets[key] for key in sets}
                | {"holiday_until": one.holiday_until(now)}
            )
            for one in table.seats
        ]

    @extend_schema_field(fields.DateTimeField())
    def get_now(self, table: TableSnapshot) -> str | None:
        return iso_time(time.time())


class HintSerializer(Serializer):
    seq = fields.IntegerField()
    move = fields.DictField()
    why = fields.CharField()


class SeatLinkSerializer(Serializer):
    url = fields.CharField()
    qr = fields.CharField(help_text="The link's QR code, as a data: URL.")

"""What the lobby's routes take and answer. Its socket and its page show the same."""

from typing import Any

from rest_framework import serializers as fields

from accounts.models import Colour, Face
from common.api import MillisecondField, Serializer, string_list
from common.paging import PageQuery
from frontend.catalogue import GameTitleField, game_field
from games.lobby.models import Seek
from games.lobby.quick_match import offers_bots
from games.tables.api.serializers import SeatSerializer, TableTermsSerializer
from games.tables.models import LIVE, Status

# Requests


class TableFilter(PageQuery):
    status = fields.ChoiceField([str(status) for status in LIVE], default=Status.OPEN.value)
    game = game_field(required=False)


class NewSeekSerializer(Serializer):
    game = game_field()


class NewInvitationSerializer(Serializer):
    table = fields.CharField()
    name = fields.CharField()


class NewLookSerializer(Serializer):
    face = fields.ChoiceField(Face.values)
    colour = fields.ChoiceField(Colour.values)


class AcceptQuery(Serializer):
    unless_playing = fields.BooleanField(
        default=False, help_text="Refuse if you have a running match with a clock or a rating."
    )


# Answers


class ListedSeatSerializer(SeatSerializer):
    guest = fields.BooleanField()


class ListedTableSerializer(TableTermsSerializer):
    yours = fields.BooleanField()
    eligible = fields.BooleanField(help_text="Whether you meet its terms.")
    seats = ListedSeatSerializer(many=True)


class InvitationSerializer(Serializer):
    id = fields.CharField()
    from_guest = fields.BooleanField(source="sender.is_guest")
    from_bot = fields.BooleanField(source="sender.is_bot")
    table = fields.CharField(source="table_id")
    game = game_field(source="table.game")
    title = GameTitleField(source="table.game")
    pace = fields.CharField(source="table.pace")
    turn_hours = fields.IntegerField(source="table.turn_hours", allow_null=True)
    rated = fields.BooleanField(source="table.rated")
    rematch = fields.BooleanField(source="is_rematch", help_text="Of a match that you played.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"from": fields.CharField(source="sender.name")}


class SeekSerializer(Serializer):
    game = game_field()
    title = GameTitleField(source="game")
    rated = fields.SerializerMethodField()
    since = MillisecondField()
    offers_bots = fields.SerializerMethodField()
    paused = fields.BooleanField(help_text="True while you play a match with a clock.")
    table = fields.CharField(
        source="table_id", allow_null=True, help_text="Null until you are paired."
    )

    def get_rated(self, seek: Seek) -> bool:
        return seek.table.rated if seek.table else seek.rated

    def get_offers_bots(self, seek: Seek) -> bool:
        return offers_bots(seek)


class AccountSerializer(Serializer):
    username = fields.CharField(source="user.name")
    face = fields.CharField(source="look.face")
    colour = fields.CharField(source="look.colour")
    bot = fields.BooleanField(source="user.is_bot")
    shut_out = fields.BooleanField(help_text="Whether you are suspended or banned.")
    tables = string_list(help_text="Those where you have a seat, and that are open or in play.")
    your_turn = string_list(help_text="The tables that wait for you, the most urgent first.")

"""What the routes of matches and players take and answer."""

from typing import Any

from rest_framework import serializers as fields

from common.api import OptionalTextField, Serializer, integer_list, string_list
from common.paging import PageQuery
from frontend.catalogue import game_field
from games.matches.api.loading import LoadedMatch
from games.ratings.api.serializers import StandingSerializer
from games.ratings.models import Reason
from games.tables.api.serializers import ResultSerializer

_MOMENT = ["iso-8601", "%Y-%m-%d"]


# Requests


class GameFilter(PageQuery):
    game = game_field(required=False)


class HistoryFilter(GameFilter):
    since = fields.DateTimeField(
        required=False, input_formats=_MOMENT, help_text="Ended then or later. A date is in UTC."
    )
    until = fields.DateTimeField(required=False, input_formats=_MOMENT, help_text="Ended before.")


class MatchFilter(HistoryFilter):
    player = fields.CharField(required=False)
    tournament = fields.CharField(required=False)


class RecordFilter(MatchFilter):
    limit = fields.IntegerField(min_value=1, required=False, help_text="1,000 at most.")


class OpponentFilter(Serializer):
    game = game_field(required=False)
    opponent = fields.CharField(required=False)


class StatesQuery(Serializer):
    seat = fields.RegexField(r"^(open|[0-9])$", default="open", help_text="A seat, or `open`.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"from": fields.IntegerField(min_value=0, default=0)}


# Answers


class _BySeat(fields.ListField):
    """One attribute of each of a match's players. The list is null if any of them lacks it."""

    def get_attribute(self, instance: LoadedMatch) -> Any:
        values = [getattr(player, str(self.source)) for player in instance.players]
        return None if None in values else values


class _Verbatim(fields.ListField):
    """A stored list, as it is. A thousand records have too many moves to copy one by one."""

    def to_representation(self, data: Any) -> Any:
        return data


class ChangeSerializer(Serializer):
    before = fields.FloatField()
    change = fields.FloatField()


class MatchSerializer(Serializer):
    id = fields.CharField(source="match.pk")
    game = game_field(source="match.game")
    started_at = fields.DateTimeField(source="match.started_at")
    ended_at = fields.DateTimeField(source="match.ended_at")
    players = _BySeat(
        source="name", child=fields.CharField(), help_text="By seat, like the other lists."
    )
    kinds = _BySeat(
        source="kind", child=fields.ChoiceField(["account", "guest", "bot_account", "house_bot"])
    )
    by_token = _BySeat(child=fields.BooleanField())
    totals = _BySeat(source="total", child=fields.IntegerField())
    places = _BySeat(
        source="place",
        child=fields.IntegerField(),
        allow_null=True,
        help_text="Null if the match was called off.",
    )
    rated = fields.BooleanField(source="match.rated")
    ratings = ChangeSerializer(many=True, allow_null=True)
    voided = fields.BooleanField(source="match.voided")
    result = ResultSerializer(
        source="match.result", allow_null=True, help_text="If it ended early or has forfeits."
    )


class RecordSealSerializer(Serializer):
    method = fields.CharField()
    hash = fields.CharField()
    secret = fields.CharField()
    values = fields.ListField(child=fields.CharField(allow_null=True))


class RecordSerializer(Serializer):
    format = fields.IntegerField()
    game = game_field()
    rules_version = fields.IntegerField()
    seats = fields.IntegerField()
    options = fields.DictField()
    first_seat = fields.IntegerField()
    id = fields.CharField()
    players = string_list()
    started_at = fields.DateTimeField()
    ended_at = fields.DateTimeField()
    voided = fields.BooleanField()
    with_bots = fields.BooleanField()
    shuffles = _Verbatim(child=fields.ListField())
    moves = _Verbatim(child=fields.DictField())
    seal = RecordSealSerializer()
    result = ResultSerializer(required=False)


class StateSerializer(Serializer):
    type = fields.CharField()
    game = game_field()
    options = fields.DictField()
    seat = fields.IntegerField()
    seq = fields.IntegerField()
    move = fields.DictField(allow_null=True)
    view = fields.DictField()
    waiting = integer_list()
    open = fields.BooleanField(required=False, help_text="True if every card shows.")
    # A live state's keys, which a replay leaves empty.
    legal = fields.ListField(child=fields.DictField())
    by = fields.CharField(allow_null=True)
    deadline = fields.DateTimeField(allow_null=True)
    clock_seconds = fields.FloatField(allow_null=True)


class PlayerSerializer(Serializer):
    username = fields.CharField()
    bot = fields.BooleanField()
    ratings = fields.DictField(child=StandingSerializer(), help_text="By game.")


class LedgerEntrySerializer(ChangeSerializer):
    game = game_field()
    match = OptionalTextField(
        source="match_id", allow_null=True, help_text="Null for an unlisted one."
    )
    reason = fields.ChoiceField(Reason.values)
    rating = fields.FloatField(source="after", help_text="After the change.")
    at = fields.DateTimeField(source="made_at")


class RivalrySerializer(Serializer):
    opponent = fields.CharField(source="name")
    ahead = fields.IntegerField()
    level = fields.IntegerField()
    behind = fields.IntegerField()


class DaySerializer(Serializer):
    day = fields.DateField()
    matches = fields.IntegerField()


class LengthSerializer(Serializer):
    moves = fields.FloatField(allow_null=True)
    rounds = fields.FloatField(allow_null=True)
    seconds = fields.FloatField(allow_null=True)


class TableSizeSerializer(Serializer):
    seats = fields.IntegerField()
    matches = fields.IntegerField()
    wins_by_seat = fields.ListField(child=fields.FloatField(), help_text="A shared win is split.")
    wins_by_turn = fields.ListField(
        child=fields.FloatField(), help_text="The same, counted from the seat that started."
    )


class StatisticsSerializer(Serializer):
    matches = fields.IntegerField()
    days = DaySerializer(many=True, help_text="The days of the past year that had a match, in UTC.")
    mean_length = LengthSerializer()
    table_sizes = TableSizeSerializer(many=True)
    figures = fields.DictField(help_text="The game's own counts.")


class GameStatisticsSerializer(StatisticsSerializer):
    game = game_field()
    with_bots = StatisticsSerializer(
        help_text="Matches in which a bot had a seat. The rest leaves them out."
    )

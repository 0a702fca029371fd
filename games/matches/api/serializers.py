"""What the routes of matches and players take and answer."""

from rest_framework import serializers as fields

from common.api import Shape, integer_list, string_list
from common.paging import PageQuery
from frontend.catalogue import game_field
from games.ratings.api.serializers import Standing
from games.ratings.models import Reason
from games.tables.api.serializers import Result

_MOMENT = ["iso-8601", "%Y-%m-%d"]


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


class OpponentFilter(Shape):
    game = game_field(required=False)
    opponent = fields.CharField(required=False)


class StatesQuery(Shape):
    seat = fields.RegexField(r"^(open|[0-9])$", default="open", help_text="A seat, or `open`.")


# The key is a keyword in Python.
StatesQuery._declared_fields["from"] = fields.IntegerField(min_value=0, default=0)


class Change(Shape):
    before = fields.FloatField()
    change = fields.FloatField()


class Match(Shape):
    id = fields.CharField()
    game = game_field()
    started_at = fields.DateTimeField()
    ended_at = fields.DateTimeField()
    players = string_list(help_text="By seat, like the other lists.")
    kinds = fields.ListField(
        child=fields.ChoiceField(["account", "guest", "bot_account", "house_bot"])
    )
    by_token = fields.ListField(child=fields.BooleanField())
    totals = integer_list()
    places = integer_list(allow_null=True, help_text="Null if the match was called off.")
    rated = fields.BooleanField()
    ratings = Change(many=True, allow_null=True)
    voided = fields.BooleanField()
    result = Result(allow_null=True, help_text="If it ended early or has forfeits.")


class RecordSeal(Shape):
    method = fields.CharField()
    hash = fields.CharField()
    secret = fields.CharField()
    values = fields.ListField(child=fields.CharField(allow_null=True))


class Record(Shape):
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
    shuffles = fields.ListField(child=fields.ListField())
    moves = fields.ListField(child=fields.DictField())
    seal = RecordSeal()
    result = Result(required=False)


class State(Shape):
    seat = fields.IntegerField()
    seq = fields.IntegerField()
    move = fields.DictField(allow_null=True)
    view = fields.DictField()


class Player(Shape):
    username = fields.CharField()
    bot = fields.BooleanField()
    ratings = fields.DictField(child=Standing(), help_text="By game.")


class LedgerEntry(Change):
    game = game_field()
    match = fields.CharField(allow_null=True, help_text="Null for an unlisted one.")
    reason = fields.ChoiceField(Reason.values)
    rating = fields.FloatField(help_text="After the change.")
    at = fields.DateTimeField()


class Rivalry(Shape):
    opponent = fields.CharField()
    ahead = fields.IntegerField()
    level = fields.IntegerField()
    behind = fields.IntegerField()


class Day(Shape):
    day = fields.DateField()
    matches = fields.IntegerField()


class Length(Shape):
    moves = fields.FloatField(allow_null=True)
    rounds = fields.FloatField(allow_null=True)
    seconds = fields.FloatField(allow_null=True)


class TableSize(Shape):
    seats = fields.IntegerField()
    matches = fields.IntegerField()
    wins_by_seat = fields.ListField(child=fields.FloatField(), help_text="A shared win is split.")
    wins_by_turn = fields.ListField(
        child=fields.FloatField(), help_text="The same, counted from the seat that started."
    )


class Statistics(Shape):
    matches = fields.IntegerField()
    days = Day(many=True, help_text="The days of the past year that had a match, in UTC.")
    mean_length = Length()
    table_sizes = TableSize(many=True)
    figures = fields.DictField(help_text="The game's own counts.")


class GameStatistics(Statistics):
    game = game_field()
    with_bots = Statistics(help_text="Matches in which a bot had a seat. The rest leaves them out.")

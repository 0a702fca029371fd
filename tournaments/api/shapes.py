"""What the tournament routes answer, for the OpenAPI document."""

from rest_framework import serializers as fields

from common.api import Shape, integer_list, string_list
from frontend.catalogue import game_field
from tournaments.models import Cause, Format, Repeat, Stage, State


class TournamentTerms(Shape):
    id = fields.CharField()
    name = fields.CharField()
    organiser = fields.CharField()
    status = fields.ChoiceField(Stage.values)
    cause = fields.ChoiceField(Cause.values, allow_null=True, help_text="Why it was cancelled.")
    game = game_field()
    options = fields.DictField()
    pace = fields.CharField()
    format = fields.ChoiceField(Format.values)
    table_size = fields.IntegerField()
    planned_rounds = fields.IntegerField(allow_null=True)
    final_table = fields.BooleanField()
    advance = fields.IntegerField()
    house_bots = fields.BooleanField()
    check_in_minutes = fields.IntegerField()
    check_in_open = fields.BooleanField()
    break_seconds = fields.IntegerField()
    cap_minutes = fields.IntegerField(allow_null=True)
    private = fields.BooleanField()
    rated = fields.BooleanField()
    min_rating = fields.IntegerField(allow_null=True)
    max_rating = fields.IntegerField(allow_null=True)
    max_players = fields.IntegerField(allow_null=True)
    repeat = fields.ChoiceField(Repeat.values)
    time_zone = fields.CharField()
    series = fields.CharField()
    starts_at = fields.DateTimeField()
    next_round_at = fields.DateTimeField(allow_null=True)


class Correction(Shape):
    by = fields.CharField()
    before = integer_list(allow_null=True)
    reason = fields.CharField()


class RoundTable(Shape):
    id = fields.CharField()
    players = string_list()
    scored = fields.BooleanField()
    places = integer_list(allow_null=True)
    corrections = Correction(many=True)


class Round(Shape):
    number = fields.IntegerField()
    final = fields.BooleanField()
    tables = RoundTable(many=True)
    byes = string_list()


class StandingsLine(Shape):
    username = fields.CharField()
    points = fields.FloatField()
    opponents_points = fields.FloatField()
    first_places = fields.IntegerField()
    lot = fields.IntegerField()
    entry = fields.CharField()


class Entry(Shape):
    id = fields.CharField()
    username = fields.CharField()
    state = fields.ChoiceField(State.values)


class Tournament(TournamentTerms):
    rounds = Round(many=True, help_text="Those that have been paired.")
    standings = StandingsLine(many=True, help_text="Best first.")
    entries = Entry(many=True)

"""What the tournament routes take and answer. The actions check the values that they take."""

from typing import Any

from rest_framework import serializers as fields

from common.api import (
    BlankAsNull,
    BoundedListField,
    MillisecondField,
    OptionalTextField,
    Serializer,
    StrictBooleanField,
    StrictIntegerField,
    integer_list,
    string_list,
)
from common.time_fields import WallTimeField
from frontend.catalogue import game_field
from games.engine.game import Json
from games.engine.options import MAX_ROUNDS
from games.matches.real_cards import MOST_REPLACED, VERSION_LENGTH
from games.tables.api.serializers import MOST_SEATS
from games.tables.state.paces import LIVE_PACES
from tournaments.models import Cause, Format, Repeat, Scope, Stage, State, Tournament
from tournaments.running.listing import other_dates
from tournaments.running.scoreboard import Scoreboard, corrections_of

# Requests


class OwnerSerializer(Serializer):
    club = fields.CharField(
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="One that you lead. It is then for members.",
    )

    def validate_club(self, club: str | None) -> str:
        return club or ""


class NewTournamentSerializer(OwnerSerializer):
    name = fields.CharField()
    game = game_field()
    starts_at = WallTimeField()
    time_zone = fields.CharField(required=False)
    repeat = fields.ChoiceField(Repeat.values, required=False)
    last_date = fields.DateField(required=False, allow_null=True, input_formats=["%Y-%m-%d"])
    description = fields.CharField(required=False, allow_blank=True)
    co_organiser = fields.CharField(required=False, allow_blank=True, allow_null=True)
    format = fields.ChoiceField(Format.values, required=False)
    pace = fields.ChoiceField(LIVE_PACES, required=False)
    options = fields.DictField(required=False)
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
    real_cards = StrictBooleanField(required=False)
    house_bots = StrictBooleanField(required=False)
    private = StrictBooleanField(required=False)
    rated = StrictBooleanField(required=False)


class ScopeSerializer(Serializer):
    apply_to = fields.ChoiceField(Scope.values, required=False)


class TournamentChangeSerializer(ScopeSerializer, NewTournamentSerializer):
    def get_fields(self) -> dict[str, fields.Field[Any, Any, Any, Any]]:
        every = super().get_fields()
        del every["club"]
        for field in every.values():
            # An empty body is read as a form, in which a missing switch would mean false.
            field.required, field.default_empty_html = False, fields.empty
        return every


class NewMessageSerializer(Serializer):
    text = fields.CharField()


class TournamentFilter(Serializer):
    status = fields.ChoiceField(Stage.values, required=False)
    game = game_field(required=False)
    series = fields.CharField(required=False)


class ExtensionSerializer(Serializer):
    seconds = StrictIntegerField(required=False)


class WishSerializer(Serializer):
    wanted = StrictBooleanField(default=True)


class RoundsSerializer(Serializer):
    rounds = BoundedListField(
        child=fields.DictField(),
        max_length=int(MAX_ROUNDS.default),
        help_text="Each has `sums` and `caller` in FOX!, and `cards_left` in the others.",
    )
    version = fields.CharField(
        max_length=VERSION_LENGTH,
        required=False,
        help_text="Your own name for the result as you send it. Sent again, it changes nothing.",
    )


class CorrectedRoundsSerializer(RoundsSerializer):
    replaces = BoundedListField(
        child=fields.CharField(max_length=VERSION_LENGTH, allow_blank=True),
        max_length=MOST_REPLACED,
        required=False,
        help_text="The versions that you have seen. If another is stored, the answer is 409.",
    )


class NewResultSerializer(Serializer):
    places = BoundedListField(child=StrictIntegerField(), max_length=MOST_SEATS)
    reason = fields.CharField()


# Answers


class _CauseField(BlankAsNull, fields.ChoiceField):
    pass


class TournamentTermsSerializer(Serializer):
    id = fields.CharField()
    name = fields.CharField()
    organiser = fields.CharField(source="organiser.name")
    co_organiser = fields.CharField(source="co_organiser.name", allow_null=True)
    description = fields.CharField()
    status = fields.ChoiceField(Stage.values)
    cause = _CauseField(Cause.values, allow_null=True, help_text="Why it was cancelled.")
    game = game_field()
    options = fields.DictField()
    pace = fields.CharField()
    format = fields.ChoiceField(Format.values)
    table_size = fields.IntegerField()
    planned_rounds = fields.SerializerMethodField()
    final_table = fields.BooleanField()
    real_cards = fields.BooleanField()
    club = OptionalTextField(allow_null=True)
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
    last_date = fields.DateField(allow_null=True)
    series = fields.CharField()
    starts_at = MillisecondField()
    next_round_at = MillisecondField(allow_null=True)

    def get_planned_rounds(self, tournament: Tournament) -> int | None:
        return None if tournament.is_knockout else tournament.rounds


class _NameField(fields.CharField):
    """Writes an entry's id as its name on the scoreboard."""

    def to_representation(self, value: Any) -> str:
        board: Scoreboard = self.context["board"]
        return board.name_of(value)


class CorrectionSerializer(Serializer):
    by = fields.CharField(source="by.name")
    before = integer_list(allow_null=True)
    reason = fields.CharField()


class RoundTableSerializer(Serializer):
    id = fields.CharField(source="heat.key")
    players = string_list()
    scored = fields.BooleanField(source="heat.scored")
    places = integer_list(source="heat.places", allow_null=True)
    forfeited = integer_list(source="heat.forfeited", help_text="Seats.")
    no_shows = integer_list(source="heat.no_shows", help_text="Seats.")
    corrections = CorrectionSerializer(many=True)


class RoundSerializer(Serializer):
    number = fields.IntegerField()
    final = fields.BooleanField()
    tables = RoundTableSerializer(many=True)
    byes = fields.ListField(child=_NameField())


class StandingsLineSerializer(Serializer):
    username = _NameField(source="player")
    points = fields.FloatField()
    opponents_points = fields.FloatField(source="opponents")
    first_places = fields.IntegerField(source="firsts")
    lot = fields.IntegerField()
    entry = fields.CharField(source="player")


class EntrySerializer(Serializer):
    id = fields.CharField()
    username = _NameField(source="pk")
    state = fields.ChoiceField(State.values)
    hidden = fields.BooleanField(help_text="Whether the organiser took the name off the wall.")


class SeriesDateSerializer(Serializer):
    id = fields.CharField()
    starts_at = MillisecondField()
    status = fields.ChoiceField(Stage.values)


class EntrantsMessageSerializer(Serializer):
    by = fields.CharField(source="by.name")
    text = fields.CharField()
    sent_at = MillisecondField(source="made_at")


class EntrantsMessagesSerializer(Serializer):
    messages = EntrantsMessageSerializer(many=True, help_text="The latest first.")


class _FromContext(fields.ListSerializer[Any]):
    """A list that `write` has put in the context, under the field's name."""

    def get_attribute(self, instance: Any) -> Any:
        return self.context[str(self.field_name)]


class TournamentSerializer(TournamentTermsSerializer):
    rounds = _FromContext(child=RoundSerializer(), help_text="Those that have been paired.")
    standings = _FromContext(child=StandingsLineSerializer(), help_text="Best first.")
    entries = _FromContext(child=EntrySerializer())
    other_dates = _FromContext(child=SeriesDateSerializer(), help_text="Of its series.")

    @classmethod
    def write(cls, tournament: Tournament) -> Json:
        """Read a tournament's rounds, standings and entries, and write it with them."""
        board, corrections = Scoreboard(tournament), corrections_of(tournament)
        rounds = [
            {
                "number": heats[0].round,
                "final": heats[0].is_final,
                "tables": [
                    {
                        "heat": heat,
                        "players": map(board.name_of, heat.lineup),
                        "corrections": corrections.get(heat.pk, []),
                    }
                    for heat in heats
                    if heat.key
                ],
                "byes": [heat.lineup[0] for heat in heats if not heat.key],
            }
            for heats in board.rounds
        ]
        lists = {"rounds": rounds, "standings": board.lines, "entries": board.entries.values()}
        dates = other_dates(tournament)
        return cls(tournament, context={"board": board, "other_dates": dates, **lists}).data

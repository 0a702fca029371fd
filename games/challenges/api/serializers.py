"""What the routes of challenges take and answer."""

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as fields

from common.api import MillisecondField, Serializer, string_list
from frontend.catalogue import game_field
from games.challenges.deals import POINT
from games.challenges.models import Attempt, Challenge
from games.challenges.results import Field, best_attempts
from games.engine.game import Json

MOST_RESULTS = 1000


class NewChallengeSerializer(Serializer):
    game = game_field()


class ChallengeResultSerializer(Serializer):
    username = fields.CharField(source="name")
    score = fields.SerializerMethodField(
        help_text="Summed over the deals: the mean of the bots' totals, less the player's."
    )

    def get_score(self, attempt: Attempt) -> float:
        return (attempt.score or 0) / POINT


class ChallengeSerializer(Serializer):
    id = fields.CharField()
    game = game_field()
    deals = fields.IntegerField()
    day = fields.DateField(allow_null=True, help_text="Null unless it is a daily deal.")
    ends_at = MillisecondField(help_text="Who starts after this only practises.")
    closes_at = MillisecondField(help_text="After this, anyone may see its deals.")
    hashes = string_list(help_text="The hash of each deal's seal.")
    players = fields.SerializerMethodField(help_text="How many have played all the deals.")
    results = fields.SerializerMethodField(help_text=f"The best {MOST_RESULTS} of those, in order.")

    def get_players(self, challenge: Challenge) -> int:
        return Field(challenge).players

    @extend_schema_field(ChallengeResultSerializer(many=True))
    def get_results(self, challenge: Challenge) -> list[Json]:
        best = best_attempts().filter(challenge=challenge)[:MOST_RESULTS]
        return list(map(ChallengeResultSerializer.write, best))


class DealSerializer(Serializer):
    table = fields.CharField()

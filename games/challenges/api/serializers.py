"""What the routes of challenges take and answer."""

from rest_framework import serializers as fields

from common.api import MillisecondField, Serializer, string_list
from common.paging import PageQuery
from frontend.catalogue import game_field
from games.challenges.deals import POINT
from games.challenges.models import Attempt

RESULTS_A_PAGE = 1000


class ResultsQuery(PageQuery):
    limit = fields.IntegerField(
        min_value=1, required=False, help_text=f"{RESULTS_A_PAGE}, which is also the most."
    )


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
    id = fields.CharField(source="challenge.id")
    game = game_field(source="challenge.game")
    deals = fields.IntegerField(source="challenge.deals")
    day = fields.DateField(
        source="challenge.day", allow_null=True, help_text="Null unless it is a daily deal."
    )
    ends_at = MillisecondField(
        source="challenge.ends_at", help_text="Who starts after this only practises."
    )
    closes_at = MillisecondField(
        source="challenge.closes_at", help_text="After this, anyone may see its deals."
    )
    hashes = string_list(source="challenge.hashes", help_text="The hash of each deal's seal.")
    players = fields.IntegerField(help_text="How many have played all the deals.")
    results = ChallengeResultSerializer(many=True, help_text="A page of those, best first.")
    next = fields.CharField(allow_null=True, help_text="The address of the next page.")


class DealSerializer(Serializer):
    table = fields.CharField()

"""What the route of a review takes and answers. Moves are counted from 0, as in a record."""

from rest_framework import serializers as fields

from common.api import Serializer, integer_list
from games.coach.judging import VERDICTS


class ReviewQuery(Serializer):
    seat = fields.IntegerField(min_value=0)


class DecisionSerializer(Serializer):
    move = fields.IntegerField()
    best = fields.DictField()
    loss = fields.FloatField()
    verdict = fields.ChoiceField(VERDICTS)
    kind = fields.CharField(required=False, help_text="Of mistake, unless the move was good.")
    good_moves = fields.ListField(child=fields.DictField(), required=False)
    why = fields.CharField(required=False, help_text="In English. Fill it in with `values`.")
    values = fields.DictField(required=False)
    call_chance = fields.FloatField(required=False, help_text="For a call in FOX!")


class SightingSerializer(Serializer):
    move = fields.IntegerField()
    owner = fields.IntegerField()
    slot = fields.IntegerField()
    card = fields.IntegerField()
    seen_at = fields.IntegerField(help_text="The latest move that showed the card.")
    seen_in = integer_list(help_text="The owner and the slot that it had then.")


class SlipSerializer(SightingSerializer):
    kind = fields.CharField(help_text="miss or sheep")
    late = fields.BooleanField(help_text="The card was right, but another had thrown first.")


class ThrowSerializer(SightingSerializer):
    made = fields.BooleanField()


class BestMoveSerializer(Serializer):
    move = fields.IntegerField()
    best = fields.DictField()
    gain = fields.FloatField(help_text="On the next best move.")
    why = fields.CharField()
    values = fields.DictField()


class ReviewSerializer(Serializer):
    seat = fields.IntegerField()
    version = fields.IntegerField(help_text="The coach's.")
    unit = fields.CharField(help_text="Of `loss` and `luck`: points or percent.")
    decisions = DecisionSerializer(many=True)
    error_rate = fields.FloatField()
    luck = fields.FloatField()
    slips = SlipSerializer(many=True)
    throws = ThrowSerializer(many=True)
    best_move = BestMoveSerializer(allow_null=True)
    chances = fields.ListField(
        child=fields.ListField(), help_text="Pairs of a number of moves, and the chance of winning."
    )


class ReviewProgressSerializer(Serializer):
    progress = fields.FloatField(help_text="From 0 to 1.")

"""The coach's view of FOX!: `hard` proposes, and rounds are played out on sampled cards."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from games.bots.bot import Move, State
from games.bots.fox import hints
from games.bots.fox.hard import HardBot
from games.bots.fox.hard.decision import Decision
from games.coach.adviser import Adviser, QuickLook, Scale
from games.coach.fox.memory import follow_memory
from games.coach.fox.playout import PlayOut
from games.coach.fox.sampling import sample_deals
from games.engine.fox.cards import SHEEP
from games.engine.fox.position import FoxPosition
from games.engine.game import Json
from games.engine.refusal import gettext_noop

_CALL_SAMPLES = 400
_USUAL_CARD = 3  # at the end of a round
# `hard` gives a call no value in points, so it is ranked this far from the best other move.
_CALL_GAP = 3
_HASTY_CALL = gettext_noop(
    "A call would hold about %(chance)d times in 100, and one that fails costs 15 points."
)
_KINDS = {"peek": "power", "swap": "power", "skip": "power", "give": "gift", "keep": "gift"}


class FoxAdviser(Adviser):
    unit = "points"
    scale = Scale(alike=0.6, inaccuracy=1, mistake=2.5, blunder=6)
    samples = 240
    memory_of = staticmethod(follow_memory)

    def __init__(self) -> None:
        self._bot = HardBot()

    def observe(self, state: State) -> None:
        self._bot.observe(state)

    def look(self, state: State, rng: Random) -> QuickLook | None:
        if len(legal := state["legal"]) < 2:
            return None
        decision = self._decision()
        ranked = [(move, decision.value_of(move)) for move in legal if move["type"] != "fox"]
        ranked.sort(key=lambda pair: -pair[1])
        if legal[-1]["type"] == "fox" and decision.call(decision.best_play()[1]).is_best():
            ranked.insert(0, (legal[-1], ranked[0][1] + _CALL_GAP))
        elif legal[-1]["type"] == "fox":
            ranked.append((legal[-1], ranked[-1][1] - _CALL_GAP))
        is_obvious = ranked[1][0]["type"] == "fox"  # the only other choice is a hasty call
        return QuickLook(ranked, lambda: hints.explain(ranked[0][0], decision), is_obvious)

    def play_outs(self, state: State, moves: Sequence[Move], rng: Random) -> Iterator[list[float]]:
        for deal in sample_deals(self._decision().counter, rng):
            yield [PlayOut(deal, state).points_after(move) for move in moves]

    def kind_of(self, state: State, played: Move, best: Move) -> str:
        if "fox" in (played["type"], best["type"]):
            return "early_call" if played["type"] == "fox" else "late_call"
        if played["type"] in _KINDS:
            return _KINDS[played["type"]]
        if played["type"] == best["type"]:
            return "slot"
        return "pile" if state["view"]["phase"] == "turn" else "keep"

    def notes_on(self, state: State, played: Move, is_good: bool, rng: Random) -> Json:
        """A call's chance of holding, by what the seat had seen. It is why a bad call was bad."""
        if played["type"] != "fox":
            return {}
        held = 0
        for deal in islice(sample_deals(self._decision().counter, rng), _CALL_SAMPLES):
            sums = [sum(face for face, _ in hand.values()) for hand in deal.hands]
            held += sums.pop(state["seat"]) < min(sums)
        chance = held / _CALL_SAMPLES
        reason = {"why": _HASTY_CALL, "values": {"chance": round(100 * chance)}}
        return {"call_chance": chance} | ({} if is_good else reason)

    def _decision(self) -> Decision:
        decision = self._bot.decision()
        assert decision is not None
        return decision

    @staticmethod
    def outlook(position: FoxPosition) -> list[float]:
        hands = [[card for card in hand if card is not None] for hand in position.hands]
        if (drawn := position.drawn) is not None:
            hand = hands[position.turn]
            highest = max((card for card in hand if card != SHEEP), default=None)
            if highest is not None and (drawn < highest or drawn == SHEEP):
                hand[hand.index(highest)] = drawn
        # Early in a round, most cards will yet be replaced or swapped.
        share = min(0.35 + 0.06 * position.turns_played / len(hands), 0.8)
        return [sum(share * card + (1 - share) * _USUAL_CARD for card in hand) for hand in hands]

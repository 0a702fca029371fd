"""The FOX! bots. `easy` and `medium` follow heuristics from memory, and `hard` counts the cards."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from games.bots.bot import Advice, Bot, Move, State
from games.bots.fox import hints
from games.bots.fox.beliefs import Beliefs, Memory
from games.bots.fox.hard import HardBot
from games.bots.fox.policy import PlayStyle, Policy
from games.bots.fox.tracking import Tracker


class HeuristicBot:
    """The `easy` and `medium` bots: one policy, fed by a better or a worse memory."""

    def __init__(self, memory: Memory, style: PlayStyle, seed: int) -> None:
        self._memory = memory
        self._style = style
        self._seed = seed
        self._tracker = Tracker()
        self._state: State | None = None

    def observe(self, state: State) -> None:
        self._tracker.observe(state)
        self._state = state

    def choose(self) -> Move | None:
        state, tracker = self._state, self._tracker
        if state is None or not (state["legal"] or state["seat"] in state["view"]["throwers"]):
            return None
        seat, seats = state["seat"], len(state["view"]["hands"])
        faces = self._memory.recall(tracker, seat, seats, self._seed)
        beliefs = Beliefs(seat, seats, tracker.cards, faces)
        return Policy(self._style, beliefs, state, tracker.turns / seats, self._seed).choose()


BOTS: Mapping[str, Callable[[int], Bot]] = {
    "easy": partial(
        HeuristicBot,
        Memory(own=0.8, others=0.4, follows=0.4, mixes_up=0.2, keeps_sheep=False),
        PlayStyle(
            call_threshold=0.7,
            threshold_drop=0.04,
            laps_before_call=4,
            throw_chance=0.5,
            throws_others=False,
            noise=1.2,
        ),
    ),
    "medium": partial(
        HeuristicBot,
        Memory(own=0.98, others=0.88, follows=0.92),
        PlayStyle(
            call_threshold=0.9,
            threshold_drop=0.025,
            laps_before_call=3,
            throw_chance=0.85,
            throws_others=True,
            noise=0.1,
        ),
    ),
    "hard": HardBot,
}


def advise(states: Sequence[State]) -> Advice | None:
    bot = HardBot()
    for state in states:
        bot.observe(state)
    move = bot.choose()
    return hints.explain(move, bot.decision()) if move else None

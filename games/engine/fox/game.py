"""FOX! behind the interface that all games share."""

from collections.abc import Iterator, Sequence

from games.engine.events import Place
from games.engine.figures import Tick
from games.engine.fox import choices, moves, rounds, rules, sight, story
from games.engine.fox.figures import FIGURES, count
from games.engine.fox.position import FoxPosition, slot_of
from games.engine.game import AnyMove, Game, Json, Move, Scores, Setup, Shuffle, Wait
from games.engine.options import MAX_ROUNDS, Option, score_limit
from games.engine.refusal import gettext_noop


class Fox(Game[FoxPosition]):
    key = "fox"
    title = "FOX!"
    rules_version = 2
    seats = range(2, 7)
    move_types = moves.MOVE_TYPES
    figures = FIGURES
    options = {
        "limit": score_limit(100, (100, 50)),
        "max_rounds": MAX_ROUNDS,
        "optional_powers": Option.switch(
            gettext_noop("Powers are optional"),
            gettext_noop("A player who discards a 7–12 may skip its power."),
        ),
        "memory_aid": Option.switch(
            gettext_noop("Memory aid"),
            gettext_noop("Cards that you have seen stay face up for you."),
        ),
    }

    def start(self, setup: Setup, scores: Scores = ()) -> FoxPosition:
        return rounds.start(setup, scores)

    def deal(self, position: FoxPosition, shuffle: Shuffle) -> FoxPosition:
        dealt = rounds.deal(position, shuffle, counts_quiet_turns=self.rules_version >= 2)
        return sight.remember(dealt)

    def apply(self, position: FoxPosition, move: Move, shuffle: Shuffle) -> FoxPosition:
        return sight.remember(rules.apply(position, move, shuffle))

    def legal(self, position: FoxPosition, seat: int) -> list[Move]:
        return choices.legal(position, seat)

    def wait(self, position: FoxPosition) -> Wait:
        if position.phase == "ready":
            seats = (seat for seat in range(position.setup.seats) if seat not in position.ready)
            return Wait("step", tuple(seats), f"ready {position.round}")
        if position.gift:
            return Wait("step", (position.gift.giver,), f"gift {position.round}.{position.target}")
        turn = f"{position.round}.{position.turns_played}"
        if position.power is not None:
            return Wait("step", (position.turn,), f"power {turn}")
        return Wait("turn", (position.turn,), f"turn {turn}")

    def usual_length(self, setup: Setup) -> tuple[float, float]:
        deals = min(int(setup.options["limit"]) / 11, int(setup.options["max_rounds"]))
        return deals, 13 * setup.seats

    def view(self, position: FoxPosition, seat: int | None) -> Json:
        return sight.view(position, seat)

    def faces_shown(self, position: FoxPosition, seat: int) -> list[Json]:
        return sight.faces_shown(position, seat)

    def reveal(self, position: FoxPosition) -> Json:
        return sight.reveal(position)

    def tell(
        self, before: FoxPosition, move: AnyMove, after: FoxPosition, names: Sequence[str]
    ) -> Iterator[str]:
        return story.tell_move(before, move, after, names)

    def count(self, before: FoxPosition, after: FoxPosition) -> Iterator[Tick]:
        return count(after)

    def harmless(self, view: Json, legal: Sequence[Move]) -> Move:
        return choices.harmless(legal)

    def named_places(self, move: Move) -> tuple[Place, ...]:
        match move:
            case moves.Replace(seat, slot) | moves.Take(seat, slot) | moves.Give(seat, slot):
                return (slot_of(seat, slot),)
            case moves.Peek(_, owner, slot) | moves.Throw(_, owner, slot):
                return (slot_of(owner, slot),)
            case moves.Swap(_, owner, slot, other_owner, other_slot):
                return slot_of(owner, slot), slot_of(other_owner, other_slot)
        return ()

    def races(self, move: Move) -> bool:
        return isinstance(move, moves.Throw)

    def target(self, position: FoxPosition) -> int:
        return position.target if position.in_round else 0

    def racers(self, position: FoxPosition) -> tuple[int, ...]:
        return () if position.sour else tuple(position.throwers())

    def covers_target(self, position: FoxPosition, move: Move) -> bool:
        if isinstance(move, moves.Replace | moves.Discard | moves.Take | moves.Call):
            return True
        return position.is_last_turn() and isinstance(move, moves.Peek | moves.Swap | moves.Skip)


class FoxVersion1(Fox):
    """The rules in which quiet turns do not end a round."""

    rules_version = 1

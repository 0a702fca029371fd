"""One process's copy of a table: its snapshot, and the positions since the last deal.

It is a cache of the log. It validates a move, and is advanced only once the move is stored.
"""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext_noop
from msgspec import Struct
from msgspec.structs import replace

from common.refusals import Refusal
from common.times import iso_time
from games.engine import Match
from games.engine.catalogue import EDITIONS
from games.engine.game import AnyMove, Deal, Json, Move, write_move
from games.engine.match import Checkpoint, match_over, write_events
from games.engine.seal import sealed_dealer
from games.engine.shuffles import SecretDealer
from games.tables.models import Maker, Status, Table
from games.tables.state.refusals import not_seated, not_started
from games.tables.state.results import result_with_forfeits
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.steps import Step, forced_move, scheduled_steps

# A table's seq, epoch and revision. Every change raises one of them.
Progress = tuple[int, int, int]


class LogRow(Struct, frozen=True):
    """A move as it was read from the log."""

    seq: int
    move: Json
    maker: str


class ValidatedMove(Struct, frozen=True):
    """A move that has been validated, with all that is to be stored with it."""

    table: TableSnapshot
    match: Match
    maker: Maker
    client_id: str | None
    checkpoint: Checkpoint | None  # for a deal
    next_step: Step | None  # None when the match is over


def first_position(
    table: Table | TableSnapshot, dealer: SecretDealer, at: Checkpoint | None = None
) -> Match:
    """A table's match before a deal, under the rules that it began with."""
    game = EDITIONS[table.game, table.rules_version]
    setup = game.make_setup(table.size, table.options, dealer.first_seat(table.size))
    return Match.start(game, setup, at)


class TableState:
    def __init__(self, table: TableSnapshot, secret: str, checkpoint: Checkpoint) -> None:
        self.table = table
        self._secret = secret
        self.dealer = sealed_dealer(secret, table.seal_values)
        self.history: tuple[Match, ...] = (first_position(table, self.dealer, checkpoint),)
        self._maker: str | None = None

    @property
    def match(self) -> Match:
        return self.history[-1]

    @property
    def seq(self) -> int:
        return self.match.seq

    @property
    def progress(self) -> Progress:
        return self.seq, self.table.epoch, self.table.revision

    def rewound(self) -> "TableState":
        """Another copy of the table, before its first deal."""
        return TableState(self.table, self._secret, Checkpoint())

    # Validating

    def check_request(self, user_id: int | None, seat: int, sent: object, seen_seq: int) -> Move:
        """Read a client's move, and refuse what no client may send, whatever the game's rules."""
        if self.table.seat_of(user_id) != seat:
            raise not_seated()
        move = self.match.game.parse_move(sent)
        if isinstance(move, Deal) or move.seat != seat:
            raise Refusal("not_your_seat", gettext_noop("You can move for your own seat only."))
        if not self.table.started:
            raise not_started()
        if self.table.status != Status.PLAYING:
            raise match_over()
        if self.table.paused:
            raise Refusal("paused", gettext_noop("The match is paused."))
        if seen_seq > self.seq:
            raise Refusal("seq_ahead", gettext_noop("The table has not come that far yet."))
        if self.match.is_late(move, self._since(seen_seq)):
            raise Refusal("late", gettext_noop("Too late: the table changed before your move."))
        return move

    def takes_no_throw(self, target: int) -> bool:
        """Whether the table's only person can still let this target go."""
        table, lying = self.table, self.match.game.target(self.match.position)
        still_lies = 0 < target == lying and not table.timing.no_throw_at
        return table.has_one_person and table.in_play and still_lies

    def was_legal(self, move: Move, seq: int) -> bool:
        """Whether the position at seq, which must be of this round, offered the move."""
        return move in self.history[seq - self.history[0].seq].legal(move.seat)

    def validate(
        self, move: AnyMove, maker: Maker, now: float, client_id: str | None = None
    ) -> ValidatedMove:
        """Return what to store for a move, or raise a Refusal. Nothing changes here."""
        before = self.match
        after = before.play(move, self.dealer)
        table = replace(self.table, timing=self.table.timing.after_move(before, after, maker, now))
        if table.pace.over_days and after.position.in_round and forced_move(table, after):
            table = replace(table, timing=replace(table.timing, awaited=()))  # nobody's turn
        if after.finished:
            result = (
                result_with_forfeits(table, after, "forfeit") if table.timing.stand_ins else None
            )
            table = replace(table, status=Status.OVER.value, result=result)
        checkpoint = before.checkpoint() if isinstance(move, Deal) else None
        next_step = next(iter(scheduled_steps(table, after)), None)
        return ValidatedMove(table, after, maker, client_id, checkpoint, next_step)

    # Following the log

    def advance(self, validated: ValidatedMove) -> None:
        """Go on to the position after a move that has been stored."""
        self.table = validated.table
        self._append(validated.match, validated.maker.value)

    def update(self, table: TableSnapshot) -> None:
        """Take a newer snapshot. The moves that led to it come by `follow`."""
        self.table = table
        if self.seq == 0:
            # Until the start the seats and options can change, and until the deal the values.
            self.dealer = sealed_dealer(self._secret, table.seal_values)
            self.history = (first_position(table, self.dealer),)

    def follow(self, row: LogRow) -> None:
        """Play the log's next move."""
        assert row.seq == self.seq + 1, "the log has a gap"
        move = self.match.game.parse_move(row.move)
        self._append(self.match.play(move, self.dealer), row.maker)

    # Messages

    def message(self, seat: int | None) -> Json:
        return self.messages([seat])[seat]

    def messages(self, seats: Iterable[int | None]) -> dict[int | None, Json]:
        """The `state` message of each of these seats, where None is a spectator."""
        at_table: Json = {
            **({"legal": [], "waiting": []} if self._ended_early() else {}),
            "by": self._maker,
            "deadline": iso_time(self.table.deadline),
            "clock_seconds": self.table.clock_seconds,
        }
        return {seat: state | at_table for seat, state in self.match.states(seats).items()}

    def events_since(self, seq: int) -> list[list[Json]]:
        """The events of each move after seq; none for those before the last deal."""
        known = [write_events(match.position.events) for match in self._since(seq)]
        return [*([] for _ in range(self.seq - seq - len(known))), *known]

    def round_so_far(self) -> list[Json]:
        """What a spectator has seen of each move from the last deal on, less any shown face."""
        return [
            {
                "move": write_move(match.move),
                "events": write_events(match.position.events),
                "discard_top": match.view(None).get("discard_top"),
            }
            for match in self.history
            if match.move
        ]

    def faces_since(self, seq: int, seat: int | None) -> list[Json]:
        """The faces shown to a seat after seq, from its own latest move or the latest deal on.

        Whoever has moved since has had the chance to see them, and must remember them.
        """
        if seat is None:
            return []
        own = [match.seq for match in self.history if match.move and match.move.seat == seat]
        after = max(seq, own[-1] - 1) if own else seq
        return [face for match in self._since(after) for face in match.faces_shown(seat)]

    def _ended_early(self) -> bool:
        return self.table.result is not None and self.table.result["reason"] != "forfeit"

    def _since(self, seq: int) -> Iterator[Match]:
        """The positions after seq, as far back as the last deal."""
        return iter(self.history[max(0, seq + 1 - self.history[0].seq) :])

    def _append(self, match: Match, maker: str) -> None:
        self.history = (match,) if isinstance(match.move, Deal) else (*self.history, match)
        self._maker = maker

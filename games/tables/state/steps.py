"""What a table owes, and when: deals, bots' moves, time-outs and its own end."""

import zlib
from typing import Literal

from msgspec import Struct

from games.engine import Match
from games.engine.game import DEAL, AnyMove, Move, Wait
from games.tables.models import LIVE
from games.tables.state.paces import UNCLOCKED_EXPIRY
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.time_limits import delays, stands_still


class Step(Struct, frozen=True, order=True):
    at: float
    kind: Literal["deal", "race", "bot", "forced", "timeout", "expire", "press"]
    seat: int = 0

    @property
    def has_timer(self) -> bool:
        """The others seldom come due, so they are left to the sweep."""
        return self.kind not in ("timeout", "expire", "press")

    @property
    def needs_no_player(self) -> bool:
        return self.kind in ("deal", "forced")


def scheduled_steps(table: TableSnapshot, match: Match) -> list[Step]:
    """Earliest first. A chore may turn out to need nothing, as when a bot has no card to throw."""
    if table.status not in LIVE:
        return []
    if table.tournament:
        return _in_tournament(table, match)
    pace, timing = table.pace, table.timing
    people = {person.seat for person in table.people}
    all_left = bool(people) and people <= timing.stand_ins
    if not table.in_play or (all_left and not pace.has_clock):
        return [Step(timing.person_at + UNCLOCKED_EXPIRY, "expire")]

    owed = _moves_owed(table, match)
    if not pace.has_clock:
        owed.append(Step(timing.person_at + UNCLOCKED_EXPIRY, "expire"))
    elif all_left and not any(person.present for person in table.people):
        left_at = max(timing.person_at, *(person.seen_at for person in table.people))
        owed.append(Step(left_at + pace.patience, "expire"))
    return sorted(owed)


def _in_tournament(table: TableSnapshot, match: Match) -> list[Step]:
    pressing = [Step(delay.at, "press") for delay in delays(table, match)]
    return sorted(pressing + ([] if stands_still(table, match) else _moves_owed(table, match)))


def _moves_owed(table: TableSnapshot, match: Match) -> list[Step]:
    pace, timing, wait = table.pace, table.timing, match.wait()
    if wait.kind == "deal":
        unsealed = not all(person.seal_value for person in table.people)
        pause = pace.sheet if match.seq else pace.seal_wait if unsealed else 0
        return [Step(timing.since + pause, "deal")]
    if forced := match.game.forced(match.position):
        return [Step(timing.moved_at + pace.bot_thinks[0], "forced", forced.seat)]

    owed = [
        Step(_bot_throws_at(table, seat), "race", seat)
        for seat in match.game.racers(match.position)
        if table.bot_at(seat)
    ]
    deadline = table.deadline()
    for seat in wait.seats:
        if table.bot_at(seat):
            owed.append(Step(_bot_has_thought_at(table, wait, seat), "bot", seat))
        elif deadline is not None:
            owed.append(Step(deadline + pace.grace, "timeout", seat))
    return owed


def bot_moves_at(table: TableSnapshot, match: Match, move: Move) -> float:
    """When a bot that has chosen this move makes it."""
    if match.game.races(move):
        return _bot_throws_at(table, move.seat)
    thought = _bot_has_thought_at(table, match.wait(), move.seat)
    return max(thought, table.timing.moved_at, clear_at(table, match, move))


def clear_at(table: TableSnapshot, match: Match, move: Move) -> float:
    """As `held_until`, but also past any throw that a server may be holding."""
    held = held_until(table, match, move)
    return held and held + table.pace.throw_hold + table.pace.layer_hold


def _bot_has_thought_at(table: TableSnapshot, wait: Wait, seat: int) -> float:
    # Seats that are waited for together think at the same time.
    start = table.timing.since if len(wait.seats) > 1 else table.timing.moved_at
    return start + _within(table.pace.bot_thinks, start, seat)


def _bot_throws_at(table: TableSnapshot, seat: int) -> float:
    """A person's delay after the target, and after any later move that may have shown a face."""
    pace, timing = table.pace, table.timing
    after_target = timing.target_at + _within(pace.bot_throws, timing.target_at, seat)
    after_move = timing.moved_at + _within(pace.bot_thinks, timing.moved_at, seat)
    # Of bots that answer at once, the lowest seat must not always be first.
    return max(after_target, after_move) - _within((0, 0.001), timing.target_at, seat)


def held_until(table: TableSnapshot, match: Match, move: Move) -> float:
    """When the target has lain its time, if the move would cover it or end the round."""
    game, position = match.game, match.position
    if game.target(position) and game.covers_target(position, move):
        return table.timing.target_at + table.pace.lie
    return 0


def table_move(step: Step, table: TableSnapshot, match: Match) -> AnyMove | None:
    """The move of a chore that needs no player, unless it must wait for the people."""
    if step.kind == "forced":
        return match.game.forced(match.position)
    return DEAL if sheet_is_read(table, match) else None


def sheet_is_read(table: TableSnapshot, match: Match) -> bool:
    """Whether the next deal need wait for nobody. Only a page has a score sheet to tap."""
    if not (table.pace.waits_for_taps and match.seq):
        return True
    here = [
        person
        for person in table.people
        if person.present and person.seat not in table.timing.stand_ins
    ]
    unread = any(person.on_page and person.seat not in table.timing.tapped for person in here)
    return bool(here or table.timing.tapped) and not unread


def _within(span: tuple[float, float], moment: float, seat: int) -> float:
    """A delay that seems random, yet is the same in every process and tells nothing of a card."""
    low, high = span
    scrambled = zlib.crc32(b"%d" % zlib.crc32(b"%.3f %d" % (moment, seat)))
    return low + (high - low) * scrambled / 2**32

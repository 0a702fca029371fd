"""The steps that a table takes by itself, and when: deals, bots' moves, time-outs and its end."""

import zlib
from typing import Literal

from msgspec import Struct

from games.engine import Match
from games.engine.game import Move, Wait
from games.tables.models import LIVE, Maker
from games.tables.state.paces import DAYS_EXPIRY, UNCLOCKED_EXPIRY
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.time_limits import coming_limits, stands_still, wait_for_arrivals
from games.tables.state.timing import time_after

_REMINDER = 4 / 5  # of a turn over days


class Step(Struct, frozen=True, order=True):
    """Something to do at the Unix time `at`. In a `race`, a bot may throw out of turn."""

    at: float
    kind: Literal[
        "deal",
        "forced",
        "bot",
        "race",
        "unthrown",
        "alert",
        "remind",
        "timeout",
        "expire",
        "time_limit",
    ]
    seat: int = 0

    @property
    def needs_bot(self) -> bool:
        return self.kind in ("bot", "race", "unthrown")

    @property
    def waits_for_people(self) -> bool:
        """Whether it happens only if people fail to act. That is rare, so the sweep runs it."""
        return self.kind in ("alert", "remind", "timeout", "expire", "time_limit")

    @property
    def maker(self) -> Maker:
        return (
            Maker.BOT if self.needs_bot else Maker.CLOCK if self.kind == "timeout" else Maker.TABLE
        )


def scheduled_steps(table: TableSnapshot, match: Match) -> list[Step]:
    """The steps to come, earliest first. One may need nothing, as when a bot has no throw."""
    if table.status not in LIVE:
        return []
    if table.preset:
        # By time alone, so that steps that are due together keep their order.
        return sorted(_preset_steps(table, match), key=lambda step: step.at)
    if table.terms.time_limits:
        limits = [Step(limit.at, "time_limit") for limit in coming_limits(table, match)]
        return sorted(limits + ([] if stands_still(table, match) else _moves(table, match)))
    pace, timing = table.pace, table.timing
    people = {person.seat for person in table.people}
    all_left = bool(people) and people <= timing.stand_ins
    if pace.over_days and not table.in_play:
        holidays = [span for person in table.people for span in person.holidays]
        return [Step(time_after(timing.person_at, DAYS_EXPIRY, holidays), "expire")]
    if not table.in_play or (all_left and not pace.has_clock):
        return [Step(timing.person_at + UNCLOCKED_EXPIRY, "expire")]

    steps = _moves(table, match)
    if not pace.has_clock:
        steps.append(Step(timing.person_at + UNCLOCKED_EXPIRY, "expire"))
    elif all_left and not any(person.present for person in table.people):
        left_at = max(timing.person_at, *(person.seen_at for person in table.people))
        steps.append(Step(left_at + pace.expiry, "expire"))
    return sorted(steps)


def _preset_steps(table: TableSnapshot, match: Match) -> list[Step]:
    """The steps of a table whose moves come in an order that no timing can change.

    So the same play meets the same answers. After each move the bots are asked for a throw, in the
    order of their seats. Only if none has one may the last of the awaited seats move, and a person
    learns that from the step `unthrown`. A person's own throw is never held for the bots.
    """
    timing, wait = table.timing, match.wait()
    is_left = all(person.seat in timing.stand_ins for person in table.people)
    steps = [] if is_left or table.cap_at is None else [Step(table.cap_at, "expire")]
    if wait.kind == "deal" or forced_move(table, match):
        return steps + _moves(table, match)
    racers = () if timing.unthrown == match.seq else match.game.racers(match.position)
    races = [Step(timing.moved_at, "race", seat) for seat in racers if table.bot_at(seat)]
    if table.bot_at(seat := wait.seats[-1]):
        at = max(_bot_has_thought_at(table, wait, seat), timing.moved_at)
        return [*steps, *races, Step(at, "bot", seat)]
    return [*steps, *races, Step(timing.moved_at, "unthrown")] if races else steps


def _moves(table: TableSnapshot, match: Match) -> list[Step]:
    pace, timing, wait = table.pace, table.timing, match.wait()
    if wait.kind == "deal":
        pause = pace.sheet if match.seq else _wait_for_first_deal(table)
        return [Step(timing.since + pause, "deal")]
    if forced := forced_move(table, match):
        pause = 0 if pace.over_days else pace.bot_thinks[0]
        return [Step(timing.moved_at + pause, "forced", forced.seat)]

    steps = [
        Step(_bot_throws_at(table, seat), "race", seat)
        for seat in match.game.racers(match.position)
        if table.bot_at(seat)
    ]
    deadline = table.deadline
    for seat in wait.seats:
        if table.bot_at(seat):
            steps.append(Step(_bot_has_thought_at(table, wait, seat), "bot", seat))
            continue
        if deadline is not None:
            steps.append(Step(deadline + pace.grace, "timeout", seat))
        if table.alerts_turns:
            steps += _alerts(table, seat)
    return steps


def forced_move(table: TableSnapshot, match: Match) -> Move | None:
    """The move that the table makes for a seat. Over days, that is any seat's only legal one."""
    if table.pace.over_days and len(legal := match.legal(match.wait().seats[0])) == 1:
        return legal[0]
    return match.game.forced(match.position)


def _alerts(table: TableSnapshot, seat: int) -> list[Step]:
    """The telling that is left to do, of a seat that is to move."""
    pace, timing, steps = table.pace, table.timing, []
    if seat not in timing.alerted:
        steps.append(Step(timing.since + pace.alert_wait, "alert", seat))
    if pace.turn and not timing.reminded:
        at = timing.clock_reaches(_REMINDER * pace.turn, table.holidays)
        steps.append(Step(at, "remind", seat))
    return steps


def _wait_for_first_deal(table: TableSnapshot) -> float:
    return 0 if table.preset else max(_wait_for_seal_values(table), wait_for_arrivals(table))


def _wait_for_seal_values(table: TableSnapshot) -> float:
    """How long after the start the first deal comes, if no more values do."""
    unsealed = {person.user_id for person in table.people if not person.seal_value}
    if unsealed & table.timing.loading:
        return table.pace.page_wait
    return table.pace.seal_wait if unsealed else 0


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


def bot_ready_at(table: TableSnapshot, match: Match, move: Move) -> float:
    """When a bot has taken a person's time over this move."""
    if match.game.races(move):
        return _bot_throws_at(table, move.seat)
    return max(_bot_has_thought_at(table, match.wait(), move.seat), table.timing.moved_at)


def _bot_has_thought_at(table: TableSnapshot, wait: Wait, seat: int) -> float:
    # Seats that are waited for together think at the same time.
    start = table.timing.since if len(wait.seats) > 1 else table.timing.moved_at
    return start + _delay(table.pace.bot_thinks, start, seat)


def _bot_throws_at(table: TableSnapshot, seat: int) -> float:
    """When a bot throws: a while after the target, and after any later move that showed a face.

    That wait gives people a chance, so it ends once the only person has sent `no_throw`.
    """
    pace, timing = table.pace, table.timing
    span = (pace.bot_throws[1], pace.bot_throws[1]) if table.preset else pace.bot_throws
    after_target = timing.target_at + _delay(span, timing.target_at, seat)
    after_move = timing.moved_at + _delay(pace.bot_thinks, timing.moved_at, seat)
    at = max(after_target, after_move)
    if timing.no_throw_at is not None:
        at = min(at, max(timing.no_throw_at, timing.moved_at))
    # Of bots that answer at once, the lowest seat must not always be first.
    return at - _delay((0, 0.001), timing.target_at, seat)


def _delay(span: tuple[float, float], moment: float, seat: int) -> float:
    """A delay that seems random, yet is the same in every process and tells nothing of a card."""
    low, high = span
    scrambled = zlib.crc32(b"%d" % zlib.crc32(b"%.3f %d" % (moment, seat)))
    return low + (high - low) * scrambled / 2**32

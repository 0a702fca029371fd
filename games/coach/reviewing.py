"""Reviews one seat of a match, a round at a time."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from games.bots.bot import Move, State
from games.coach.adviser import Adviser, QuickLook
from games.coach.fox import FoxAdviser
from games.coach.fuji_flush import FujiAdviser
from games.coach.judging import compare, judge, lot_for, reason_of
from games.coach.luck import chance_of_winning, luck_of
from games.coach.svalta_rav import SvaltaAdviser
from games.engine import Match
from games.engine.game import Deal, Json, write_move

# Raise it when the same record would get another review.
VERSION = 1
ADVISERS: Mapping[str, type[Adviser]] = {
    "fox": FoxAdviser,
    "fuji_flush": FujiAdviser,
    "svalta_rav": SvaltaAdviser,
}
_LISTS = ("decisions", "slips", "throws", "chances")


def rounds_of(positions: Iterable[Match]) -> list[list[Match]]:
    """Split a match's positions into rounds, each from its deal on."""
    rounds: list[list[Match]] = []
    for match in positions:
        if isinstance(match.move, Deal):
            rounds.append([])
        if rounds:
            rounds[-1].append(match)
    return rounds


def review_seat(game: str, positions: Iterable[Match], seat: int) -> Json:
    return join_rounds(game, seat, [review_round(one, seat) for one in rounds_of(positions)])


def review_round(positions: Sequence[Match], seat: int, effort: int = 1) -> Json:
    """One round's part of a review. No part depends on another, so the cost grows as the match."""
    kind = ADVISERS[positions[0].game.key]
    adviser, decisions, found = kind(), [], []
    for before, after in zip(positions, [*positions[1:], None], strict=True):
        adviser.observe(state := before.state(seat))
        played = write_move(after.move) if after and after.move else None
        if not (played and (played := _as_listed(played, state))):
            continue
        if look := adviser.look(state, lot_for(state, "look")):
            decisions.append(judge(adviser, state, look, played, effort))
            if adviser.is_same(played, look.ranked[0][0]) and not look.is_obvious:
                found.append((look.ranked[0][1] - look.ranked[1][1], -state["seq"]))
    charted = [one for one in positions if one.move and one.move.seat in (seat, None)]
    return {
        "decisions": decisions,
        "luck": luck_of(kind, positions, seat),
        "chances": [
            [one.seq, round(chance_of_winning(kind, one, seat), 3)]
            for one in {match.seq: match for match in (*charted, positions[-1])}.values()
        ],
        "best_move": _praise(kind(), positions, seat, -max(found)[1]) if found else None,
        **kind.memory_of(positions, seat),
    }


def _as_listed(played: Move, state: State) -> Move | None:
    """The move as `legal` has it, where a swap names the lower seat first. None for a throw."""
    if played["type"] == "swap" and played["owner"] > played["other_owner"]:
        one, other = ("owner", "slot"), ("other_owner", "other_slot")
        played = played | {a: played[b] for a, b in zip(one + other, other + one, strict=True)}
    return played if played in state["legal"] else None


def _praise(adviser: Adviser, positions: Sequence[Match], seat: int, seq: int) -> Json | None:
    """Measure how much better the move after `seq` was than the next best, if it proves so."""
    for match in positions[: seq + 1 - positions[0].seq]:
        adviser.observe(state := match.state(seat))
    look: QuickLook | None = adviser.look(state, lot_for(state, "look"))
    assert look is not None
    (best, _), (second, _) = look.ranked[:2]
    gain = compare(adviser, state, best, second).proven
    return {"move": seq, "best": best, "gain": gain, **reason_of(look)} if gain else None


def join_rounds(game: str, seat: int, parts: Sequence[Json]) -> Json:
    lists: dict[str, list[Any]] = {
        key: [one for part in parts for one in part.get(key, ())] for key in _LISTS
    }
    losses = [decision["loss"] for decision in lists["decisions"]]
    praised = (part["best_move"] for part in parts if part["best_move"])
    return {
        "seat": seat,
        "version": VERSION,
        "unit": ADVISERS[game].unit,
        "error_rate": fmean(losses) if losses else 0.0,
        "luck": round(sum(part["luck"] for part in parts), 2),
        "best_move": max(praised, key=lambda one: one["gain"], default=None),
        **lists,
    }


def key_moments(decisions: Iterable[Json], most: int = 3) -> list[Json]:
    """The decisions that cost most, in the order of the match."""
    faults = sorted(
        (one for one in decisions if one["verdict"] != "good"), key=lambda d: -d["loss"]
    )
    return sorted(faults[:most], key=lambda one: one["move"])

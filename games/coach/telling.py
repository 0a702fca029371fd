"""A review in English, for the command line. Moves are counted from 0, as in a record."""

from collections.abc import Iterator, Sequence

from games.coach.judging import VERDICTS
from games.coach.reviewing import key_moments
from games.engine.game import Json

_UNITS = {"points": "points", "percent": "percentage points of the chance of winning"}
_DOINGS = {
    "fox": "calling FOX!",
    "draw": "drawing",
    "take": "taking the pile's card",
    "replace": "keeping the drawn card",
    "discard": "discarding the drawn card",
    "peek": "peeking",
    "swap": "swapping",
    "skip": "skipping the power",
    "give": "giving a card",
    "keep": "giving no card",
}
_SLIPS = {"miss": "threw in the {card}, and missed", "sheep": "turned up the black sheep"}


def tell_review(review: Json, name: str, moves: Sequence[Json]) -> Iterator[str]:
    decisions, unit = review["decisions"], _UNITS[review["unit"]]
    counts = ", ".join(f"{one} {sum(d['verdict'] == one for d in decisions)}" for one in VERDICTS)
    cost = sum(decision["loss"] for decision in decisions)
    yield f"{name} had {len(decisions)} real choices: {counts}."
    yield f"  In {unit}, luck gave {review['luck']:+.1f} and the choices cost {cost:.1f}."
    for one in key_moments(decisions):
        yield (
            f"  Move {one['move']}, {one['verdict']}: {_words(moves[one['move']])} cost "
            f"{one['loss']:.1f}. Better was {_words(one['best'])}. {one['why'] % one['values']}"
        )
    if best := review["best_move"]:
        gain = f"{best['gain']:.1f} better than the next best"
        yield f"  Move {best['move']}, the best: {_words(best['best'])} was {gain}."
    for one in decisions:
        if "call_chance" in one:
            yield f"  Move {one['move']}: the call had a chance of {one['call_chance']:.0%}."
    for slip in review["slips"]:
        slipped = _SLIPS[slip["kind"]].format(**slip)
        yield f"  Move {slip['move']}: {slipped}. It had been shown at move {slip['seen_at']}."
    if throws := review["throws"]:
        made = sum(one["made"] for one in throws)
        yield f"  Made {made} of the {len(throws)} throws that the seat knew enough to make."


def _words(move: Json) -> str:
    """Such as "taking the pile's card (slot 2)"."""
    if "card" in move:
        return f"playing {move['card']}"
    details = [
        f"{key.replace('_', ' ')} {move[key]}" for key in move if key not in ("seat", "type")
    ]
    kind = _DOINGS.get(move["type"], move["type"])
    return f"{kind} ({', '.join(details)})" if details else str(kind)

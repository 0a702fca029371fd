"""How a round of FOX! begins, and how it is scored."""

from msgspec.structs import replace

from games.engine.events import Event
from games.engine.fox.cards import DECK, HAND_SIZE
from games.engine.fox.position import FoxPosition, Reckoning
from games.engine.game import Scores, Setup, Shuffle

CALL_HELD = -5
CALL_FAILED = 15
HALVED_TOTALS = (50, 100)


def start(setup: Setup, scores: Scores) -> FoxPosition:
    zeros = (0,) * setup.seats
    position = FoxPosition(
        setup=setup, scores=(), totals=zeros, hands=((),) * setup.seats, misses=zeros
    )
    for round_scores in scores:
        position = _add_scores(position, round_scores)
    return position


def deal(
    position: FoxPosition, shuffle: Shuffle, *, counts_quiet_turns: bool = False
) -> FoxPosition:
    setup, cards = position.setup, shuffle(DECK)
    dealt = setup.seats * HAND_SIZE
    return FoxPosition(
        setup=setup,
        scores=position.scores,
        totals=position.totals,
        halved=position.halved,
        in_round=True,
        events=(Event("deal"),),
        hands=tuple(cards[top : top + HAND_SIZE] for top in range(0, dealt, HAND_SIZE)),
        misses=(0,) * setup.seats,
        stock=cards[dealt:],
        phase="ready",
        turn=setup.starter(len(position.scores)),
        quiet_turns=0 if counts_quiet_turns else None,
    )


def score(position: FoxPosition, caller: int | None) -> FoxPosition:
    sums = tuple(sum(card for card in hand if card is not None) for hand in position.hands)
    reckoning = reckon(sums, caller)
    position = replace(position, in_round=False, phase="over", reckoning=reckoning)
    return _add_scores(position, reckoning.scores)


def reckon(sums: tuple[int, ...], caller: int | None) -> Reckoning:
    if caller is None:
        return Reckoning(None, sums, 0)
    lowest = all(sums[caller] < other for seat, other in enumerate(sums) if seat != caller)
    return Reckoning(caller, sums, CALL_HELD if lowest else CALL_FAILED)


def _add_scores(position: FoxPosition, scores: tuple[int, ...]) -> FoxPosition:
    totals = [total + score for total, score in zip(position.totals, scores, strict=True)]
    halved = [seat for seat, total in enumerate(totals) if scores[seat] and total in HALVED_TOTALS]
    for seat in halved:
        totals[seat] //= 2
    played = len(position.scores)
    return replace(
        position,
        scores=(*position.scores, scores),
        totals=tuple(totals),
        halved=(*position.halved, *((played, seat) for seat in halved)),
        finished=position.setup.ends_after(played + 1, totals),
    )

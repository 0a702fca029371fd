"""What a challenge's deal is, how it is scored, and how a bot does in it. Plain Python."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import NamedTuple

from common.cores import use_every_core
from games.bots import Bot, make_bot
from games.engine import Match
from games.engine.catalogue import EDITIONS
from games.engine.game import DEAL, AnyMove
from games.engine.options import Options
from games.engine.seal import sealed_dealer

SEATS = 4
OPPONENT = "medium"
COMPARED_LEVELS = ("easy", "medium", "hard")
# A score is kept in thirds, so that the mean of three bots' totals is exact.
POINT = SEATS - 1
# What takes about five minutes: docs/challenges.md has the estimate.
DEALS = {"fox": 3, "fuji_flush": 5, "svalta_rav": 4}


class DealTerms(NamedTuple):
    game: str
    rules_version: int
    secret: str

    @property
    def options(self) -> Options:
        game = EDITIONS[self.game, self.rules_version]
        one_round = {"max_rounds": 1} if "max_rounds" in game.options else {}
        return game.make_setup(SEATS, one_round).options


def secret_of_deal(secret: str, number: int) -> str:
    """A finished deal's record reveals this, which tells nothing of another deal's."""
    return hmac.new(bytes.fromhex(secret), b"deal %d" % number, hashlib.sha256).hexdigest()


def score_of(totals: Sequence[int]) -> int:
    """The mean of the bots' totals less that of the player, who has seat 0."""
    return sum(totals[1:]) - POINT * totals[0]


def score_bots(deals: Sequence[DealTerms]) -> dict[str, list[int]]:
    """What each level scores in the player's seat, deal by deal. A worker's child runs it."""
    use_every_core()
    return {
        level: [score_of(play_out(deal, level)[-1].position.totals) for deal in deals]
        for level in COMPARED_LEVELS
    }


def play_out(deal: DealTerms, level: str) -> list[Match]:
    """The positions of a deal with a bot in the player's seat, in the order of a preset table."""
    game, dealer = (
        EDITIONS[deal.game, deal.rules_version],
        sealed_dealer(deal.secret, [None] * SEATS),
    )
    match = Match.start(game, game.make_setup(SEATS, deal.options, dealer.first_seat(SEATS)))
    bots = [
        make_bot(deal.game, OPPONENT if seat else level, dealer.number(f"bot {seat}"))
        for seat in range(SEATS)
    ]
    positions = [match.play(DEAL, dealer)]
    while not (match := positions[-1]).finished:
        for seat, bot in enumerate(bots):
            bot.observe(match.state(seat))
        positions.append(match.play(_next_move(match, bots), dealer))
    return positions


def _next_move(match: Match, bots: Sequence[Bot]) -> AnyMove:
    game = match.game
    for seat in game.racers(match.position):
        if (choice := bots[seat].choose()) and choice not in match.state(seat)["legal"]:
            return game.parse_move(choice)
    return game.parse_move(bots[match.wait().seats[-1]].choose())

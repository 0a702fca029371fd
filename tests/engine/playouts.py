"""Seeded matches of every game, with seats and options drawn by lot."""

from dataclasses import dataclass
from functools import cache
from random import Random

from games.engine import GAMES
from games.engine.game import DEAL
from games.engine.records import Recorder
from games.engine.shuffles import SecretDealer
from tests.engine import fox_kit, fuji_flush_kit, svalta_rav_kit

# A new game needs a kit with the functions of this one.
KITS = {"fox": fox_kit, "fuji_flush": fuji_flush_kit, "svalta_rav": svalta_rav_kit}
MOST_MOVES = 50_000


@dataclass(frozen=True)
class Playout:
    kit: object
    dealer: SecretDealer
    positions: list  # the match before the first move, and after each
    record: dict

    def __repr__(self):
        return f"<Playout of {len(self.positions) - 1} moves>"


@cache
def playout(key, seed):
    game, kit, lot = GAMES[key], KITS[key], Random(seed)
    seats = game.seats[seed % len(game.seats)]
    options = {name: lot.choice(option.values) for name, option in game.options.items()}
    dealer = SecretDealer(str(seed).encode())
    recorder = Recorder(game, game.make_setup(seats, options, lot.randrange(seats)), dealer)
    positions = [match := recorder.match]
    while not match.finished and match.seq < MOST_MOVES:
        match = recorder.play(kit.pick(match, lot) if match.position.in_round else DEAL)
        positions.append(match)
    return Playout(kit, dealer, positions, recorder.record())

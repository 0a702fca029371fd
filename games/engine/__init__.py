"""The rules, views, records and shuffles of every game: pure functions on immutable values."""

from games.engine.catalogue import GAMES
from games.engine.game import Game, Setup
from games.engine.match import Match
from games.engine.refusal import Refusal

__all__ = ["GAMES", "Game", "Match", "Refusal", "Setup"]

"""Every game, by the key that records and routes use."""

from collections.abc import Mapping
from typing import Any

from games.engine.fox import Fox
from games.engine.game import Game

GAMES: Mapping[str, Game[Any]] = {game.key: game for game in (Fox(),)}

"""Every game, by the key that records and routes use."""

from collections.abc import Mapping
from typing import Any

from games.engine.fox import Fox
from games.engine.fox.game import FoxVersion1
from games.engine.fuji_flush import FujiFlush
from games.engine.game import Game
from games.engine.svalta_rav import SvaltaRav

GAMES: Mapping[str, Game[Any]] = {game.key: game for game in (Fox(), FujiFlush(), SvaltaRav())}

# When a rule changes, the game as it was stays here, for the matches that began with it.
_EARLIER_RULES: tuple[Game[Any], ...] = (FoxVersion1(),)
EDITIONS: Mapping[tuple[str, int], Game[Any]] = {
    (game.key, game.rules_version): game for game in (*_EARLIER_RULES, *GAMES.values())
}

"""The games that this site offers."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings

from games.engine import GAMES, Game


def offered_games() -> Mapping[str, Game[Any]]:
    """A game that is switched off takes no new tables. Its matches stay, and can be finished."""
    return {key: game for key, game in GAMES.items() if key not in settings.GAMES_OFF}

"""FOX!: keep the sum of your face-down cards low, from memory."""

from games.engine.fox.game import Fox

__all__ = ["Fox"]

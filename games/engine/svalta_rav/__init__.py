"""Svälta räv: shed your cards in number order."""

from games.engine.svalta_rav.game import SvaltaRav

__all__ = ["SvaltaRav"]

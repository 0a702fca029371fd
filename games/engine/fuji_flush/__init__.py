"""Fuji Flush, by Friedemann Friese: be first to push all your cards through."""

from games.engine.fuji_flush.game import FujiFlush

__all__ = ["FujiFlush"]

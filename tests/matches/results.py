"""The quickest way to a finalized match."""

from games.matches.finalizing import finalize_match
from games.tables import leaving, seating


def beat(winner, loser, *, game="fox", **terms):
    terms = {"pace": "blitz", "rated": True, "private": False} | terms
    table = seating.create_table(winner, game, 2, **terms)
    seating.join_table(table.id, loser)
    leaving.resign(table.id, loser)
    finalize_match(table.id)
    return table.id

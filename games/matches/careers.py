"""Adding a match to what its people have done in the game so far."""

from collections.abc import Sequence

from games.matches.models import Career, Player
from games.matches.statistics import added


def add_to_careers(game: str, players: Sequence[Player], sign: int = 1) -> None:
    """Call this in the transaction that stores or voids the result."""
    people = {player.user_id: player for player in players if player.user_id}
    # Rows are made and locked in one order, so two matches of one player wait for each other.
    Career.objects.bulk_create(
        [Career(user_id=user_id, game=game) for user_id in sorted(people)], ignore_conflicts=True
    )
    rows = Career.objects.filter(game=game, user_id__in=people).order_by("user_id")
    careers = list(rows.select_for_update(no_key=True))
    for career in careers:
        player = people[career.user_id]
        career.matches += sign
        career.wins += sign * player.won
        career.figures = added(career.figures, player.figures, sign)
    # Django takes far longer to write `bulk_update`'s statement than this one.
    sums = ["matches", "wins", "figures"]
    Career.objects.bulk_create(
        careers, update_conflicts=True, unique_fields=["pk"], update_fields=sums
    )

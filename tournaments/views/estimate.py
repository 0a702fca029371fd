"""About how long a tournament takes."""

from math import ceil

from games.tables.state.paces import PACES
from tournaments.formats.knockout import cut_at
from tournaments.formats.sizes import Layout, lay_out
from tournaments.models import Tournament
from tournaments.running.table_terms import CAPPED_PACE

USUAL_FIELD = 16
_SECONDS_A_MOVE = {"relaxed": 4.5, "brisk": 3.5, "normal": 3.5, "blitz": 2, "instant": 0.05}
_SLOWEST_TABLE = 1.2  # a round lasts as long as that one


def estimate_minutes(tournament: Tournament, players: int) -> int:
    """About how many minutes a tournament takes, rounded up to five."""
    deals, moves = tournament.rules.usual_length(
        tournament.rules.make_setup(tournament.table_size, tournament.options)
    )
    pace = "relaxed" if tournament.real_cards else tournament.pace
    deal = moves * _SECONDS_A_MOVE[pace] + PACES[pace].sheet
    seconds = deals * deal * _SLOWEST_TABLE
    if tournament.cap_minutes:
        last_deal = moves * _SECONDS_A_MOVE[CAPPED_PACE]
        seconds = min(seconds, 60 * tournament.cap_minutes + last_deal)
    rounds = count_rounds(tournament, players)
    return 5 * ceil((rounds * seconds + (rounds - 1) * tournament.break_seconds) / 300)


def count_rounds(tournament: Tournament, players: int) -> int:
    if not tournament.is_knockout:
        return tournament.rounds + tournament.final_table
    return len(knockout_layouts(tournament, players))


def knockout_layouts(tournament: Tournament, players: int) -> list[Layout]:
    """The tables of each round from this field to the final, if nobody drops out."""
    layouts, seats = list[Layout](), tournament.rules.seats
    while not layouts or len(layouts[-1].sizes) > 1:
        players = max(players, tournament.fewest_players)
        layout = lay_out(players, tournament.table_size, seats, bots=tournament.house_bots)
        players = layout.byes + sum(cut_at(size, tournament.advance) for size in layout.sizes)
        layouts.append(layout)
    return layouts

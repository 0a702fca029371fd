"""Telling a tournament's players that it has started, and of each later round."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext

from accounts.models import Kind
from accounts.notifications.notifying import ids_in_keys, notify
from tournaments.models import Stage, Tournament


def alert_round(tournament: Tournament, user_ids: Collection[int]) -> None:
    def write() -> tuple[str, str]:
        text = gettext("Round %(number)d has started. Go to your table.")
        return tournament.name, text % {"number": tournament.round}

    key = f"round:{tournament.id}:{tournament.round}"
    notify(user_ids, Kind.START, key=key, url=tournament.get_absolute_url(), write=write)


def outdated_rounds(keys: Collection[str], **_: Any) -> list[str]:
    """The keys of the rounds that are no longer being played."""
    rounds = ids_in_keys(keys, "round")
    named = Tournament.objects.filter(id__in=[one.partition(":")[0] for one in rounds])
    playing = named.filter(status=Stage.RUNNING, next_round_at=None).values_list("id", "round")
    current = {f"{tournament_id}:{number}" for tournament_id, number in playing}
    return [key for one, key in rounds.items() if one not in current]

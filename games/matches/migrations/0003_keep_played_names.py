"""Store the names that the finished matches of guests show, so that they stop following them."""

from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Q, Subquery

TABLES_AT_A_TIME = 200


def keep_played_names(apps: Any, _: Any) -> None:
    seats = apps.get_model("tables", "Seat").objects
    results = apps.get_model("matches", "Player").objects
    of_guests = seats.filter(Q(user__is_guest=True) | Q(removed_user__is_guest=True))
    finished = of_guests.filter(table__match__isnull=False).order_by("table_id")
    table_ids = list(finished.values_list("table_id", flat=True).distinct())
    seat_of_result = seats.filter(table=OuterRef("match"), number=OuterRef("seat"))
    for start in range(0, len(table_ids), TABLES_AT_A_TIME):
        some = table_ids[start : start + TABLES_AT_A_TIME]
        rows = seats.filter(table__in=some).select_related("user", "removed_user")
        seats.bulk_update(_named(rows.order_by("table_id", "number")), ["kept_name"])
        of_people = results.filter(match__in=some, bot="")
        of_people.update(kept_name=Subquery(seat_of_result.values("kept_name")))


def _named(seats: Any) -> list[Any]:
    """Name the seats of guests, and of anyone else who was shown with a number."""
    seen: Counter[tuple[str, str]] = Counter()
    named = []
    for seat in seats:
        owner = seat.user or seat.removed_user
        if owner is None or owner.is_deleted or seat.kept_name:
            continue
        name = owner.guest_name if owner.is_guest else owner.username
        seen[seat.table_id, name] += 1
        if (count := seen[seat.table_id, name]) > 1 or owner.is_guest:
            seat.kept_name = name if count == 1 else f"{name} ({count})"
            named.append(seat)
    return named


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_kept_names"), ("tables", "0005_named_after")]

    operations = [migrations.RunPython(keep_played_names, migrations.RunPython.noop)]

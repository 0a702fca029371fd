"""Gives stored tournaments their players' names, their no-shows and their calendar sequence."""

from collections import Counter

from django.db import migrations


def keep_names(apps, schema_editor):
    """Store each entry's name as it is shown now, numbered in the order of entering."""
    Entry = apps.get_model("tournaments", "Entry")
    unnamed = Entry.objects.filter(name="")
    for tournament_id in list(unnamed.values_list("tournament_id", flat=True).distinct()):
        entries = Entry.objects.filter(tournament=tournament_id).select_related("user")
        entries, seen = list(entries.order_by("pk")), Counter()
        for entry in entries:
            name = entry.user.guest_name if entry.user.is_guest else entry.user.username
            seen[name] += 1
            entry.name = name if seen[name] == 1 else f"{name} ({seen[name]})"
        Entry.objects.bulk_update(entries, ["name"], batch_size=200)


def mark_heats(apps, schema_editor):
    """Mark who never came, and leave the points of what is over as its trophies were given."""
    Heat = apps.get_model("tournaments", "Heat")
    Seat = apps.get_model("tables", "Seat")
    Heat.objects.filter(tournament__status__in=["finished", "cancelled"]).update(
        scores_forfeits=True
    )
    decided = Heat.objects.filter(scored=True, table__isnull=False)
    unseen = Seat.objects.filter(table__in=decided.values("table"), arrived=False, bot="")
    for table_id, seat in list(unseen.order_by("number").values_list("table", "number")):
        heat = decided.select_related("table").get(table=table_id)
        was_abandoned = (heat.table.result or {}).get("reason") in ("abandoned", "no_show")
        if seat in heat.forfeited or was_abandoned:
            decided.filter(pk=heat.pk).update(no_shows=[*heat.no_shows, seat])


def count_cancellations(apps, schema_editor):
    apps.get_model("tournaments", "Tournament").objects.filter(status="cancelled").update(
        sequence=1
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_editing_and_names")]

    operations = [
        migrations.RunPython(keep_names, migrations.RunPython.noop),
        migrations.RunPython(mark_heats, migrations.RunPython.noop),
        migrations.RunPython(count_cancellations, migrations.RunPython.noop),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


def wake_waiting_tables(apps, schema_editor):
    """Have each table that waits with no clock work out whose turn it is."""
    waiting = apps.get_model("tables", "Table").objects.filter(
        status="playing", paused=False, pace__in=["relaxed", "brisk"], due_at__gt=timezone.now()
    )
    waiting.update(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0005_named_after"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Holiday",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="looked_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="over_days",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="turn_hours",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("over_days", True)), fields=["user"], name="seat_over_days"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(
                    models.Q(
                        ("turn_hours__isnull", True), ("started_at__isnull", True), _connector="OR"
                    ),
                    ("due_at__isnull", False),
                ),
                fields=["status"],
                name="in_session",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("status", "over")), fields=["status", "due_at"], name="over"
            ),
        ),
        migrations.AddField(
            model_name="holiday",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="holidays",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(wake_waiting_tables, migrations.RunPython.noop),
    ]

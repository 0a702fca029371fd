import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.tables.models
import tournaments.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("is_final", models.BooleanField(default=False)),
                ("lineup", models.JSONField()),
                ("scored", models.BooleanField(default=False)),
                ("places", models.JSONField(null=True)),
                ("forfeited", models.JSONField(default=list)),
                (
                    "table",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ["round", "number"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField()),
                ("reason", models.CharField(max_length=300)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "heat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="tournaments.heat",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("name", models.CharField(max_length=80)),
                ("game", models.CharField(max_length=32)),
                ("options", models.JSONField(default=dict)),
                ("pace", models.CharField(default="normal", max_length=16)),
                (
                    "format",
                    models.CharField(
                        choices=[("swiss", "Swiss"), ("knockout", "Knockout")],
                        default="swiss",
                        max_length=16,
                    ),
                ),
                ("table_size", models.PositiveSmallIntegerField(default=4)),
                ("rounds", models.PositiveSmallIntegerField(default=3)),
                ("final_table", models.BooleanField(default=False)),
                ("advance", models.PositiveSmallIntegerField(default=2)),
                ("house_bots", models.BooleanField(default=False)),
                ("check_in_minutes", models.PositiveSmallIntegerField(default=0)),
                ("break_seconds", models.PositiveIntegerField(default=60)),
                ("cap_minutes", models.PositiveSmallIntegerField(null=True)),
                ("private", models.BooleanField(default=False)),
                ("rated", models.BooleanField(default=False)),
                ("min_rating", models.PositiveSmallIntegerField(null=True)),
                ("max_rating", models.PositiveSmallIntegerField(null=True)),
                ("max_players", models.PositiveSmallIntegerField(null=True)),
                (
                    "repeat",
                    models.CharField(
                        choices=[
                            ("once", "Once"),
                            ("daily", "Every day"),
                            ("weekly", "Every week"),
                            ("fortnightly", "Every other week"),
                            ("monthly", "Every month"),
                        ],
                        default="once",
                        max_length=16,
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("series", models.CharField(db_index=True, max_length=32)),
                ("series_starts_at", models.DateTimeField()),
                ("site_url", models.TextField(blank=True)),
                (
                    "id",
                    models.CharField(
                        default=games.tables.models.new_table_id,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "seed",
                    models.CharField(
                        default=tournaments.models.new_seed, editable=False, max_length=32
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("scheduled", "Scheduled"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="scheduled",
                        max_length=16,
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("too_few", "Too few players came."),
                            ("missed", "The site was down when it should have started."),
                            ("game_off", "This site does not offer that game any more."),
                            ("organiser", "The organiser called it off."),
                        ],
                        max_length=16,
                    ),
                ),
                ("reminded", models.BooleanField(default=False)),
                ("check_in_open", models.BooleanField(default=False)),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("next_round_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("put_off_until", models.DateTimeField(null=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="heat",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="heats",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("entered", "Not checked in"),
                            ("ready", "Ready to play"),
                            ("away", "Did not come"),
                            ("withdrawn", "Withdrawn"),
                            ("removed", "Removed"),
                        ],
                        max_length=16,
                    ),
                ),
                ("confirmed_at", models.DateTimeField()),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("series", models.CharField(max_length=32)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("series", "user"), name="one_reminder")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="next_step"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["status", "starts_at"], name="calendar"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                fields=("series", "starts_at"), name="each_date_once"
            ),
        ),
        migrations.AddIndex(
            model_name="heat",
            index=models.Index(
                condition=models.Q(("scored", False)), fields=["table"], name="in_play"
            ),
        ),
        migrations.AddConstraint(
            model_name="heat",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "number"), name="paired_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("tournament", "user"), name="one_entry"),
        ),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.tables.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Server",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.tables.models.new_table_id,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("options", models.JSONField()),
                ("size", models.PositiveSmallIntegerField()),
                ("pace", models.CharField(max_length=16)),
                ("private", models.BooleanField()),
                ("rated", models.BooleanField(default=False)),
                ("min_rating", models.PositiveSmallIntegerField(null=True)),
                ("max_rating", models.PositiveSmallIntegerField(null=True)),
                ("allow_bot_accounts", models.BooleanField(default=False)),
                ("tournament", models.CharField(blank=True, max_length=32)),
                ("cap_at", models.DateTimeField(null=True)),
                ("last_deal", models.BooleanField(default=False)),
                (
                    "secret",
                    models.CharField(
                        default=games.tables.models.new_secret, editable=False, max_length=64
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("playing", "Playing"),
                            ("over", "Over"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("paused", models.BooleanField(default=False)),
                ("result", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("seq", models.PositiveIntegerField(default=0)),
                ("checkpoint", models.JSONField(default=dict)),
                ("timing", models.JSONField(default=dict)),
                ("due_at", models.DateTimeField(null=True)),
                ("epoch", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch_of",
                        to="tables.table",
                    ),
                ),
                ("removed", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, max_length=16)),
                ("bot_name", models.CharField(blank=True, max_length=24)),
                ("seal_value", models.CharField(blank=True, max_length=64)),
                ("arrived", models.BooleanField(default=False)),
                ("by_token", models.BooleanField(default=False)),
                ("seen_at", models.DateTimeField(auto_now_add=True)),
                ("link_digest", models.CharField(blank=True, max_length=64)),
                ("link_expires_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("users", models.JSONField()),
                ("on_pages", models.JSONField()),
                ("strangers", models.PositiveIntegerField()),
                (
                    "server",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="tables.server",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="tables.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LoggedMove",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "table_id",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("move", models.JSONField()),
                (
                    "maker",
                    models.CharField(
                        choices=[
                            ("person", "Person"),
                            ("bot", "Bot"),
                            ("clock", "Clock"),
                            ("table", "Table"),
                        ],
                        max_length=8,
                    ),
                ),
                ("client_id", models.TextField(null=True)),
                ("made_at", models.DateTimeField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="due"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("tournament__gt", "")),
                fields=["tournament"],
                name="in_tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_to_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "user"), name="one_seat_each"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("user__isnull", True), ("bot", ""), _connector="XOR"),
                name="person_or_bot",
            ),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(fields=("server", "table"), name="one_presence"),
        ),
        migrations.AddConstraint(
            model_name="loggedmove",
            constraint=models.UniqueConstraint(
                condition=models.Q(("client_id__isnull", False)),
                fields=("table", "seat", "client_id"),
                name="each_id_plays_once",
            ),
        ),
    ]

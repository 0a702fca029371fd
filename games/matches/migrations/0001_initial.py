import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DayCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("with_bots", models.BooleanField()),
                ("day", models.DateField()),
                ("matches", models.IntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "with_bots", "day"), name="one_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="FinishedMatch",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="match",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("private", models.BooleanField()),
                ("rated", models.BooleanField()),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
                ("result", models.JSONField(null=True)),
                ("record", models.JSONField()),
                ("with_bots", models.BooleanField(default=False)),
                ("counts", models.JSONField(default=dict)),
                ("voided", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("private", False)), fields=["-ended_at"], name="latest"
                    ),
                    models.Index(
                        condition=models.Q(("private", False)),
                        fields=["game", "-ended_at"],
                        name="by_game",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="GameCounts",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("with_bots", models.BooleanField()),
                ("counts", models.JSONField(default=dict)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "with_bots"), name="one_sum")
                ],
            },
        ),
        migrations.CreateModel(
            name="Career",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("matches", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("figures", models.JSONField(default=dict)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="careers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "game"), name="one_career_a_game")
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, max_length=16)),
                ("bot_name", models.CharField(blank=True, max_length=24)),
                ("total", models.IntegerField()),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("forfeited", models.BooleanField(default=False)),
                ("figures", models.JSONField(default=dict)),
                ("by_token", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="matches.finishedmatch",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["seat"],
                "indexes": [
                    models.Index(fields=["user", "-ended_at", "match", "place"], name="history")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "seat"), name="one_result_a_seat")
                ],
            },
        ),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                (
                    "board",
                    models.CharField(
                        choices=[("people", "People"), ("bots", "Bots"), ("none", "None")],
                        default="people",
                        max_length=8,
                    ),
                ),
                ("rating", models.FloatField(default=1500.0)),
                ("matches", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("matches__gt", 0)),
                        fields=["game", "board", "-rating", "id"],
                        name="leaderboard",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "game"), name="one_rating_a_game")
                ],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("match_id", models.CharField(max_length=32)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("played", "Played"),
                            ("voided", "Voided"),
                            ("restored", "Restored"),
                        ],
                        default="played",
                        max_length=8,
                    ),
                ),
                ("before", models.FloatField()),
                ("change", models.FloatField()),
                ("made_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rating_changes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["user", "game", "id"], name="rating_history")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("reason", "played")),
                        fields=("match_id", "user"),
                        name="rated_once",
                    )
                ],
            },
        ),
    ]

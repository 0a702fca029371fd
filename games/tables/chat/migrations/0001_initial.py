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
            name="Conversation",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("client_id", models.TextField()),
                ("text", models.CharField(blank=True, max_length=300)),
                ("phrase", models.CharField(blank=True, max_length=24)),
                ("spectator", models.BooleanField()),
                ("hidden", models.BooleanField(default=False)),
                ("said_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="tables.table",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["table", "spectator", "id"], name="latest_lines")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "user", "client_id"), name="said_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("text", ""), ("phrase", ""), _connector="XOR"),
                        name="text_or_phrase",
                    ),
                ],
            },
        ),
    ]

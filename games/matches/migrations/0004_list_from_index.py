from django.db import migrations, models

_PUBLIC = models.Q(("private", False))


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_keep_played_names"),
        ("tables", "0005_named_after"),
    ]

    # The old indexes go last, since dropping one keeps readers out until the commit.
    operations = [
        migrations.AddIndex(
            "finishedmatch",
            models.Index(condition=_PUBLIC, fields=["-ended_at", "table"], name="newest"),
        ),
        migrations.AddIndex(
            "finishedmatch",
            models.Index(
                condition=_PUBLIC, fields=["game", "-ended_at", "table"], name="game_newest"
            ),
        ),
        migrations.RemoveIndex("finishedmatch", "latest"),
        migrations.RemoveIndex("finishedmatch", "by_game"),
    ]

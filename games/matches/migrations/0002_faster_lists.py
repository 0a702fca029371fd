from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="player",
            name="history",
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["user", "-ended_at", "match", "place"], name="history"),
        ),
    ]

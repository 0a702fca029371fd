from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="ratingchange",
            name="rating_history",
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["user", "id", "game"], name="rating_history"),
        ),
    ]

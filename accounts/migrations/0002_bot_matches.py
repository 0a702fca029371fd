from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="bot_matches",
            field=models.JSONField(db_default={}, default=dict),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_tournament_terms"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="by_token",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="allow_bot_accounts",
            field=models.BooleanField(default=False),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_seat_changes")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="kept_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=160),
        ),
    ]

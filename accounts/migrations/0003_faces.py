from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_bot_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="colour",
            field=models.CharField(
                blank=True,
                choices=[
                    ("red", "Red"),
                    ("orange", "Orange"),
                    ("yellow", "Yellow"),
                    ("green", "Green"),
                    ("teal", "Teal"),
                    ("blue", "Blue"),
                    ("purple", "Purple"),
                    ("pink", "Pink"),
                ],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="face",
            field=models.CharField(
                blank=True,
                choices=[
                    ("fox", "Fox"),
                    ("hare", "Hare"),
                    ("owl", "Owl"),
                    ("bear", "Bear"),
                    ("moose", "Moose"),
                    ("badger", "Badger"),
                    ("lynx", "Lynx"),
                    ("hedgehog", "Hedgehog"),
                    ("wolf", "Wolf"),
                    ("squirrel", "Squirrel"),
                    ("seal", "Seal"),
                    ("frog", "Frog"),
                ],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
    ]

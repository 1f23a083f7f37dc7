"""A table chooses how long its bots wait between their moves."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_turn_mail_as_a_choice"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="bot_pace",
            field=models.CharField(
                choices=[("slow", "Slow"), ("normal", "Normal"), ("quick", "Quick")],
                db_default="normal",
                default="normal",
                max_length=6,
            ),
        ),
    ]

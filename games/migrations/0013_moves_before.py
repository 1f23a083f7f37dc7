"""A seat knows from which move on it has been its holder's."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0012_bot_pace")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="moves_before",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_races_and_stand_ins"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("origin", "ranked")), fields=["seed"], name="game_on_island"
            ),
        ),
    ]

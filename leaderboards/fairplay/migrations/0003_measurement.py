import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("fairplay", "0002_screening_queued_at")]

    operations = [
        migrations.CreateModel(
            name="Measurement",
            fields=[
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="leaderboards.attempt",
                    ),
                ),
                ("close_calls", models.JSONField(default=list)),
                ("asked", models.PositiveSmallIntegerField(default=0)),
                ("is_done", models.BooleanField(default=False)),
            ],
        ),
    ]

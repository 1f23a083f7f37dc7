import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_races_and_stand_ins"),
        ("leaderboards", "0003_teams"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="TeamCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.PositiveIntegerField()),
                ("people", models.PositiveIntegerField(default=0)),
                ("bots", models.PositiveIntegerField(default=0)),
                ("blocks", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="TeamResult",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("score", models.PositiveIntegerField()),
                ("is_ranked", models.BooleanField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="standing",
            name="one_standing_each",
        ),
        migrations.RemoveIndex(
            model_name="attempt",
            name="attempt_unrecorded",
        ),
        migrations.RemoveIndex(
            model_name="standing",
            name="standing_best_first",
        ),
        migrations.AddField(
            model_name="scorecount",
            name="above",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="scorecount",
            name="below",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="scorecount",
            name="blocks",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="standing",
            name="edition",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("is_bot", True)), fields=["challenge"], name="attempt_of_bot"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("recorded_at", None)),
                fields=["challenge", "recorded_at", "game"],
                name="attempt_unrecorded",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(fields=["table", "edition", "position"], name="standing_best_first"),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("user", "table", "edition"), name="one_standing_each"
            ),
        ),
        migrations.AddField(
            model_name="teamcount",
            name="challenge",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="team_counts",
                to="leaderboards.challenge",
            ),
        ),
        migrations.AddField(
            model_name="teamresult",
            name="challenge",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="team_results",
                to="leaderboards.challenge",
            ),
        ),
        migrations.AddField(
            model_name="teamresult",
            name="game",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
            ),
        ),
        migrations.AddConstraint(
            model_name="teamcount",
            constraint=models.UniqueConstraint(
                fields=("challenge", "score"), name="one_team_count_a_score"
            ),
        ),
        migrations.AddIndex(
            model_name="teamresult",
            index=models.Index(fields=["challenge", "-score", "id"], name="team_best_first"),
        ),
    ]

"""A shipped puzzle knows which file it came from, so that a later file can replace it."""

from django.db import migrations, models


def mark_shipped(apps, schema_editor):
    puzzles = apps.get_model("puzzles", "Puzzle").objects
    puzzles.filter(game=None, mistake=None).update(edition="unknown")


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="edition",
            field=models.CharField(blank=True, max_length=14),
        ),
        migrations.AddIndex(
            model_name="puzzle", index=models.Index(fields=["edition"], name="puzzle_by_edition")
        ),
        migrations.RunPython(mark_shipped, migrations.RunPython.noop),
    ]

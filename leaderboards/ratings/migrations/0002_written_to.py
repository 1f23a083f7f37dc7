from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="written_to",
            field=models.BigIntegerField(default=0),
        ),
    ]

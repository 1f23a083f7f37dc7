import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("fairplay", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="screening",
            name="queued_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
    ]

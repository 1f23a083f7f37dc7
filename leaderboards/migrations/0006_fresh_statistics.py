"""Has PostgreSQL analyse these tables after 1,000 changes, not after a tenth of the table.

Otherwise its planner takes a daily that it has not heard of for empty, picks any index that begins
with the challenge, and reads the whole field.
"""

from django.db import migrations

TABLES = ("attempt", "scorecount", "teamresult", "teamcount", "standing")


def analyse_often(apps, schema_editor):
    if schema_editor.connection.vendor == "postgresql":
        for table in TABLES:
            schema_editor.execute(
                f"ALTER TABLE leaderboards_{table} SET"
                " (autovacuum_analyze_scale_factor = 0, autovacuum_analyze_threshold = 1000)"
            )


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0005_derive_for_large_fields")]

    operations = [migrations.RunPython(analyse_often, migrations.RunPython.noop)]

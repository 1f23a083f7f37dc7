"""The highest id that a table has handed out.

It can be above every row's. A deleted user's id must not be used again: a session may hold it.
"""

from django.db import connection
from django.db.models import Max, Model


def last_id(model: type[Model]) -> int | None:
    if not model._meta.auto_field:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            name = _sequence(model)
            cursor.execute(f"SELECT last_value - (NOT is_called)::int FROM {name}")
        else:
            cursor.execute(
                "SELECT seq FROM sqlite_sequence WHERE name = %s", [model._meta.db_table]
            )
        row = cursor.fetchone()
    return row[0] if row else 0


def set_last_id(model: type[Model], at_least: int | None) -> None:
    if not model._meta.auto_field:
        return
    highest = model._base_manager.aggregate(highest=Max("pk", default=0))["highest"]
    last, table = max(int(at_least or 0), highest), model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Unlike setval(), this is undone with its transaction.
            cursor.execute(f"ALTER SEQUENCE {_sequence(model)} RESTART WITH {last + 1}")
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])


def _sequence(model: type[Model]) -> str:
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [table, model._meta.pk.column])
        return cursor.fetchone()[0]

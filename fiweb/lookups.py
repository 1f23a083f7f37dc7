"""Rows by one column, for the few lookups that every move makes.

The ORM takes several times as long to build such a query as the database takes to run it, so here
the SQL is built once. Everything else should use the ORM.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.expressions import Col

M = TypeVar("M", bound=models.Model)
Key = str | int | None
Conversion = tuple[int, Callable[..., Any], Col]  # which value, how, and of which column


def rows_where(model: type[M], column: str, value: Key, *, locked: bool = False) -> list[M]:
    """In no order. With `locked`, nobody else can change them until this transaction ends."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, names, conversions = _prepare(model, column, connection.vendor)
    if locked:
        assert connection.in_atomic_block
        sql += " FOR UPDATE" if connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(sql, [value])
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, convert, col in conversions:
            row[index] = convert(row[index], col, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def row_where(model: type[M], column: str, value: Key, *, locked: bool = False) -> M | None:
    return next(iter(rows_where(model, column, value, locked=locked)), None)


@cache
def _prepare(
    model: type[models.Model], column: str, vendor: str
) -> tuple[str, list[str], list[Conversion]]:
    """For each `vendor`, since a scratch SQLite database may stand in for PostgreSQL."""
    connection = connections[DEFAULT_DB_ALIAS]
    quote, table = connection.ops.quote_name, model._meta.db_table
    fields = model._meta.concrete_fields
    conversions = [
        (index, convert, col)
        for index, col in enumerate(field.cached_col for field in fields)
        for convert in connection.ops.get_db_converters(col) + col.get_db_converters(connection)
    ]
    columns = ", ".join(quote(field.get_attname_column()[1]) for field in fields)
    sql = f"SELECT {columns} FROM {quote(table)} WHERE {quote(column)} = %s"
    return sql, [field.attname for field in fields], conversions

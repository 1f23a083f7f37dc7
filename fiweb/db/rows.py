"""The few reads and writes that every move makes, and those that read a whole large field.

The ORM takes several times as long to build a move's query as the database takes to run it, so here
the SQL is written directly. Everything else should use the ORM.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.expressions import Col

M = TypeVar("M", bound=models.Model)
Key = str | int | None
Conversion = tuple[int, Callable[..., Any], Col]  # which value, how, and of which column

ROWS_A_QUERY = 200


def rows_where(model: type[M], column: str, value: Key, *, locked: bool = False) -> list[M]:
    """In no order. With `locked`, nobody else can change them until this transaction ends."""
    connection = connections[DEFAULT_DB_ALIAS]
    assert connection.in_atomic_block or not locked
    lock = " FOR UPDATE" if locked and connection.features.has_select_for_update else ""
    return _read(model, column, f"= %s{lock}", [value])


def rows_by_id(model: type[M], ids: Collection[Key]) -> dict[Key, M]:
    """As `in_bulk`, for a few ids."""
    slots = ", ".join(["%s"] * len(ids))
    return {row.pk: row for row in _read(model, "id", f"IN ({slots})", [*ids])} if ids else {}


def row_where(model: type[M], column: str, value: Key, *, locked: bool = False) -> M | None:
    return next(iter(rows_where(model, column, value, locked=locked)), None)


def plain_values(rows: models.QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """A `values_list` as the driver gives it, since the ORM's conversions double what it costs.

    Only for whole numbers, text and boolean columns, which need none on either database.
    """
    try:
        sql, values = rows.query.get_compiler(rows.db).as_sql()
    except EmptyResultSet:
        return []
    with connections[rows.db].cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def update_row(row: models.Model, names: Sequence[str]) -> None:
    """As `save(update_fields=names)`, for plain values, with no signals."""
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    quote = connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if field.name in names]
    assert len(fields) == len(names)
    changes = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {quote(meta.db_table)} SET {changes} WHERE {quote(meta.pk.column)} = %s",
            _values(row, [*fields, meta.pk]),
        )


def insert_rows(rows: Sequence[models.Model]) -> None:
    """As `bulk_create`, for rows of one model whose ids nobody needs."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    quote = connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    target = f"{quote(meta.db_table)} ({', '.join(quote(field.column) for field in fields)})"
    slots = f"({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_A_QUERY):
            batch = rows[start : start + ROWS_A_QUERY]
            cursor.execute(
                f"INSERT INTO {target} VALUES {', '.join([slots] * len(batch))}",
                [value for row in batch for value in _values(row, fields)],
            )


def _read(model: type[M], column: str, condition: str, values: list[Key]) -> list[M]:
    connection = connections[DEFAULT_DB_ALIAS]
    sql, names, conversions = _prepare(model, column, connection.vendor)
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} {condition}", values)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, convert, col in conversions:
            row[index] = convert(row[index], col, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def _values(row: models.Model, fields: Sequence["models.Field[Any, Any]"]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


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
    sql = f"SELECT {columns} FROM {quote(table)} WHERE {quote(column)}"
    return sql, [field.attname for field in fields], conversions

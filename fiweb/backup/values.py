"""A column's values in the file, which are the same whichever database they came from."""

import math
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, TextField
from django.db.models.functions import Cast

Convert = Callable[[Any], Any]
MICROSECOND = timedelta(microseconds=1)


class Codec(NamedTuple):
    encode: Convert
    decode: Convert


# Any other kind of column holds text, a whole number or a truth value, which JSON has.
CODECS = {
    "DateTimeField": Codec(datetime.isoformat, datetime.fromisoformat),
    "DateField": Codec(date.isoformat, date.fromisoformat),
    "TimeField": Codec(time.isoformat, time.fromisoformat),
    "DurationField": Codec(lambda span: span // MICROSECOND, lambda count: count * MICROSECOND),
    "FloatField": Codec(lambda number: number if math.isfinite(number) else str(number), float),
    "DecimalField": Codec(str, Decimal),
    "UUIDField": Codec(str, UUID),
    "BinaryField": Codec(lambda data: b64encode(data).decode(), b64decode),
}


def selection(field: Field) -> str | Cast:
    """JSON travels as its text, so no number in it is rounded and its null is not SQL's NULL."""
    return Cast(field.attname, TextField()) if _kind(field) == "JSONField" else field.attname


def row_encoder(fields: Sequence[Field]) -> Callable[[Sequence[Any]], list[Any]]:
    codecs = [CODECS.get(_kind(field)) for field in fields]
    return _row_converter([codec and codec.encode for codec in codecs])


def row_decoder(fields: Sequence[Field]) -> Callable[[Sequence[Any]], list[Any]]:
    """From a row of the file to the parameters of an INSERT. No default or `auto_now` applies."""
    return _row_converter([_decoder(field) for field in fields])


def _decoder(field: Field) -> Convert | None:
    connection, codec = connections[DEFAULT_DB_ALIAS], CODECS.get(_kind(field))
    if codec is None:
        return None

    def decode(stored: Any) -> Any:
        if stored == "nan" and connection.vendor == "sqlite":
            raise ValueError(f"{field.column} is NaN, which SQLite would turn into NULL")
        value = codec.decode(stored)
        return value if isinstance(value, bytes) else field.get_db_prep_save(value, connection)

    return decode


def _row_converter(converters: Sequence[Convert | None]) -> Callable[[Sequence[Any]], list[Any]]:
    needed = [(place, convert) for place, convert in enumerate(converters) if convert]

    def convert_row(values: Sequence[Any]) -> list[Any]:
        row = list(values)
        for place, convert in needed:
            if row[place] is not None:
                row[place] = convert(row[place])
        return row

    return convert_row


def _kind(field: Any) -> str:
    return _kind(field.target_field) if field.is_relation else field.get_internal_type()

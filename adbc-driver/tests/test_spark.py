"""A real Spark Thrift Server, whose tables are made in other words."""

import pyarrow as pa
import pytest
from adbc_driver_hive import dbapi
from support import EVERY_TYPE, table


def test_every_type_is_created_replaced_and_appended(cursor: dbapi.Cursor) -> None:
    cursor.adbc_ingest("types", pa.table({"n": [1]}), "create_append")
    with pytest.raises(dbapi.ProgrammingError, match="ALREADY_EXISTS"):
        cursor.adbc_ingest("types", EVERY_TYPE)
    cursor.adbc_ingest("types", EVERY_TYPE.slice(0, 1), "replace")
    cursor.adbc_ingest("types", EVERY_TYPE.slice(1), "append")
    stored = table(cursor.connection, "select * from types").sort_by("id")
    assert stored.to_pylist() == EVERY_TYPE.to_pylist()

"""A real Spark Thrift Server, whose tables are made in other words."""

from datetime import datetime, timezone

import pyarrow as pa
import pytest
from adbc_driver_hive import dbapi
from support import EVERY_TYPE, table, value


def test_every_type_is_created_replaced_and_appended(cursor: dbapi.Cursor) -> None:
    cursor.adbc_ingest("types", pa.table({"n": [1]}), "create_append")
    with pytest.raises(dbapi.ProgrammingError, match="ALREADY_EXISTS"):
        cursor.adbc_ingest("types", EVERY_TYPE)
    cursor.adbc_ingest("types", EVERY_TYPE.slice(0, 1), "replace")
    cursor.adbc_ingest("types", EVERY_TYPE.slice(1), "append")
    stored = table(cursor.connection, "select * from types").sort_by("id")
    assert stored.to_pylist() == EVERY_TYPE.to_pylist()


def test_an_instant_stays_the_same_in_any_sessions_zone(cursor: dbapi.Cursor) -> None:
    cursor.execute("set spark.sql.session.timeZone=Asia/Shanghai")
    noon = datetime(2024, 1, 1, 12, tzinfo=timezone.utc)
    cursor.adbc_ingest("instants", pa.table({"t": [noon]}))
    assert value(cursor.connection, "select unix_seconds(t) from instants") == noon.timestamp()
    assert cursor.execute("select 1 from instants where t = ?", (noon,)).fetchall() == [(1,)]


def test_a_text_table_takes_no_delimiter(cursor: dbapi.Cursor) -> None:
    cursor.execute("create table commas (v string) row format delimited fields terminated by ','")
    with pytest.raises(dbapi.DataError, match="in a text file"):
        cursor.adbc_ingest("commas", pa.table({"v": ["a,b"]}), "append")

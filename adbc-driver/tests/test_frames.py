"""pandas, Polars and DuckDB, on a real Hive."""

import duckdb
import pandas as pd
import polars as pl
import polars.testing
import pytest
from adbc_driver_hive import dbapi
from support import HOSTILE, counting


def test_pandas_writes_and_reads_a_frame(connection: dbapi.Connection) -> None:
    frame = pd.DataFrame(
        {
            "id": [1, 2],
            "price": [0.5, None],
            "note": [HOSTILE, None],
            "placed": pd.to_datetime(["2024-01-02 03:04:05.678", None]).as_unit("us"),
        }
    )
    assert frame.to_sql("framed", connection, index=False) == 2
    pd.testing.assert_frame_equal(pd.read_sql("select * from framed", connection), frame)
    pd.testing.assert_frame_equal(pd.read_sql("framed", connection), frame)


def test_pandas_fails_appends_or_replaces_as_asked(connection: dbapi.Connection) -> None:
    def write(n: int, if_exists: str) -> list[int]:
        pd.DataFrame({"n": [n]}).to_sql("asked", connection, index=False, if_exists=if_exists)
        return sorted(pd.read_sql_table("asked", connection, columns=["n"])["n"])

    assert write(1, "fail") == [1]
    with pytest.raises(ValueError, match="already exists"):
        write(2, "fail")
    assert write(3, "append") == [1, 3]
    assert write(4, "replace") == [4]


def test_polars_writes_and_reads_a_frame(
    connection: dbapi.Connection, url: str, database: str
) -> None:
    frame = pl.DataFrame({"id": [1, 2], "note": [HOSTILE, None]})
    assert frame.write_database("polar", connection, engine="adbc", if_table_exists="append") == 2
    polars.testing.assert_frame_equal(pl.read_database("select * from polar", connection), frame)
    uri = url.replace("hive2", "hive")
    by_uri = pl.read_database_uri(f"select * from {database}.polar", uri, engine="adbc")
    polars.testing.assert_frame_equal(by_uri, frame)


def test_duckdb_scans_a_result_and_feeds_a_table(cursor: dbapi.Cursor) -> None:
    with duckdb.connect() as duck:
        duck.register("hive", cursor.execute(counting(50_000)).fetch_record_batch())
        assert duck.sql("select count(*), max(n) from hive").fetchall() == [(50_000, 49_999)]
        assert cursor.adbc_ingest("ducks", duck.sql("select range n from range(500)")) == 500
    assert cursor.execute("select n from ducks").fetchall() == [(n,) for n in range(500)]

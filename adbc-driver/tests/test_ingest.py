"""Bulk ingestion, on a real Hive."""

from collections.abc import Iterator
from datetime import date, datetime, time, timezone

import pyarrow as pa
import pytest
from adbc_driver_hive import dbapi
from support import EVERY_TYPE, table

ONE = pa.table({"n": [1]})
DELIMITED = "row format delimited fields terminated by"


def rows(cursor: dbapi.Cursor, name: str) -> list[tuple[object, ...]]:
    return sorted(cursor.execute(f"select * from {name}").fetchall())


def names(cursor: dbapi.Cursor) -> list[tuple[str]]:
    return cursor.execute("show tables").fetchall()


@pytest.mark.parametrize("copies", [1, 300], ids=["literals", "packed"])
def test_every_type_comes_back_the_same(cursor: dbapi.Cursor, copies: int) -> None:
    sent = pa.concat_tables([EVERY_TYPE] * copies)
    assert cursor.adbc_ingest(f"types{copies}", sent) == sent.num_rows
    assert table(cursor.connection, f"select * from types{copies}").sort_by("id") == sent.sort_by(
        "id"
    )


def test_arrows_other_layouts_get_the_nearest_type(cursor: dbapi.Cursor) -> None:
    noon = datetime(2024, 1, 1, 12)
    sent = {
        "unsigned": pa.array([2**64 - 1], pa.uint64()),
        "coded": pa.array(["a"]).dictionary_encode(),
        "viewed": pa.array(["b"], pa.string_view()),
        "zoned": pa.array([noon.replace(tzinfo=timezone.utc)], pa.timestamp("s", "Asia/Tokyo")),
        "nothing": pa.nulls(1),
    }
    cursor.adbc_ingest("layouts", pa.table(sent))
    assert rows(cursor, "layouts") == [(2**64 - 1, "a", "b", noon, None)]


def test_each_mode_wants_the_table_there_or_not(cursor: dbapi.Cursor) -> None:
    with pytest.raises(dbapi.ProgrammingError, match="NOT_FOUND"):
        cursor.adbc_ingest("modes", ONE, "append")
    cursor.adbc_ingest("modes", ONE, "create_append")
    cursor.adbc_ingest("modes", ONE, "create_append")
    with pytest.raises(dbapi.ProgrammingError, match="ALREADY_EXISTS"):
        cursor.adbc_ingest("modes", ONE, "create")
    assert rows(cursor, "modes") == [(1,), (1,)]
    before = names(cursor)
    assert cursor.adbc_ingest("modes", pa.table({"word": ["new"]}), "replace") == 1
    assert (rows(cursor, "modes"), names(cursor)) == ([("new",)], before)


def test_append_goes_by_name_and_fills_partitions(cursor: dbapi.Cursor) -> None:
    cursor.execute("create table parted (n int, note string, d date) partitioned by (p string)")
    sent = pa.table({"P": ["a", "b"], "d": ["2024-01-02", None], "n": [1.0, 2.0]})
    cursor.adbc_ingest("parted", sent, "append")
    assert rows(cursor, "parted") == [(1, None, date(2024, 1, 2), "a"), (2, None, None, "b")]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ({"n": [1, 128]}, "Row 2 has a value that the tinyint column 'n' cannot hold"),
        ({"n": ["x"]}, "Row 1 has a value"),
        ({"other": [1]}, "has no column 'other'"),
    ],
)
def test_append_stores_nothing_that_hive_would_change(
    cursor: dbapi.Cursor, bad: dict[str, list[object]], reason: str
) -> None:
    cursor.execute("create table if not exists narrow (n tinyint)")
    with pytest.raises(dbapi.DatabaseError, match=reason):
        cursor.adbc_ingest("narrow", pa.table(bad), "append")
    assert rows(cursor, "narrow") == []


def test_bad_input_costs_replace_no_row_and_leaves_create_no_table(cursor: dbapi.Cursor) -> None:
    def breaking() -> Iterator[pa.RecordBatch]:
        yield from ONE.to_batches()
        raise ValueError("the source broke")

    cursor.adbc_ingest("kept", ONE, "replace")
    before = names(cursor)
    for name, mode in [("kept", "replace"), ("unborn", "create")]:
        for bad, reason in [
            (pa.table({"t": [time(1)]}), "Column 't' has the Arrow type Time64"),
            (pa.table({"d": pa.array([0, 3_000_000], pa.date32())}), "9999"),
            (pa.table([[1], [2]], names=["twice", "twice"]), "Duplicate column"),
            (pa.RecordBatchReader.from_batches(ONE.schema, breaking()), "the source broke"),
        ]:
            with pytest.raises(dbapi.DatabaseError, match=reason):
                cursor.adbc_ingest(name, bad, mode)
    assert (rows(cursor, "kept"), names(cursor)) == ([(1,)], before)


def test_a_cancel_costs_replace_no_row(cursor: dbapi.Cursor) -> None:
    def cancelling() -> Iterator[pa.RecordBatch]:
        yield from ONE.to_batches()
        cursor.adbc_cancel()
        yield from ONE.to_batches()

    cursor.adbc_ingest("spared", ONE)
    before = names(cursor)
    source = pa.RecordBatchReader.from_batches(ONE.schema, cancelling())
    with pytest.raises(dbapi.OperationalError, match="CANCELLED"):
        cursor.adbc_ingest("spared", source, "replace")
    assert (rows(cursor, "spared"), names(cursor)) == ([(1,)], before)


def test_a_replace_that_cannot_take_the_name_puts_the_old_table_back(cursor: dbapi.Cursor) -> None:
    # Its files stay at the place that the new table would move to.
    cursor.execute("create external table outside (n bigint)")
    cursor.execute("insert into outside values (7)")
    before = names(cursor)
    with pytest.raises(dbapi.DatabaseError, match="already exists"):
        cursor.adbc_ingest("outside", ONE, "replace")
    assert (rows(cursor, "outside"), names(cursor)) == ([(7,)], before)


def test_a_temporary_table_never_replaces_a_permanent_one(cursor: dbapi.Cursor) -> None:
    cursor.adbc_ingest("shadowed", ONE)
    cursor.adbc_ingest("shadowed", pa.table({"n": [2]}), "replace", temporary=True)
    assert rows(cursor, "shadowed") == [(2,)]
    cursor.execute("drop table shadowed")
    assert rows(cursor, "shadowed") == [(1,)]


def test_names_stay_names(url: str, database: str) -> None:
    column = "a`b) -- ?"
    with dbapi.connect(url) as connection, connection.cursor() as cursor:
        cursor.adbc_ingest("order", pa.table({column: [1]}), db_schema_name=database)
        assert table(connection, f"select * from {database}.`order`").to_pydict() == {column: [1]}
        with pytest.raises(dbapi.ProgrammingError, match="give its database separately"):
            cursor.adbc_ingest(f"{database}.order", ONE, "replace")


@pytest.mark.parametrize(
    "moved",
    [{"day": [date(1582, 10, 10)]}, {"in orc": [datetime(1969, 12, 31, 23, 59, 59, 1000)]}],
)
def test_a_time_that_the_file_format_would_move_is_refused(
    cursor: dbapi.Cursor, moved: dict[str, list[date]]
) -> None:
    with pytest.raises(dbapi.DataError, match="cannot hold"):
        cursor.adbc_ingest("moved", pa.table(moved))


@pytest.mark.parametrize(
    ("name", "layout", "good", "bad"),
    [
        ("plain", "(n int, v string)", "a,b", ["a\nb", "a\rb", "a\x01b", "\\N"]),
        ("tabbed", rf"(n int, v string) {DELIMITED} '\t'", "a\x01b", ["a\tb"]),
        ("commas", f"(n int, v string) {DELIMITED} ',' null defined as 'x'", "\\N", ["a,b", "x"]),
        ("escaped", rf"(n int, v string) {DELIMITED} ',' escaped by '\\'", "a,b", ["a\nb"]),
        ("folders", "(n int) partitioned by (v string)", "a", ["", None]),
        (
            "columnar",
            "(n int, v timestamp) stored as orc",
            datetime(1969, 12, 31, 23, 59, 58, 1000),
            [datetime(1969, 12, 31, 23, 59, 59, 1000)],
        ),
        ("calendar", "(n int, v date)", date(1582, 10, 10), []),
    ],
)
def test_append_knows_what_the_tables_files_would_change(
    cursor: dbapi.Cursor, name: str, layout: str, good: object, bad: list[object]
) -> None:
    cursor.execute(f"create table {name} {layout}")
    for cell in bad:
        with pytest.raises(dbapi.DataError, match=r"Row 2 .* cannot hold (in|as) "):
            cursor.adbc_ingest(name, pa.table({"n": [1, 2], "v": [good, cell]}), "append")
    cursor.adbc_ingest(name, pa.table({"n": [1], "v": [good]}), "append")
    assert rows(cursor, name) == [(1, good)]


def test_an_instant_stays_the_same_in_any_sessions_zone(cursor: dbapi.Cursor) -> None:
    cursor.execute("set hive.local.time.zone=Asia/Shanghai")
    cursor.execute("create table instants (t timestamp with local time zone)")
    noon = datetime(2024, 1, 1, 12, 0, 0, 5, timezone.utc)
    cursor.adbc_ingest("instants", pa.table({"t": [noon]}), "append")
    assert rows(cursor, "instants") == [(noon,)]


def test_a_load_does_not_go_to_the_database_of_the_load_before(
    cursor: dbapi.Cursor, database: str
) -> None:
    other = f"{database}_other"
    cursor.execute(f"create database {other}")
    try:
        cursor.adbc_ingest("twin", ONE, db_schema_name=other)
        cursor.adbc_ingest("twin", pa.table({"n": [2]}), "replace")
        assert (rows(cursor, f"{other}.twin"), rows(cursor, "twin")) == ([(1,)], [(2,)])
    finally:
        cursor.execute(f"drop database {other} cascade")


def test_no_rows_still_make_a_table(cursor: dbapi.Cursor) -> None:
    assert cursor.adbc_ingest("vacant", ONE.slice(0, 0)) == 0
    assert table(cursor.connection, "select * from vacant") == ONE.slice(0, 0)

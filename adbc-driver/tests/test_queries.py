"""Connecting, queries, parameters and errors, on a real Hive."""

import os
from datetime import date, datetime, timedelta
from decimal import Decimal

import adbc_driver_hive
import pyarrow as pa
import pytest
from adbc_driver_hive import dbapi
from adbc_driver_manager import AdbcStatusCode
from support import HOSTILE, assert_fails_over, assert_reads_in_bulk, counting, table, value


@pytest.mark.parametrize("scheme", ["jdbc:hive2", "hive2", "hive"])
def test_jdbc_is_optional(url: str, scheme: str) -> None:
    with dbapi.connect(url.replace("hive2", scheme)) as connection:
        assert value(connection, "select 1") == 1


def test_settings_come_as_keywords_and_options(url: str) -> None:
    options = {"username": "ann", "hivevar:word": "kept"}
    with dbapi.connect(url, db_kwargs=options, fetchSize=7, ssl=False, jwt=None) as connection:
        assert value(connection, "select concat(logged_in_user(), '${word}')") == "annkept"
        assert connection.adbc_database.get_option_int("fetchSize") == 7


def test_a_misspelt_setting_is_never_dropped_in_silence(url: str) -> None:
    with pytest.raises(dbapi.NotSupportedError, match="nearest known key is password"):
        dbapi.connect(url, pasword="x")
    with adbc_driver_hive.connect(url) as database, pytest.raises(dbapi.NotSupportedError):
        database.set_options(unheard_of=b"bytes")
    with pytest.warns(UserWarning, match="nearest known key is fetchSize"):
        dbapi.connect(f"{url}/;fetchSise=5").close()


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("principal=hive/localhost;kerberosAuthType=fromSubject", "kerberosAuthType"),
        ("ssl=true;trustStoreType=JKS", "trustStoreType"),
    ],
)
def test_what_only_a_jvm_can_do_is_refused_by_name(url: str, keys: str, name: str) -> None:
    with pytest.raises(dbapi.NotSupportedError, match=f"{name} works only in a JVM"):
        dbapi.connect(f"{url}/;{keys}")


def test_the_embedded_server_is_refused() -> None:
    with pytest.raises(dbapi.NotSupportedError, match="embedded server"):
        dbapi.connect("hive2://")


def test_no_option_and_no_error_shows_a_secret(url: str) -> None:
    with dbapi.connect(f"{url}/;user=me;password=hunter2x", trustStorePassword="x") as connection:
        database = connection.adbc_database
        assert database.get_option("username") == "me"
        assert "hunter2x" not in database.get_option("uri")
        for key in ["password", "PWD", "trustStorePassword"]:
            with pytest.raises(dbapi.ProgrammingError, match="NOT_FOUND"):
                database.get_option(key)
        with pytest.raises(dbapi.Error, match="Table not found") as failure:
            connection.execute("select * from hunter2x")
        assert "hunter2x" not in str(failure.value)


def test_a_long_result_comes_whole_and_in_order(connection: dbapi.Connection) -> None:
    assert_reads_in_bulk(connection)


def test_a_label_names_its_table_only_to_tell_columns_apart(connection: dbapi.Connection) -> None:
    sql = "select * from (select 1 id, 2 x) a, (select 3 id) b limit 0"
    assert table(connection, sql).column_names == ["a.id", "x", "b.id"]


def test_several_statements_give_the_last_ones_result(url: str) -> None:
    with dbapi.connect(url, allowMultiQueries=True) as connection:
        assert value(connection, "select 1; set hivevar:n=2; select ${n}") == 2


def test_a_bound_value_stays_that_value(cursor: dbapi.Cursor) -> None:
    values = (
        *(HOSTILE, b"\x00'", None, True, 2**40, 0.1, Decimal("-1.25")),
        *(date(2024, 2, 29), datetime(1969, 1, 2, 3, 4, 5, 6), timedelta(days=-1, seconds=1)),
    )
    cursor.execute("select " + ", ".join("?" * len(values)), values)
    assert cursor.fetchall() == [values]


def test_a_list_binds_as_an_array(cursor: dbapi.Cursor) -> None:
    assert cursor.execute("select size(?)", (["a", "b"],)).fetchall() == [(2,)]


def test_a_query_runs_for_each_bound_row(cursor: dbapi.Cursor) -> None:
    cursor.execute("select upper(?)", pa.table({"word": ["a", None, "c"]}))
    assert cursor.fetchall() == [("A",), (None,), ("C",)]


def test_parameters_that_do_not_fit_are_refused_and_not_kept(cursor: dbapi.Cursor) -> None:
    with pytest.raises(dbapi.ProgrammingError, match=r"has 1 parameters \(\?\), but 2"):
        cursor.execute("select ?", (1, 2))
    with pytest.raises(dbapi.NotSupportedError, match="no names"):
        cursor.execute("select ?", {"n": 1})
    assert cursor.execute("select 5").fetchall() == [(5,)]


def test_executemany_is_one_statement_and_counts_its_rows(cursor: dbapi.Cursor) -> None:
    cursor.execute("create table many (n int, s string)")
    rows = [(n, f"row '{n}'") for n in range(1000)]
    cursor.executemany("insert into many values (?, ?)", rows)
    assert cursor.rowcount == 1000
    stored = cursor.execute("select n, s, input__file__name from many").fetchall()
    assert [row[:2] for row in stored] == rows
    assert len({row[2] for row in stored}) == 1
    assert cursor.execute("insert into many values (?, ?)", (1, "one")).rowcount == 1


def test_a_schema_comes_without_running_a_write(cursor: dbapi.Cursor) -> None:
    schema = cursor.adbc_execute_schema("select cast(? as decimal(9,2)) price")
    assert schema == pa.schema({"price": pa.decimal128(9, 2)})
    assert cursor.adbc_execute_schema("create table never (n int)").names == []
    assert cursor.execute("show tables like 'never'").fetchall() == []
    assert len(cursor.adbc_prepare("select ?, '?', ?")) == 2


@pytest.mark.parametrize(
    ("sql", "status", "state"),
    [
        ("select * from absent", AdbcStatusCode.NOT_FOUND, "42S02"),
        ("selec 1", AdbcStatusCode.INVALID_ARGUMENT, "42000"),
    ],
)
def test_an_error_has_the_servers_sqlstate(
    cursor: dbapi.Cursor, sql: str, status: AdbcStatusCode, state: str
) -> None:
    with pytest.raises(dbapi.ProgrammingError) as failure:
        cursor.execute(sql)
    assert (failure.value.status_code, failure.value.sqlstate) == (status, state)


def test_an_error_among_the_rows_has_its_sqlstate_too(url: str) -> None:
    last = "if(n < 39999, timestamp '2000-01-01 00:00:00', timestamp '2000-01-01 00:00:00.0000001')"
    with dbapi.connect(url, fetchSize=100) as connection:
        cursor = connection.execute(sql := f"select {last} from ({counting(40_000)}) t")
        with pytest.raises(dbapi.DataError) as failure:
            cursor.fetch_arrow_table()
        assert failure.value.sqlstate.startswith("22")
        reader = cursor.execute(sql).fetch_record_batch()
        with pytest.raises(OSError, match="SQLState 22000"):
            reader.read_all()


def test_a_query_timeout_stops_the_query(connection: dbapi.Connection) -> None:
    sleep = f"select reflect('java.lang.Thread', 'sleep', n * 0 + 50L) from ({counting(9999)}) t"
    with (
        connection.cursor(adbc_stmt_kwargs={"adbc.hive.query_timeout": "1"}) as cursor,
        pytest.raises(dbapi.OperationalError) as failure,
    ):
        cursor.execute(sleep).fetchall()
    assert failure.value.sqlstate == "HYT00"


def test_a_rollback_that_comes_too_late_says_so(url: str, database: str) -> None:
    with dbapi.connect(f"{url}/{database}", autocommit=False) as connection:
        connection.rollback()
        connection.execute("create table committed (n int)")
        with pytest.raises(dbapi.ProgrammingError, match="Nothing was rolled back"):
            connection.rollback()


def test_a_connection_moves_to_its_backup_with_its_state() -> None:
    assert_fails_over(int(os.environ["GS_PORT"]), "")

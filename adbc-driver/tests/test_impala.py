"""The stand-in for Impala, on which the query needs 400 MB. PythonTest checks each limit."""

from adbc_driver_hive import dbapi


def test_a_query_is_retried_and_then_gets_the_limit_that_it_needed(url: str) -> None:
    with dbapi.connect(url, auth="noSasl", MEM_LIMIT="100mb", PREDICT_MEM_AUTO=True) as connection:
        for _ in range(2):
            assert connection.execute("select n from big").fetchall() == [(1,), (2,), (3,)]
        _, second = dbapi.connection_warnings(connection)
    assert "retry 2 has 400.00 MB" in second

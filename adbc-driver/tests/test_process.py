"""Signals, threads and forks, on a real Hive."""

import multiprocessing
import os
import re
import signal
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from adbc_driver_hive import dbapi
from support import counting, eventually, value

INTERRUPTED = """
import signal, sys
from adbc_driver_hive import dbapi
# A process that a build starts in the background inherits a SIGINT that is ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
with dbapi.connect(sys.argv[1]) as connection, connection.cursor() as cursor:
    try:
        cursor.execute(sys.argv[2]).fetchall()
    except (KeyboardInterrupt, dbapi.OperationalError) as stop:
        print(type(stop).__name__, stop, flush=True)
    sys.stdin.readline()
    print(cursor.execute("select 1").fetchall())
"""


class SlowQuery:
    """One that would outlast the test, and what the server logs of it."""

    def __init__(self) -> None:
        self.log_file = Path(os.environ["GS_LOG"])
        self.log_start = self.log_file.stat().st_size
        self.mark = f"m{uuid.uuid4().hex}"
        sleep = "reflect('java.lang.Thread', 'sleep', n * 0 + 50L)"
        self.sql = f"select count({sleep}) {self.mark} from ({counting(99_999)}) t"

    def id_on_server(self) -> str | None:
        found = re.search(rf"Executing command\(queryId=(\S+)\): .*{self.mark}", self.log())
        return found and found[1]

    def is_running(self) -> bool:
        return self.id_on_server() is not None

    def is_cancelled(self) -> bool:
        return f"Successfully cancelled the query: {self.id_on_server()}" in self.log()

    def log(self) -> str:
        with self.log_file.open("rb") as file:
            file.seek(self.log_start)
            return file.read().decode(errors="replace")


def test_ctrl_c_cancels_the_query_on_the_server(url: str) -> None:
    query = SlowQuery()
    command = [sys.executable, "-c", INTERRUPTED, url, query.sql]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            eventually(query.is_running)
            child.send_signal(signal.SIGINT)
            assert "Query was cancelled" in child.stdout.readline()
            eventually(query.is_cancelled)
            assert child.communicate("\n")[0] == "[(1,)]\n"
        finally:
            child.kill()


def test_other_threads_run_and_query_and_cancel_meanwhile(connection: dbapi.Connection) -> None:
    query = SlowQuery()
    with connection.cursor() as cursor, ThreadPoolExecutor() as pool:
        waiting = pool.submit(cursor.execute, query.sql)
        eventually(query.is_running)
        assert value(connection, "select 2") == 2
        assert not waiting.done()
        cursor.adbc_cancel()
        with pytest.raises(dbapi.OperationalError, match="CANCELLED"):
            waiting.result()
        eventually(query.is_cancelled)
        assert cursor.execute("select 3").fetchall() == [(3,)]


def test_a_cancel_between_batches_is_an_error_and_never_an_end(cursor: dbapi.Cursor) -> None:
    cursor.execute(counting(50_000)).fetchone()
    cursor.adbc_cancel()
    with pytest.raises(dbapi.OperationalError, match="CANCELLED"):
        cursor.fetchall()


def square(url: str, n: int) -> object:
    with dbapi.connect(url) as connection:
        return value(connection, f"select {n} * {n}")


def test_a_pool_works_after_a_fork(url: str, connection: dbapi.Connection) -> None:
    assert value(connection, "select 1") == 1
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.starmap(square, [(url, n) for n in range(4)]) == [0, 1, 4, 9]


def test_a_child_cannot_use_or_end_its_parents_session(connection: dbapi.Connection) -> None:
    reading = connection.execute(counting(50_000))

    def child() -> None:
        for use in [lambda: connection.execute("select 1"), reading.fetchall]:
            with pytest.raises(dbapi.ProgrammingError, match="forked process"):
                use()
        connection.close()

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0
    assert reading.fetch_arrow_table().num_rows == 50_000
    assert value(connection, "select 1") == 1

"""What several test files need."""

import contextlib
import socket
import socketserver
import threading
import time
from collections.abc import Callable, Iterator
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
from adbc_driver_hive import dbapi

HOSTILE = "x'); drop table t -- \\ ${env:HOME} ? \n\t\x01\\N 中文 🙂"

EVERY_TYPE = pa.table(
    {
        "id": pa.array([1, 2, 3], pa.int32()),
        "flag": [True, False, None],
        "tiny": pa.array([-128, 127, None], pa.int8()),
        "small": pa.array([-32768, 32767, None], pa.int16()),
        "big": [-(2**63), 2**63 - 1, None],
        "single": pa.array([0.1, float("inf"), None], pa.float32()),
        "real": [1e-300, -0.1, None],
        "exact": pa.array(
            [Decimal("-0.01"), Decimal("9" * 28 + ".1234567890"), None], pa.decimal128(38, 10)
        ),
        "select": [HOSTILE, "", None],
        "raw": [b"\x00\xff'", b"", None],
        "day": [date(1, 1, 1), date(9999, 12, 31), None],
        "moment": [
            datetime(1969, 12, 31, 23, 59, 59, 500001),
            datetime(9999, 12, 31, 23, 59, 59, 999999),
            None,
        ],
    }
)


def counting(rows: int) -> str:
    return f"select posexplode(split(space({rows - 1}), ' ')) as (n, blank)"


def value(connection: dbapi.Connection, sql: str) -> object:
    with connection.execute(sql) as cursor:
        [(only,)] = cursor.fetchall()
        return only


def table(connection: dbapi.Connection, sql: str) -> pa.Table:
    with connection.execute(sql) as cursor:
        return cursor.fetch_arrow_table()


def assert_reads_in_bulk(connection: dbapi.Connection) -> None:
    assert table(connection, counting(50_000))["n"].to_pylist() == list(range(50_000))


def eventually(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextlib.contextmanager
def relay(port: int) -> Iterator[int]:
    """A port that leads to the server's, and whose links all end with the block."""
    links: list[socket.socket] = []

    def copy(source: socket.socket, sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)

    class Link(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as far:
                links.extend([self.request, far])
                threading.Thread(target=copy, args=(far, self.request), daemon=True).start()
                copy(self.request, far)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Link) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
            for link in links:
                with contextlib.suppress(OSError):
                    link.shutdown(socket.SHUT_RDWR)


def assert_fails_over(port: int, keys: str, **settings: object) -> None:
    with relay(port) as primary:
        url = f"hive2://localhost:{primary}/;BACK_UP=localhost:{port};retryReads=true{keys}"
        connection = dbapi.connect(url, **settings)
        connection.execute("set hivevar:kept=yes")
    with connection:
        assert value(connection, "select '${kept}'") == "yes"
        assert f"localhost:{port}" in " ".join(dbapi.connection_warnings(connection))

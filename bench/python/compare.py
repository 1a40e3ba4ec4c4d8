"""Times one kind of work with this driver, impyla and PyHive by turns, and prints a table's cells.

The first line is of the time that passed, and the second of this process's CPU time.
Arguments: the kind of work, the server's port, and its size.
"""

import functools
import gc
import itertools
import statistics
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import impala.dbapi
import pandas as pd
import pyarrow as pa
import pyhive.hive
from adbc_driver_hive import dbapi

HOST = "127.0.0.1"
PASSES = 5
# The most that Hive sends at once. PyHive's own 1,000 is slower.
FETCH_ROWS = 10_000

Rows = list[tuple[object, ...]]
# Of each pass, by client.
Millis = dict[str, list[float]]


@dataclass
class Client:
    """``work`` is timed, and ``rows`` then finds out what it has read or stored."""

    work: Callable[[], Any]
    rows: Callable[[Any], Rows]


def normalized(cell: object) -> object:
    if pd.isna(cell):
        return None
    # PyHive leaves a date as text.
    return str(cell) if isinstance(cell, date) and not isinstance(cell, datetime) else cell


def rows_of(result: pd.DataFrame | pa.Table) -> Rows:
    frame = result.to_pandas() if isinstance(result, pa.Table) else result
    return [tuple(map(normalized, row)) for row in frame.itertuples(index=False)]


def frame_of(cursor: Any, sql: str) -> pd.DataFrame:  # noqa: ANN401
    cursor.execute(sql)
    names = [column[0] for column in cursor.description]
    return pd.DataFrame.from_records(cursor.fetchall(), columns=names)


def reading(
    ours: Callable[[str], Any], others: Mapping[str, Any], sql: str, times: int = 1
) -> dict[str, Client]:
    def repeated(read: Callable[[str], Any]) -> Client:
        return Client(lambda: [read(sql) for _ in range(times)][-1], rows_of)

    def theirs(cursor: object) -> Client:
        return repeated(lambda sql: frame_of(cursor, sql))

    return {name: theirs(cursor) for name, cursor in others.items()} | {"ours": repeated(ours)}


def loading(ours: dbapi.Connection, others: Mapping[str, Any], size: int) -> dict[str, Client]:
    """The others get one INSERT for all rows, since their executemany is a job for each."""
    rows = [(n, n / 8, f"row {n}") for n in range(size)]
    frame = pd.DataFrame(rows, columns=["id", "price", "note"])
    names = (f"loaded_{n}" for n in itertools.count())

    def to_sql() -> str:
        frame.to_sql(name := next(names), ours, index=False)
        return name

    def insert(cursor: Any) -> str:  # noqa: ANN401
        name, marks = next(names), ", ".join(["(%s, %s, %s)"] * size)
        cursor.execute(f"create table {name} (id bigint, price double, note string)")
        cursor.execute(f"insert into {name} values {marks}", tuple(itertools.chain(*rows)))
        return name

    def stored(name: str) -> Rows:
        return sorted(rows_of(pd.read_sql(f"select * from {name}", ours)))

    def theirs(cursor: object) -> Client:
        return Client(lambda: insert(cursor), stored)

    return {name: theirs(cursor) for name, cursor in others.items()} | {
        "ours": Client(to_sql, stored)
    }


def race(clients: Mapping[str, Client], size: int) -> tuple[Millis, Millis]:
    """Time and CPU time. A first pass warms the server and checks the values."""
    first, *rest = (client.rows(client.work()) for client in clients.values())
    if len(first) != size or any(rows != first for rows in rest):
        raise SystemExit("The clients have different values")
    del first, rest
    wall: Millis = {name: [] for name in clients}
    cpu: Millis = {name: [] for name in clients}
    for _, (name, client) in itertools.product(range(PASSES), clients.items()):
        gc.collect()
        start, cpu_start = time.perf_counter(), time.process_time()
        result = client.work()
        wall[name].append((time.perf_counter() - start) * 1000)
        cpu[name].append((time.process_time() - cpu_start) * 1000)
        del result
    return wall, cpu


def report(millis: Millis) -> None:
    *theirs, own = medians = [statistics.median(times) for times in millis.values()]
    cells = [
        f"{median:,.0f} ± {(max(times) - min(times)) / 2:,.0f}"
        for median, times in zip(medians, millis.values(), strict=True)
    ]
    print(*cells, f"{min(theirs) / own:.2f}", sep=" | ")


def main(kind: str, port: int, size: int) -> None:
    login = {"host": HOST, "port": port, "password": "bench"}
    others = {
        "impyla": impala.dbapi.connect(**login, user="bench", auth_mechanism="PLAIN").cursor(),
        "PyHive": pyhive.hive.connect(**login, username="bench", auth="LDAP").cursor(
            arraysize=FETCH_ROWS
        ),
    }
    with dbapi.connect(f"hive2://{HOST}:{port}", user="bench", password="bench") as ours:
        cursor, mixed = ours.cursor(), f"select * from mixed limit {size}"
        if kind == "arrow":
            clients = reading(lambda sql: cursor.execute(sql).fetch_arrow_table(), others, mixed)
        elif kind == "pandas":
            clients = reading(lambda sql: pd.read_sql(sql, ours), others, mixed)
        elif kind == "pandas-pyarrow":
            read = functools.partial(pd.read_sql, con=ours, dtype_backend="pyarrow")
            clients = reading(read, others, mixed)
        elif kind == "one-row":
            one = "select * from one_row limit 1"
            clients = reading(lambda sql: cursor.execute(sql).fetch_df(), others, one, size)
        else:
            clients = loading(ours, others, size)
        for millis in race(clients, 1 if kind == "one-row" else size):
            report(millis)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))

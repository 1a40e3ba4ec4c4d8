"""The DB-API 2.0 (PEP 249) interface, which pandas and Polars take."""

import contextlib
import json
import warnings
from collections.abc import Mapping

import adbc_driver_manager
from adbc_driver_manager.dbapi import (
    BINARY,
    DATETIME,
    NUMBER,
    ROWID,
    STRING,
    DatabaseError,
    DataError,
    Date,
    DateFromTicks,
    Error,
    IntegrityError,
    InterfaceError,
    InternalError,
    NotSupportedError,
    OperationalError,
    ProgrammingError,
    Time,
    TimeFromTicks,
    Timestamp,
    TimestampFromTicks,
    Warning,
    apilevel,
    threadsafety,
)

import adbc_driver_hive
from adbc_driver_hive._connection import Connection, Cursor

__all__ = [
    "BINARY",
    "DATETIME",
    "NUMBER",
    "ROWID",
    "STRING",
    "Binary",
    "Connection",
    "Cursor",
    "DataError",
    "DatabaseError",
    "Date",
    "DateFromTicks",
    "Error",
    "IntegrityError",
    "InterfaceError",
    "InternalError",
    "NotSupportedError",
    "OperationalError",
    "ProgrammingError",
    "Time",
    "TimeFromTicks",
    "Timestamp",
    "TimestampFromTicks",
    "Warning",
    "apilevel",
    "connect",
    "connection_warnings",
    "paramstyle",
    "threadsafety",
]

paramstyle = "qmark"
Binary = bytes


def connect(
    uri: str,
    *,
    db_kwargs: Mapping[str, object] | None = None,
    conn_kwargs: Mapping[str, str] | None = None,
    autocommit: bool = True,
    **settings: object,
) -> Connection:
    """Opens a connection to a URL such as ``hive2://localhost:10000/default``.

    ``settings`` are the URL's keys, such as ``user`` and ``password``, and ``db_kwargs`` takes
    those that are no Python names. The servers commit each statement at once, so without
    ``autocommit`` a rollback after a write raises an error.
    """
    with contextlib.ExitStack() as opened:
        database = adbc_driver_hive.connect(uri, {**(db_kwargs or {}), **settings})
        opened.callback(database.close)
        handle = adbc_driver_manager.AdbcConnection(database, **(conn_kwargs or {}))
        opened.callback(handle.close)
        connection = Connection(database, handle, conn_kwargs, autocommit=autocommit)
        for warning in connection_warnings(connection):
            warnings.warn(warning, stacklevel=2)
        opened.pop_all()
    return connection


def connection_warnings(connection: Connection) -> list[str]:
    """The latest hundred warnings, such as of a failover or a retry, oldest first."""
    return list(json.loads(connection.adbc_connection.get_option("adbc.hive.warnings")))

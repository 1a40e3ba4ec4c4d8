"""The Java class PythonTest starts the servers, and names them in the environment."""

import os
import uuid
from collections.abc import Iterator

import pytest
from adbc_driver_hive import dbapi


@pytest.fixture(scope="session")
def url() -> str:
    return f"hive2://127.0.0.1:{os.environ['GS_PORT']}"


@pytest.fixture(scope="module")
def database(url: str) -> Iterator[str]:
    """An empty one, since other tests share the server."""
    name = f"py_{uuid.uuid4().hex}"
    with dbapi.connect(url) as connection:
        connection.execute(f"create database {name}")
        yield name
        connection.execute(f"drop database {name} cascade")


@pytest.fixture
def connection(url: str, database: str) -> Iterator[dbapi.Connection]:
    with dbapi.connect(f"{url}/{database}", user="me", password="") as opened:
        yield opened


@pytest.fixture
def cursor(connection: dbapi.Connection) -> Iterator[dbapi.Cursor]:
    with connection.cursor() as opened:
        yield opened

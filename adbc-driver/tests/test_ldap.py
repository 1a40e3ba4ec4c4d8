"""A real Hive that checks passwords in a real directory, under TLS."""

import os

import pytest
from adbc_driver_hive import dbapi
from support import assert_fails_over, assert_reads_in_bulk, value

ALICE = {
    "user": "alice",
    "password": os.environ["GS_PASSWORD"],
    "sslTrustStore": os.environ["GS_TRUST"],
}

pytestmark = pytest.mark.parametrize(
    ("port", "keys"),
    [
        (int(os.environ["GS_PORT"]), ";ssl=true"),
        (int(os.environ["GS_HTTP_PORT"]), ";ssl=true;transportMode=http;httpPath=cliservice"),
    ],
    ids=["binary", "http"],
)


def test_the_right_password_reads_and_fails_over(port: int, keys: str) -> None:
    with dbapi.connect(f"hive2://localhost:{port}/{keys}", **ALICE) as connection:
        assert value(connection, "select logged_in_user()") == "alice"
        assert_reads_in_bulk(connection)
    assert_fails_over(port, keys, **ALICE)


def test_a_wrong_password_is_refused_and_not_shown(port: int, keys: str) -> None:
    with pytest.raises(dbapi.Error, match="UNAUTHENTICATED") as failure:
        dbapi.connect(f"hive2://localhost:{port}/{keys}", **ALICE | {"password": "hunter2x"})
    assert failure.value.sqlstate == "28000"
    assert "hunter2x" not in str(failure.value)


def test_an_unknown_authority_is_not_trusted(port: int, keys: str) -> None:
    with pytest.raises(dbapi.OperationalError, match="not trusted"):
        dbapi.connect(f"hive2://localhost:{port}/{keys}", **ALICE | {"sslTrustStore": None})

"""The system's GSSAPI library, a real KDC and a real Hive. The ticket cache is Alice's."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from adbc_driver_hive import dbapi
from support import assert_fails_over, assert_reads_in_bulk, value

PORT = int(os.environ["GS_PORT"])
PRINCIPAL = ";principal=hive/localhost@EXAMPLE.COM"
BINARY = f"hive2://localhost:{PORT}/"
HTTP = f"hive2://localhost:{os.environ['GS_HTTP_PORT']}/;transportMode=http;httpPath=cliservice"

on_each_transport = pytest.mark.parametrize("start", [BINARY, HTTP], ids=["sasl", "spnego"])


def user(url: str, **settings: object) -> object:
    with dbapi.connect(url, **settings) as connection:
        return value(connection, "select logged_in_user()")


@on_each_transport
def test_the_ticket_cache_carries_long_calls_and_replies(start: str) -> None:
    with dbapi.connect(start + PRINCIPAL) as connection:
        assert value(connection, "select logged_in_user()") == "alice"
        assert value(connection, f"select length('{'x' * 200_000}')") == 200_000
        assert_reads_in_bulk(connection)


@on_each_transport
def test_a_keytab_is_another_user_and_leaves_the_cache_alone(start: str) -> None:
    bob = {"kyuubiClientPrincipal": "bob", "kyuubiClientKeytab": os.environ["GS_KEYTAB"]}
    assert user(start + PRINCIPAL, **bob) == "bob"
    assert user(start + PRINCIPAL) == "alice"


@on_each_transport
def test_a_missing_ticket_asks_for_kinit(start: str, tmp_path: Path) -> None:
    with pytest.raises(dbapi.Error, match=r"UNAUTHENTICATED.*run kinit"):
        user(start + PRINCIPAL, kyuubiClientTicketCache=tmp_path / "absent")


@on_each_transport
def test_an_unknown_server_is_named(start: str) -> None:
    with pytest.raises(dbapi.OperationalError, match="does not know the server nobody/localhost"):
        user(start + ";principal=nobody/localhost@EXAMPLE.COM")


def test_host_stands_for_the_canonical_name() -> None:
    assert user(f"hive2://127.0.0.1:{PORT}/;principal=hive/_HOST") == "alice"


@pytest.mark.parametrize("protection", ["auth", "auth-int", "auth-conf"])
def test_only_the_servers_protection_is_agreed(protection: str) -> None:
    if protection == os.environ["GS_QOP"]:
        assert user(BINARY + PRINCIPAL, saslQop=protection) == "alice"
    else:
        with pytest.raises(dbapi.Error, match="remove saslQop"):
            user(BINARY + PRINCIPAL, saslQop=protection)


def test_the_backup_gets_a_ticket_too() -> None:
    assert_fails_over(PORT, PRINCIPAL)


if sys.platform == "linux":

    def test_the_library_is_loaded_only_when_asked_for() -> None:
        program = f"""
from adbc_driver_hive import dbapi
for keys in ["", "{PRINCIPAL}"]:
    try:
        dbapi.connect("{BINARY}" + keys).close()
    except dbapi.Error:
        pass
    print("libgssapi" in open("/proc/self/maps").read())
"""
        ran = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
        assert ran.stdout.split() == [b"False", b"True"]

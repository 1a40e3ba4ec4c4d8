"""GetInfo, GetObjects and GetTableSchema, on a real Hive."""

from typing import Any

import adbc_driver_hive
import pyarrow as pa
import pytest
from adbc_driver_hive import dbapi


@pytest.fixture(scope="module", autouse=True)
def _tables(url: str, database: str) -> None:
    with dbapi.connect(f"{url}/{database}") as connection:
        for sql in [
            (
                "create table parent (id bigint, price decimal(9,2) comment 'net',"
                " constraint pk primary key (id) disable)"
            ),
            (
                "create table child (up bigint,"
                " constraint fk foreign key (up) references parent (id) disable)"
            ),
            "create view seen as select id from parent",
        ]:
            connection.execute(sql)


def tables(connection: dbapi.Connection, **filters: object) -> list[dict[str, Any]]:
    own = connection.adbc_current_db_schema
    [catalog] = connection.adbc_get_objects(db_schema_filter=own, **filters).read_all().to_pylist()
    [schema] = catalog["catalog_db_schemas"]
    assert (catalog["catalog_name"], schema["db_schema_name"]) == ("", own)
    return schema["db_schema_tables"]


def test_info_names_the_server_and_the_driver(connection: dbapi.Connection) -> None:
    info = connection.adbc_get_info()
    assert (info["vendor_name"], info["vendor_version"]) == ("Apache Hive", "4.0.1")
    assert info["driver_version"] == f"v{adbc_driver_hive.__version__}"
    assert info["driver_adbc_version"] == 1_001_000


def test_objects_hold_columns_and_keys(connection: dbapi.Connection, database: str) -> None:
    child, parent, seen = tables(connection)
    price = parent["table_columns"][1]
    assert (price["column_name"], price["ordinal_position"], price["remarks"]) == (
        "price",
        2,
        "net",
    )
    assert (price["xdbc_column_size"], price["xdbc_decimal_digits"]) == (9, 2)
    [primary], [foreign] = parent["table_constraints"], child["table_constraints"]
    assert list(primary.values()) == ["pk", "PRIMARY KEY", ["id"], None]
    assert foreign["constraint_column_names"] == ["up"]
    assert list(foreign["constraint_column_usage"][0].values()) == ["", database, "parent", "id"]
    assert (seen["table_type"], seen["table_constraints"]) == ("VIEW", [])


def test_filters_and_depth_narrow_the_objects(connection: dbapi.Connection) -> None:
    [view] = tables(connection, depth="tables", table_types_filter=["VIEW"])
    assert (view["table_name"], view["table_columns"]) == ("seen", None)
    [parent] = tables(connection, table_name_filter="p%", column_name_filter="i_")
    assert [column["column_name"] for column in parent["table_columns"]] == ["id"]
    assert tables(connection, depth="db_schemas") is None
    assert connection.adbc_get_objects(catalog_filter="other").read_all().num_rows == 0
    assert {"TABLE", "VIEW"} <= set(connection.adbc_get_table_types())


def test_a_tables_schema_is_that_of_its_rows(connection: dbapi.Connection, database: str) -> None:
    expected = pa.schema({"id": pa.int64(), "price": pa.decimal128(9, 2)})
    assert connection.adbc_get_table_schema("parent") == expected
    connection.adbc_current_db_schema = "default"
    assert connection.adbc_get_table_schema("parent", db_schema_filter=database) == expected
    with pytest.raises(dbapi.ProgrammingError, match="NOT_FOUND"):
        connection.adbc_get_table_schema("absent", db_schema_filter=database)

"""The driver manager's connection and cursor, with one habit mended."""

from typing import Any

from adbc_driver_manager import dbapi


class Cursor(dbapi.Cursor):
    """The manager's cursor would load a table into the database that an earlier load named."""

    def adbc_ingest(
        self,
        *args: Any,  # noqa: ANN401
        catalog_name: str | None = None,
        db_schema_name: str | None = None,
        **kwargs: Any,  # noqa: ANN401
    ) -> int:
        # To the driver, an empty name is the session's.
        return super().adbc_ingest(
            *args, catalog_name=catalog_name or "", db_schema_name=db_schema_name or "", **kwargs
        )


class Connection(dbapi.Connection):
    """The manager has no public way to choose the class of what it makes."""

    def cursor(self, **kwargs: Any) -> dbapi.Cursor:  # noqa: ANN401
        cursor = super().cursor(**kwargs)
        cursor.__class__ = Cursor
        return cursor

    def adbc_clone(self) -> dbapi.Connection:
        clone = super().adbc_clone()
        clone.__class__ = Connection
        return clone

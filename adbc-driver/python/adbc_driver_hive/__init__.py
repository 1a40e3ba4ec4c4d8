"""An ADBC driver for Hive, Impala, Spark Thrift Server and Kyuubi.

Most programs want :mod:`adbc_driver_hive.dbapi`.
"""

import importlib.metadata
from collections.abc import Mapping
from pathlib import Path

import adbc_driver_manager

__all__ = ["__version__", "connect", "driver_path"]

__version__ = importlib.metadata.version("adbc-driver-hive")


def driver_path() -> str:
    """The path of the native library, which any ADBC driver manager can load."""
    folder = Path(__file__).with_name("_native")
    for file in folder.glob("*"):
        if file.suffix in {".so", ".dylib", ".dll"}:
            return str(file)
    raise ImportError(f"{folder} holds no library; install the package with pip")


def connect(
    uri: str, db_kwargs: Mapping[str, object] | None = None
) -> adbc_driver_manager.AdbcDatabase:
    """A low-level database. ``db_kwargs`` are settings, and one that is None is left out."""
    options = {key: str(value) for key, value in (db_kwargs or {}).items() if value is not None}
    return adbc_driver_manager.AdbcDatabase(driver=driver_path(), uri=uri, **options)

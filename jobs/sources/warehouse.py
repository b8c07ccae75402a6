"""Opens a table of a warehouse, by whichever route its source names."""

from pathlib import Path

from jobs.run import Run
from jobs.sources.connections import connection_uri
from jobs.sources.interface import Warehouse
from jobs.sources.sql_tables import DuckTable, SqlTable
from jobs.tables.table import Table
from schemas.errors import UsageError
from schemas.source import Source


def warehouse_of(run: Run, source: Source) -> Warehouse:
    url = connection_uri(source.connection) if source.connection else run.settings.expand(source.url or "")
    if source.catalog or source.partitions or source.driver or url.startswith("jdbc:"):
        from jobs.sources.spark_tables import CatalogTable, JdbcTable

        return CatalogTable(run, source) if source.catalog else JdbcTable(run, source, url)
    return _sql_table(url, source.table or "", run.manifest.loaded.folder)


def open_warehouse(url: str, table: str, folder: Path) -> Table:
    """A whole table, without Spark."""
    if url.startswith("jdbc:"):
        raise UsageError("Only a run can read through JDBC. Give a URL such as postgresql://user@host/db.")
    warehouse = _sql_table(url, table, folder)
    return Table(warehouse.header, warehouse.read)


def _sql_table(url: str, table: str, folder: Path) -> Warehouse:
    return (DuckTable if url.startswith("duckdb:") else SqlTable)(url, table, folder)

"""Reading and writing tables: CSV as people save it, Parquet, JSON Lines and item lists."""

from nextlib.usage.tables.reading import UsageSource, read_columns, read_usage
from nextlib.usage.tables.writing import RowWriter, write_usage

__all__ = ["RowWriter", "UsageSource", "read_columns", "read_usage", "write_usage"]

"""Parquet files, which pyarrow reads for the package and for the command."""

# Paths are bytes here, which pathlib does not take.
# ruff: noqa: PTH113, PTH123, PTH202

from __future__ import annotations

import os
from typing import Any

from ._errors import InputError


def _is_parquet(path: Any) -> bool:
    # Looking into a pipe would use it up.
    if not os.path.isfile(path) or not os.access(path, os.R_OK) or os.path.getsize(path) < 8:
        return False
    with open(path, "rb") as file:
        start = file.read(4)
        file.seek(-4, os.SEEK_END)
        return start == file.read() == b"PAR1"


def parquet_file(path: bytes) -> Any:
    """None for any other kind of file."""
    if not _is_parquet(path):
        return None
    import pyarrow as pa
    from pyarrow import parquet

    try:
        # Spark and Hive write times as INT96. In nanoseconds, those outside 1677 to 2262 would wrap round.
        return parquet.ParquetFile(pa.OSFile(path), coerce_int96_timestamp_unit="us")
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{os.fsdecode(path)}: this Parquet file cannot be read: {error}") from None


def open_parquet(path: bytes, named: str) -> Any:
    """A stream of record batches, or None for any other file. `named` has the columns in the options."""
    if (file := parquet_file(path)) is None:
        return None
    import pyarrow as pa

    from ._columns import readable_batches

    return readable_batches(pa.RecordBatchReader.from_batches(file.schema_arrow, file.iter_batches()), named)


def run_command(arguments: list[str]) -> int:
    from . import _command

    return _command.run([b"freqbound", *map(os.fsencode, arguments)])

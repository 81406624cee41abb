"""Parquet files, for the programs and the module alike."""

import sys
from typing import Any

from dltl._runtime import environment

PREVIEW_ROWS = 100


def read(path: str, is_preview: bool, folder: str) -> Any:
    """A pyarrow table, or else the text of why there is none."""
    fault = environment.use(folder)
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        return "a Parquet file needs the Python package pyarrow; " + (fault or _advice(folder))
    try:
        with pyarrow.OSFile(path) as file:  # Given a name, pyarrow would take it for a URL.
            parquet = pyarrow.parquet.ParquetFile(file)
            if is_preview and (first := next(parquet.iter_batches(PREVIEW_ROWS), None)):
                return pyarrow.Table.from_batches([first])
            return parquet.read()
    except (OSError, pyarrow.ArrowException) as error:
        return f"this Parquet file cannot be read: {error}"


def _advice(folder: str) -> str:
    if folder or sys.prefix != sys.base_prefix:
        return f"install it in {folder or sys.prefix} with: pip install pyarrow"
    return (
        f"make an environment with `{sys.executable} -m venv NAME`, activate it, run "
        "`pip install pyarrow`, and start this program from there"
    )

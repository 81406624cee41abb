"""The libraries of data frames. Each is imported only when the caller has used it."""

import importlib.util
import itertools
import os
from collections.abc import Sequence
from typing import Any

from dltl import _native, options
from dltl.cli import QT_PLUGINS

_native.add_driver_folder(QT_PLUGINS)


class Source:
    """A path or a frame, and the kind of table that its results come back as."""

    def __init__(self, data: object) -> None:
        self.frame: Any = None
        self.index: Any = None
        self.paths: list[str] = []
        self.library = "pandas"
        if isinstance(data, str | os.PathLike | list | tuple):
            self.paths = [os.path.expanduser(it) for it in options.texts_of(data)]
            if not self.paths:
                raise _native.Error("no file was given")
            options.require_files(self.paths)
            return
        # A subclass, such as GeoPandas has, counts as what it is made of.
        packages = [kind.__module__.partition(".")[0].lstrip("_") for kind in type(data).__mro__]
        self.library = next((it for it in packages if it in _LIBRARIES), "pyarrow")
        self.frame = data
        if self.library == "polars":  # A copy costs nothing, and is safe from later edits.
            self.frame = self.frame.collect() if hasattr(data, "collect") else self.frame.clone()
        elif self.library == "pyarrow" and hasattr(data, "read_all"):
            self.frame = data.read_all()  # Its ids are needed again.
        elif self.library == "pandas":
            self.index = self.frame.index
            self.frame = _plain_pandas(self.frame)
        if not hasattr(self.frame, "__arrow_c_stream__"):
            raise TypeError(f"a log is a data frame, a path or a Log, not {type(data).__name__}")

    def native(self) -> tuple[object, int]:
        """The first path or the parts of the frame, and about how many rows that has."""
        if self.paths:
            return self.paths[0], 0
        is_sized = self.library != "duckdb" and hasattr(self.frame, "__len__")
        if self.library == "pandas":
            return [_with_full_columns_in_arrow(self.frame)], len(self.frame)
        parts = _polars_chunks(self.frame) if self.library == "polars" else [self.frame]
        return parts, len(self.frame) if is_sized else 0

    def table(self, table: _native.Table) -> Any:
        if self.library == "pandas":
            return _to_pandas(table)
        module = importlib.import_module(self.library)
        if self.library == "duckdb":
            return module.from_arrow(table)
        return module.DataFrame(table) if self.library == "polars" else module.table(table)

    def with_own_ids(self, table: Any, column: str, rows: Sequence[int] | None) -> Any:
        """With `case` as the frame's column has it. Without `rows`, the table's `row` serves."""
        names = getattr(self.frame, "column_names", None) or getattr(self.frame, "columns", [])
        name = next((it for it in names if str(it).strip() == column), None)
        if name is None:  # A path, or an id of several columns.
            return table
        if self.library == "duckdb":  # Its rows have no lasting order.
            kind = self.frame.types[list(names).index(name)]
            return table.project(f'* replace ("case"::{kind} as "case")')
        ids, places = self.frame[name], table["row"] if rows is None else rows
        if self.library == "pandas":
            return table.assign(case=ids.take(places).reset_index(drop=True))
        if self.library == "polars":
            return table.with_columns(case=ids.gather(places))
        import pyarrow

        places = places if rows is None else pyarrow.array(rows, pyarrow.int64())
        is_view = ids.type == pyarrow.string_view()  # Which pyarrow cannot take from.
        own = (ids.cast(pyarrow.large_string()) if is_view else ids).take(places).cast(ids.type)
        return table.set_column(table.column_names.index("case"), "case", own)

    def aligned(self, table: Any) -> Any:
        """With the index that the frame has."""
        return table if self.index is None else table.set_axis(self.index)


_LIBRARIES = ("pandas", "polars", "pyarrow", "duckdb")


def _polars_chunks(frame: Any) -> list[Any]:
    """Asked for the whole frame, Polars would first copy its chunks into one."""
    fewest_rows = 10_000
    lengths = frame.to_series().chunk_lengths() if getattr(frame, "width", 0) else []
    if len(lengths) < 2 or len(frame) < fewest_rows * len(lengths):
        return [frame]
    ends = itertools.accumulate(lengths)
    return [frame.slice(end - length, length) for length, end in zip(lengths, ends, strict=True)]


def _plain_pandas(frame: Any) -> Any:
    """With a named index among its columns, and with text where pyarrow would change values."""
    if frame.ndim != 2:
        raise TypeError("this is one column, and a log needs a table")
    import pandas

    named = [it for it in frame.index.names if it is not None and it not in frame.columns]
    plain = (frame.reset_index(named) if named else frame).reset_index(drop=True)
    if not plain.columns.is_unique:
        raise _native.Error("two columns of this frame have the same name")
    for name in plain.columns:
        if isinstance(plain[name].dtype, pandas.SparseDtype):
            plain[name] = plain[name].sparse.to_dense()
        if _needs_text(plain[name]):
            plain[name] = plain[name].astype(object).map(str, na_action="ignore")
    return plain


def _with_full_columns_in_arrow(frame: Any) -> Any:
    """Spares pyarrow its slow search for missing numbers and times."""
    import pandas
    import pyarrow

    ready = frame.copy(deep=False)
    for name, column in frame.items():
        is_plain = str(column.dtype) in ("float64", "datetime64[us]", "datetime64[ns]")
        if is_plain and not column.hasnans:
            words = pyarrow.array(column.to_numpy().view("int64"))
            cells = words.view(pyarrow.from_numpy_dtype(column.dtype))
            ready[name] = pandas.arrays.ArrowExtensionArray(cells)
    return ready


def _needs_text(column: Any) -> bool:
    """pyarrow gives objects the type and zone of the first, and periods their serial numbers."""
    import pandas

    if isinstance(column.dtype, pandas.CategoricalDtype):
        return _needs_text(column.cat.categories.to_series())
    kind = pandas.api.types.infer_dtype(column)
    if column.dtype == object and kind == "integer":
        return bool(column.dropna().map(abs).max() >= 2**63)
    return kind in ("period", "interval", "complex") or (
        column.dtype == object and kind in ("mixed", "mixed-integer", "date", "datetime")
    )


def _to_pandas(table: _native.Table) -> Any:
    import pandas

    if importlib.util.find_spec("pyarrow"):
        import pyarrow

        nullable = {pyarrow.bool_(): pandas.BooleanDtype()}
        return pyarrow.table(table).to_pandas(types_mapper=nullable.get)
    columns = {}
    for name, form, cells in table.columns():
        if form.startswith("ts"):
            times = pandas.to_datetime(pandas.Series(cells, dtype="Int64"), unit="us", utc=True)
            columns[name] = times.dt.tz_convert(form[4:] or None)
        else:
            columns[name] = pandas.Series(cells, dtype={"g": float, "b": "boolean"}.get(form))
    return pandas.DataFrame(columns)

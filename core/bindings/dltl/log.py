"""Event logs."""

import errno
import os
import warnings
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

from dltl import _native

I_POS = 0
I_ATOM = 1
FIRST_ATTR_INDEX = 2

Event = tuple[Any, ...]
"""The position from 1, the set of atoms, then the attributes. A column's name indexes it too."""

Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


def _texts(given: Paths) -> list[str]:
    several = [given] if isinstance(given, str | os.PathLike) else given
    return [os.fspath(each) for each in several]


def _flag_values(given: Paths | bool) -> list[str]:
    return ["yes"] * given if isinstance(given, bool) else _texts(given)


class Trace(tuple[Event, ...]):
    """The events of one case."""

    # Where it came from, so that it can be checked there.
    _log: _native.Log
    _number: int

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


class Log:
    """An event log. It never changes; make one with `load`."""

    def __init__(self, native: _native.Log) -> None:
        self._native = native
        self.path = native.path()
        self.sorted_ids = native.ids()
        self.n_traces = len(self.sorted_ids)
        self.n_events = sum(native.lengths())
        self.atomics = frozenset(native.atoms())
        self.column_index = {
            name: index for index, name in enumerate(native.columns(), FIRST_ATTR_INDEX)
        }
        self.import_report = [text for _, text in native.report]

    @classmethod
    def load(
        cls,
        path: Paths,
        *,
        case: str | Sequence[str] = (),
        activity: str = "",
        timestamp: str = "",
        date_format: str = "",
        decimal: str = "",
        separator: str = "",
        encoding: str = "",
        classifier: str = "",
        lifecycle: str = "",
        time_zone: str = "",
        as_of: str = "",
        start: str = "",
        time_of_day: str = "",
        resource: str = "",
        lifecycle_column: str = "",
        order_by: str = "",
        order: str = "",
        sheet: str = "",
        type: str | Sequence[str] = (),
        case_table: str | os.PathLike[str] = "",
        exact_names: bool = False,
        drop_duplicates: bool = False,
        merge_overlap: bool = False,
        skip_bad_rows: bool = False,
        atom: str | Sequence[str] = (),
        graph: Paths = (),
        ontology: Paths = (),
        closed_after: str | Sequence[str] = (),
        known_activity: str | Sequence[str] = (),
    ) -> Self:
        """Reads a log, or several tables as one. Each option is the console's flag of that name.

        Raises FileNotFoundError, or dltl.Error for a file that cannot be read as a log.
        """
        keywords = dict(locals())
        if not (names := _texts(path)):
            raise _native.Error("no file was given")
        for name in names + _texts(case_table or ()):
            if not any(os.path.exists(name + suffix) for suffix in ("", ".mod", ".mod.gz")):
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
        keywords["log_file"] = names[1:]
        options = {flag: _flag_values(keywords[flag.replace("-", "_")]) for flag in _native.flags}
        native = _native.load(names[0], options, _texts(graph), _texts(ontology))
        native.set_activities(_texts(known_activity), _texts(closed_after))
        for is_warning, text in native.report:
            if is_warning:
                warnings.warn(text, stacklevel=2)
        return cls(native)

    @cached_property
    def traces(self) -> dict[str, Trace]:
        """By id. They are built on first use, which checking does not need."""
        traces = [Trace(events) for events in self._native.traces()]
        for number, trace in enumerate(traces):
            trace._log, trace._number = self._native, number
        return dict(zip(self._native.ids(), traces, strict=True))

    def _require_unedited(self) -> None:
        """Checks read the log as it was loaded, and would pass over the edit in silence."""
        ids = self._native.ids()
        if self.sorted_ids != ids or list(vars(self).get("traces", ids)) != ids:
            raise _native.Error("a Log cannot be edited; to check some traces, use an Evaluator")

    def __repr__(self) -> str:
        return f"<Log {self.path!r}: {self.n_traces} traces, {self.n_events} events>"

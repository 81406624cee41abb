"""Event logs."""

import warnings
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Self, Unpack

from dltl import _native, options
from dltl._frames import Source

I_POS = 0
I_ATOM = 1
FIRST_ATTR_INDEX = 2

Event = tuple[Any, ...]
"""The position from 1, the set of atoms, then the attributes. A column's name indexes it too."""


class Trace(tuple[Event, ...]):
    """The events of one case."""

    # Where it came from, so that it can be checked there.
    _log: _native.Log
    _number: int

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


class ColumnIndex(dict[str, int]):
    """The place of each attribute in an event."""

    _log: _native.Log  # Which tells an Evaluator what names mean there.

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class Log:
    """An event log. It never changes; make one with `load`."""

    def __init__(self, native: _native.Log, source: Source) -> None:
        self._native = native
        self._source = source
        self.path = native.path()
        self.n_traces, self.n_events = native.size()
        self.atomics = frozenset(native.atoms())
        self.column_index = ColumnIndex(
            (name, index) for index, name in enumerate(native.columns(), FIRST_ATTR_INDEX)
        )
        self.column_index._log = native
        self.attrib_desc = native.described_columns()
        """Each column's type letter and name, as in the header of a .mod file."""
        self.import_report = [text for _, text in native.report]
        for is_warning, text in native.report:
            if is_warning:
                warnings.warn(text, stacklevel=3)

    @classmethod
    def load(cls, path: object, **given: Unpack[options.LoadOptions]) -> Self:
        """Reads a file, a list of tables as one log, or a data frame.

        Each keyword is the console's flag of that name. Raises FileNotFoundError, or dltl.Error for
        what cannot be read as a log.
        """
        flags, others = options.split(given, options.LoadOptions.__optional_keys__)
        source = Source(path)
        flags["log-file"] = source.paths[1:]
        graphs = others.get("graph", []), others.get("ontology", [])
        native = _native.load(*source.native(), flags, *graphs)
        native.set_activities(others.get("known_activity", []), others.get("closed_after", []))
        return cls(native, source)

    @cached_property
    def sorted_ids(self) -> list[str]:
        """The ids of the cases, as text."""
        return self._native.ids()

    @cached_property
    def traces(self) -> dict[str, Trace]:
        """By id. They are built on first use, which checking does not need."""
        traces = [Trace(events) for events in self._native.traces()]
        for number, trace in enumerate(traces):
            trace._log, trace._number = self._native, number
        setattr(type(traces[0][0]), _OWNER, _Owner(self._native, traces))
        return dict(zip(self._native.ids(), traces, strict=True))

    def _require_unedited(self) -> None:
        """Checks read the log as it was loaded, and would pass over the edit in silence."""
        seen = [list(vars(self)[name]) for name in ("sorted_ids", "traces") if name in vars(self)]
        if any(ids != self._native.ids() for ids in seen):
            raise _native.Error("a Log cannot be edited; to check some traces, use an Evaluator")

    def __repr__(self) -> str:
        return f"<Log {self.path!r}: {self.n_traces} traces, {self.n_events} events>"

    def _repr_html_(self) -> str:
        return self._native.html()


_OWNER = "_owner"  # The events of each log have a type of their own, which holds this.


class _Owner:
    def __init__(self, log: _native.Log, traces: list[Trace]) -> None:
        self.log = log
        self._traces = traces

    @cached_property
    def places(self) -> dict[int, int]:
        """By the identity of each event."""
        return {id(event): place for place, event in enumerate(chain(*self._traces))}


def log_of(events: Sequence[Event], columns: list[str], like: _native.Log | None) -> _native.Log:
    """One trace of these events. Those of a log mean what they do there."""
    owners = [getattr(type(event), _OWNER, None) for event in events]
    owner: _Owner | None = next(filter(None, owners), None)
    if owner is not None and owner.log.columns() == columns:
        like = owner.log
        if all(id(event) in owner.places for event in events):
            return like.slice([owner.places[id(event)] for event in events])
    return _native.log_of_trace(events, columns, like)

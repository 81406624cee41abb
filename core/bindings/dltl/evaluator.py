"""The truth of a formula at each event of a trace."""

import warnings
from collections.abc import Mapping, Sequence

from dltl import _native
from dltl.log import FIRST_ATTR_INDEX, Event, Trace, log_of
from dltl.parser import Formula


def results_statistics(truths: Sequence[bool]) -> tuple[int, int, int, float]:
    """Of what `eval_formula` gave: the verdict as 1 or 0, how many events are true and how many
    false, and the share that is true."""
    true = sum(map(bool, truths))
    return int(truths[0]), true, len(truths) - true, true / len(truths)


class Evaluator:
    """`props` is a module, or any object, that takes the place of PROP."""

    def __init__(self, column_index: Mapping[str, int], props: object = None) -> None:
        self._columns = sorted(column_index, key=column_index.__getitem__)
        if dict(column_index) != {n: i for i, n in enumerate(self._columns, FIRST_ATTR_INDEX)}:
            raise ValueError(f"the columns must be numbered one by one from {FIRST_ATTR_INDEX}")
        self._props = props
        self._like: _native.Log | None = getattr(column_index, "_log", None)
        # The first trace checks its whole log, so that a loop over the others costs nothing more.
        self._known: dict[tuple[str, _native.Log], list[bytes]] = {}

    def eval_formula(self, formula: Formula | None, trace: Sequence[Event]) -> list[bool]:
        """The first value is the trace's verdict. What may make it wrong is a Python warning.

        The trace is one of `Log.traces`, a slice of one, or any sequence of such tuples, which are
        then numbered from 1. Raises dltl.Error if the formula cannot be checked.
        """
        if not isinstance(formula, Formula):
            raise TypeError("the formula must be one that parse_formula has read without error")
        if not trace:
            return []
        if not isinstance(trace, Trace) or trace._log.columns() != self._columns:
            log = log_of(trace, self._columns, self._like)
            (bits,), caveats = log.truth(formula._text, self._props, 0)
        elif self._props is not None and "PROP" in formula._text:  # Its code may have changed.
            (bits,), caveats = trace._log.truth(formula._text, self._props, trace._number)
        else:
            key, caveats = (formula._text, trace._log), []
            if key not in self._known:
                self._known[key], caveats = trace._log.truth(formula._text, None, None)
            bits = self._known[key][trace._number]
        for message in caveats:
            warnings.warn(message, stacklevel=2)
        return [bit != 0 for bit in bits]

"""The console's statements, from Python."""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TextIO

from dltl import _native
from dltl.log import Log


@dataclass(frozen=True)
class CheckSummary:
    """How many traces satisfy one formula. `pct` and `seconds` have two decimals."""

    formula: str
    yes: int
    no: int
    pct: float
    seconds: float
    outcomes: dict[str, int] = field(default_factory=dict, compare=False, repr=False)

    def line(self) -> str:
        """As the console prints it."""
        return f"{self.yes},{self.no},{self.pct},{self.seconds}"


def _summary_of(
    formula: str,
    satisfied: int,
    violated: int,
    percent: float,
    seconds: float,
    outcomes: dict[str, int],
    **_: object,
) -> CheckSummary:
    # JSON drops the fraction of a whole number.
    return CheckSummary(
        formula, satisfied, violated, float(percent), round(float(seconds), 2), outcomes
    )


class Session:
    """One log, with macros, modules and results.

    `props` is a module, or any object, that takes the place of PROP. Results are printed to `out`,
    and errors and warnings to `err`; these are standard output and standard error if not given.
    """

    def __init__(
        self,
        log: Log,
        props: object = None,
        out: TextIO | None = None,
        err: TextIO | None = None,
    ) -> None:
        self._log = log
        self._props = props
        self.out = out
        self.err = err
        self._native = _native.Session(log._native)

    @property
    def log(self) -> Log:
        return self._log

    @property
    def props(self) -> object:
        return self._props

    @property
    def macros(self) -> dict[str, tuple[str, ...]]:
        """The values of each macro, by its name with the `?`. Assigning to one defines it."""
        return _Macros(self)

    @property
    def checked_forms(self) -> list[str]:
        """The formulas that have a result, with their macros expanded."""
        return self._native.formulas()

    @property
    def loaded_modules(self) -> dict[str, str]:
        """The file of each module that `_LOAD` has loaded."""
        return self._native.modules()

    def run(self, lines: Iterable[str]) -> bool:
        """Runs each line in turn. The result is False if one of them ended the session."""
        return all(self.execute(line) for line in lines)

    def execute(self, line: str) -> bool:
        """Runs a formula or a command. The result is False only for one that ends the session."""
        return self._run(line, None)

    def ask(self, line: str) -> list[dict[str, Any]]:
        """Runs a formula or a command, and returns its replies in place of printing them.

        Each is an object of the console's `--format json`. Errors and warnings still go to `err`.
        """
        lines: list[str] = []
        self._run(line, lines, prints=False)
        return [json.loads(each) for each in lines]

    def check_formula(self, text: str) -> list[CheckSummary]:
        """A summary for each formula that the text's macros make of it, if that has a result."""
        lines: list[str] = []
        self._run(text, lines, is_formula=True)
        return [_summary_of(**json.loads(each)) for each in lines]

    def trace_results(self) -> dict[str, list[Any]]:
        """Columns for `pandas.DataFrame`, with a row for each trace.

        They are `case`, `events` and then, for each formula checked so far, whether the trace
        satisfies it, or None if it was outside the scope. A heading that is taken gets a number,
        as in `F a (2)`.
        """
        native = self.log._native
        columns: dict[str, list[Any]] = {"case": native.ids(), "events": native.lengths()}
        for formula, verdicts in self._native.results():
            heading, count = formula, 1
            while heading in columns:
                count += 1
                heading = f"{formula} ({count})"
            columns[heading] = verdicts
        return columns

    def _run(
        self, text: str, lines: list[str] | None, *, is_formula: bool = False, prints: bool = True
    ) -> bool:
        self.log._require_unedited()
        out = (self.out or sys.stdout).write if prints else None
        err = (self.err or sys.stderr).write
        collect = None if lines is None else lines.append
        return self._native.run(text, is_formula, self.props, out, err, collect)


class _Macros(dict[str, tuple[str, ...]]):
    def __init__(self, session: Session) -> None:
        super().__init__(session._native.macros())
        self._session = session

    def __setitem__(self, name: str, values: tuple[str, ...]) -> None:
        self._session._native.set_macro(name, ", ".join(values))
        super().__setitem__(name, tuple(values))

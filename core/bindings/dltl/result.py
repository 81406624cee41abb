"""What a check has found, as tables."""

import os
from functools import cached_property
from typing import Any

from dltl import _native
from dltl.log import Log


class Result:
    """Make one with `dltl.check`.

    Its tables are of the kind that the log came in, and of pandas for a file. Each is worked out
    when it is first asked for.
    """

    def __init__(self, native: _native.Check, log: Log) -> None:
        self._native = native
        self.log = log
        """The log that was checked. Checking it again spares the time to load it."""

    @cached_property
    def summary(self) -> Any:
        """A row for each rule: its name, how many cases have each outcome, and the pass rate."""
        return self._table("summary")

    @cached_property
    def cases(self) -> Any:
        """A row for each case, with its outcome under each rule; null if it is out of scope."""
        return self._with_own_ids(self._table("cases"), self._native.first_rows())

    @cached_property
    def findings(self) -> Any:
        """The list of exceptions, with the columns of `--findings`.

        `row` is the place of each one's trigger in the frame, from 0, and no label of an index: in
        pandas, use `frame.iloc[findings.row]`. A day that is `due` is given by its last instant.
        """
        return self._with_own_ids(self._table("findings"), None)

    @cached_property
    def truth(self) -> Any:
        """Whether each rule's formula holds from each event on, row for row with the frame.

        A row that is no event in scope has null. An XES or .mod log has no rows, so there each
        event has its `case` and `position`.
        """
        return self.log._source.aligned(self._table("truth"))

    @cached_property
    def causes(self) -> Any:
        """For each rule, the groups of cases that fail it far more often than the rest."""
        return self._table("causes")

    @cached_property
    def suggestions(self) -> Any:
        """Other sentences that the log nearly always obeys, the best first."""
        return self._table("suggestions")

    def why(self, case: object, rule: str = "") -> Any:
        """The case's outcome under one rule or each, with the reason in words."""
        is_whole = isinstance(case, float) and case.is_integer()
        return self._table("why", rule, f"{case:.0f}" if is_whole else str(case))

    def failing_rows(self, rule: str = "") -> Any:
        """The events of the cases that fail one rule or any, with the column names of PM4Py.

        PM4Py wants pandas, so convert any other kind of table first.
        """
        return self._table("events", rule)

    def save_findings(self, path: str | os.PathLike[str]) -> None:
        """Writes the audit workbook (.xlsx), or just the findings (.csv or .jsonl)."""
        self._native.save(os.path.expanduser(path), False)

    def save_report(self, path: str | os.PathLike[str]) -> None:
        """Writes the audit report, as one page of HTML."""
        if not os.fspath(path).lower().endswith((".html", ".htm")):
            raise _native.Error("the name of a report ends in .html")
        self._native.save(os.path.expanduser(path), True)

    def _table(self, what: str, rule: str = "", case: str = "") -> Any:
        return self.log._source.table(self._native.table(what, rule, case))

    def _with_own_ids(self, table: Any, rows: list[int] | None) -> Any:
        return self.log._source.with_own_ids(table, self.log._native.case_column(), rows)

    def __repr__(self) -> str:
        return f"<Result of {self._native.names()} on {self.log!r}>"

    def _repr_html_(self) -> str:
        return self._native.html()

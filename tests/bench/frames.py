"""From a data frame of 2 million events to the summary of ten rules, beside DuckDB and PM4Py."""

import importlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any, TypeVar

import duckdb
from ledger_sql import AS_OF, PAIRS
from measure import REPEATS, ROOT, Row, duration, require
from sentences import write_ledgers

T = TypeVar("T")

# The nearest in PM4Py 2.7 to a rule: each gives the cases that fail it.
FILTERS: dict[str, Callable[[Any, Any], Any]] = {
    'every case ends with "Pay"': lambda pm4py, log: pm4py.filter_end_activities(
        log, ["Pay"], retain=False
    ),
    'every "Order" is preceded by "Approve"': lambda pm4py, log: (
        pm4py.filter_eventually_follows_relation(log, [("Approve", "Order")], retain=False)
    ),
    'no "Approve" is preceded by "Request" with the same resource': lambda pm4py, log: (
        pm4py.filter_four_eyes_principle(log, "Request", "Approve", keep_violations=True)
    ),
    'every case has "Receive Goods" at most 1 time': lambda pm4py, log: (
        pm4py.filter_activities_rework(log, "Receive Goods", 2)
    ),
    'every "Block" is directly followed by "Unblock"': lambda pm4py, log: (
        pm4py.filter_directly_follows_relation(
            pm4py.filter_event_attribute_values(log, "concept:name", ["Block"], level="case"),
            [("Block", "Unblock")],
            retain=False,
        )
    ),
    "every case lasts at most 1440 hours": lambda pm4py, log: pm4py.filter_case_performance(
        log, timedelta(hours=1440, seconds=1).total_seconds(), float("inf")
    ),
}
TEN = [
    'every "Order" is preceded by "Approve"',
    'every "Block" is directly followed by "Unblock"',
    'every "Invoice" is followed by "Pay" within 14 days',
    'every "Invoice" is followed by "Pay" before "Block"',
    'no "Approve" is preceded by "Request" with the same resource',
    'every "Pay" is preceded by "Invoice" with Amount >= Amount of the trigger',
    'every case has "Receive Goods" at most 1 time',
    'every case ends with "Pay"',
    "every case lasts at most 60 days",
    'for each Vendor, no "Invoice" is preceded by "Invoice" with the same Amount within 7 days',
]
VIEW = (
    """select "Case ID" c, Activity a, Timestamp t, Resource who, Amount m, Vendor v from frame"""
)


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def failed_counts(frame: Any, rules: list[str]) -> list[int]:
    return list(importlib.import_module("dltl").check(frame, rules).summary["failed"])


def in_duckdb(frame: Any, kind: str, queries: list[str]) -> list[int]:
    """`kind` is view, to query the frame in place, or table, to copy it first."""
    with duckdb.connect() as connection:
        connection.register("frame", frame)
        connection.execute(f"set enable_progress_bar = false; create {kind} log as {VIEW}")
        return [connection.execute(sql).fetchall()[0][0] for sql in queries]


def beside_duckdb(frame: Any, library: str) -> Row:
    latest = f"timestamp '{frame['Timestamp'].max()}'"

    def fastest(rule: str) -> str:
        ways = [sql.replace(AS_OF, latest) for sql in PAIRS[rule]]
        return min(ways, key=lambda sql: timed(lambda: in_duckdb(frame, "view", [sql]))[0])

    queries = [fastest(rule) for rule in TEN]
    rounds = []
    for _ in range(REPEATS):
        runs = [
            timed(lambda: failed_counts(frame, TEN)),
            timed(lambda: in_duckdb(frame, "view", queries)),
            timed(lambda: in_duckdb(frame, "table", queries)),
        ]
        require(runs[0][1] == runs[1][1] == runs[2][1], f"the counts {runs}")
        rounds.append([seconds for seconds, _ in runs])
    ours, *ways = map(statistics.median, zip(*rounds, strict=True))
    ratio = min(ways) / ours
    return Row(
        f"from a {library} frame of {len(frame):,} events to the summary of ten rules",
        f"{duration(ours)}; DuckDB {duration(min(ways))}: {ratio:.1f} times as fast",
        "3 times",
        ratio >= 3,
    )


def beside_pm4py(frame: Any) -> Row:
    pm4py = importlib.import_module("pm4py")
    names = {
        "Case ID": "case:concept:name",
        "Activity": "concept:name",
        "Timestamp": "time:timestamp",
        "Resource": "org:resource",
    }
    log = frame.rename(columns=names)
    runs = [timed(lambda: failed_counts(log, list(FILTERS))) for _ in range(REPEATS)]
    theirs, counts = timed(
        lambda: [it(pm4py, log)["case:concept:name"].nunique() for it in FILTERS.values()]
    )
    require(counts == runs[0][1], f"PM4Py counts {counts}, and we {runs[0][1]}")
    ours = statistics.median(seconds for seconds, _ in runs)
    return Row(
        f"from that pandas frame, {len(FILTERS)} rules that PM4Py has filters for",
        f"{duration(ours)}; PM4Py {duration(theirs)}: {theirs / ours:.0f} times as fast",
        "100 times",
        theirs >= 100 * ours,
    )


def beside_peers() -> Iterator[Row]:
    sys.path.insert(0, str(ROOT / "build" / "python"))  # Before SemanticDLTL's package.
    plain, with_starts = write_ledgers()
    table: Any = duckdb.sql(f"from '{plain}'")
    frame = table.df()
    yield beside_duckdb(table.pl(), "Polars")
    yield beside_duckdb(frame, "pandas")
    yield beside_pm4py(frame)
    plain.unlink()
    with_starts.unlink()

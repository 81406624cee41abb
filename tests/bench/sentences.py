"""A sentence of each kind: beside tuned SQL on a purchase ledger, and on one very long case."""

import random
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import duckdb
from ledger_sql import AS_OF, PAIRS
from measure import SHARED, WORK, Row, console, duration, require, run

WRITE_LEDGER = """
import sys
sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
import ledger
ledger.write(sys.argv[2], 300_000)
"""
ROUNDS = 3
ON_ONE_CASE = [
    'every "A" is followed by "B" with the same Key within 10 working days',
    'no "A" is preceded by "B" with Amount > 2 * Amount of the trigger within 8 working hours',
    'every "A" is followed by "B" with a different Key after at least 1 month before "C"',
    'every "A" is followed by "B" with Amount >= Amount of the trigger'
    " and Amount <= Amount of the trigger + 0.01",
    'every "A" is directly followed by "B"',
    'every "A" is accompanied by "B" with the same Key',
    'every "A" is followed by its own "B" with the same Key within 30 days',
    'every "A" is preceded by its own "B" with Amount >= Amount of the trigger',
    'every "A" is followed by its own "B" with the same Key or the same Amount',
    'every "A" is preceded by its own "B" with Amount >= Amount of the trigger'
    " and Amount <= Amount of the trigger + 0.01 within 30 days",
    'every "B" has a different Key than each earlier "A"',
    "no event overlaps another",
    'every case has "C" at most 50 times',
    "every case lasts at most 1 year",
    'every "A" has total Amount of "B" so far >= highest Amount of "A" in the last 30 days',
    'every "A" has number of different Key in the last 5 working days < 1000',
    'for each Vendor, no "A" is preceded by "B" with the same Key within 7 days',
    'for each Vendor, every "A" has average Amount of "B" in the last 7 days < Amount',
]


def write_ledgers() -> tuple[Path, Path]:
    """The second has a start for each event too."""
    plain, with_starts = WORK / "purchases.csv", WORK / "purchases_with_starts.csv"
    run([sys.executable, "-c", WRITE_LEDGER, SHARED, plain])
    duckdb.sql(f"""copy (
        select *, Timestamp - to_seconds(1 + (hash("Case ID", Activity) % 9000)::bigint) as Start
        from '{plain}') to '{with_starts}'""")
    return plain, with_starts


def needs_starts(sentence: str) -> bool:
    return "overlaps" in sentence or "event lasts" in sentence


def connection_to(path: Path) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect()
    connection.execute("set enable_progress_bar = false")
    connection.execute(f"""create table log as
        select "Case ID" c, Activity a, Timestamp t, Resource who, Amount m, Vendor v, Start s
        from '{path}'""")
    return connection


def timed(connection: duckdb.DuckDBPyConnection, sql: str) -> tuple[float, int]:
    start = time.perf_counter()
    count = connection.execute(sql).fetchall()[0][0]
    return time.perf_counter() - start, count


def beside_sql() -> Iterator[Row]:
    plain, with_starts = write_ledgers()
    connection = connection_to(with_starts)
    latest = connection.execute("select max(t) from log").fetchall()[0][0]
    for sentence, queries in PAIRS.items():
        path = with_starts if needs_starts(sentence) else plain
        ours: list[float] = []
        theirs: list[list[float]] = [[] for _ in queries]
        for _ in range(ROUNDS):
            done = run(console(path, "--formula", sentence))
            ours.append(done.checking_seconds())
            for seconds, sql in zip(theirs, queries, strict=True):
                took, count = timed(connection, sql.replace(AS_OF, f"timestamp '{latest}'"))
                require(done.failed_count() == count, f"{sentence}: SQL counts {count}")
                seconds.append(took)
        own, best = statistics.median(ours), min(map(statistics.median, theirs))
        measured = f"{duration(own)}; DuckDB {duration(best)}: {best / own:.1f} times as fast"
        yield Row(f"`{sentence}`", measured, "2 times", 2 * own <= best)
    plain.unlink()
    with_starts.unlink()


def one_case(events: int) -> Path:
    """It is one group too. A key occurs about twice, and the events are a minute apart."""
    generator = random.Random(1)
    path = WORK / f"one_case_{events}.csv"
    with path.open("w") as file:
        print("case,activity,start,timestamp,Key,Amount,Vendor", file=file)
        for event in range(events):
            start, end = (
                time.strftime("%F %T", time.gmtime(1_700_000_000 + 60 * event - earlier))
                for earlier in (generator.randrange(1, 65), 0)
            )
            activity = generator.choices("ABC", [5_000, 5_000, 1])[0]
            key, cents = generator.randrange(events // 2), generator.randrange(100_000, 190_000)
            print(f"c,{activity},{start},{end},k{key},{cents / 100:.2f},v", file=file)
    return path


def on_one_case() -> Iterator[Row]:
    short, long = one_case(100_000), one_case(1_000_000)
    figures = []
    for sentence in ON_ONE_CASE:
        small, large = (
            statistics.median(
                run(console(path, "--formula", sentence)).checking_seconds() for _ in range(ROUNDS)
            )
            for path in (short, long)
        )
        figures.append((large / small, large))
    growths, seconds = zip(*figures, strict=True)
    yield Row(
        f"{len(figures)} sentences on one case and group, 1,000,000 events against 100,000",
        f"median {statistics.median(growths):.1f} times, at most {max(growths):.1f};"
        f" at most {duration(max(seconds))}",
        "at most 20 times",
        max(growths) <= 20,
    )

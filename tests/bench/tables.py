"""Long and wide tables: a purchase ledger beside DuckDB, and thousands of columns."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from loading import load, our_seconds
from measure import WORK, Row, Run, console, duration, in_turns, median, peak_bytes, require, run

# It runs in a process of its own, like the peers. Every twentieth order is never paid.
WRITE_LEDGER = """
import sys, duckdb
duckdb.sql(f'''
    copy (
        select 'PO-' || o as "Case ID",
            ['Request', 'Approve', 'Order', 'Ship', 'Receive', 'Invoice', 'Pay'][s + 1] as Activity,
            timestamp '2024-01-01' + to_seconds(
                (hash(o) % 26000000 + s * 400000 + hash(o, s) % 400000)::bigint) as Timestamp,
            'clerk' || hash(s, o) % 300 as Resource,
            (hash(o, 'sum') % 2000000 / 100)::decimal(12, 2) as Amount,
            'Vendor ' || hash(o, 'vendor') % 5000 as Vendor
        from range({sys.argv[2]}) orders(o), range(7) steps(s)
        where s < 6 or o % 20 > 0
        order by Timestamp, o
    ) to '{sys.argv[1]}' ''')
"""
READ_LEDGER = """
import sys, time, duckdb
start = time.perf_counter()
duckdb.sql(f"create table ledger as from read_csv('{sys.argv[1]}')")
print(time.perf_counter() - start)
"""
CONTROLS = [
    "G (Invoice -> F Pay)",
    'G x.(Order -> F y.(Receive & "(x,y)y[time] - x[time] <= 10 * DAY"))',
    'G x.(Request -> G y.(Approve -> "(x,y)x[resource] != y[resource]"))',
    'G x.(Pay -> O y.(Invoice & "(x,y)x[Amount] <= y[Amount]"))',
]


def reported_seconds(done: Run) -> float:
    return float(done.output.split()[-1])


def ledger() -> Iterator[Row]:
    path = WORK / "ledger.csv"
    for orders in (300_000, 3_000_000):
        events = 7 * orders - orders // 20
        run([sys.executable, "-c", WRITE_LEDGER, path, str(orders)])
        ours, duckdb = in_turns(load(path), [sys.executable, "-c", READ_LEDGER, path])
        seconds, theirs = our_seconds(ours, events), median(duckdb, reported_seconds)
        yield Row(
            f"load a ledger of {events:,} events, {path.stat().st_size / 1e6:,.0f} MB",
            f"{duration(seconds)}; DuckDB {duration(theirs)}: {theirs / seconds:.2f} times as fast",
            "at least as fast",
            seconds <= theirs,
        )
        check = console(path, *(part for control in CONTROLS for part in ("--formula", control)))
        require(run(check).results()[0]["violated"] == orders // 20, "the unpaid orders")
        peak = peak_bytes(check) / events
        work = f"the same, with {len(CONTROLS)} controls: peak memory"
        yield Row(work, f"{peak:.0f} bytes an event", "under 80", peak < 80)
    path.unlink()


def wide_table(columns: int, rows: int) -> Path:
    """Its columns are in turn amounts, words, days and mostly empty."""
    generator = random.Random(1)
    kinds = [
        [f"{cents / 100:.2f}" for cents in range(0, 100_000, 7)],
        [f"kind {number}" for number in range(30)],
        [f"2024-{month:02}-{day:02}" for month in range(1, 13) for day in range(1, 29)],
        [""] * 9 + ["x"],
    ]
    path = WORK / f"wide_{columns}.csv"
    with path.open("w") as file:
        print("case,activity,time", *(f"field {i}" for i in range(columns)), sep=",", file=file)
        for row in range(rows):
            cells = ",".join(generator.choice(kinds[i % 4]) for i in range(columns))
            print(f"c{row // 5},step {row % 5},2024-01-0{1 + row % 5},{cells}", file=file)
    return path


def wide() -> Iterator[Row]:
    rows = 5_000
    runs = in_turns(*(load(wide_table(columns, rows)) for columns in (400, 4_000)))
    narrow, broad = (our_seconds(each, rows) for each in runs)
    yield Row(
        f"load {rows:,} rows of 4,000 columns against 400",
        f"{duration(broad)} against {duration(narrow)}: {broad / narrow:.1f} times as long",
        "about 10 times",
        broad / narrow <= 12,
    )

"""Python propositions under both programs."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from measure import ROOT, WORK, Row, Run, console, duration, in_turns, median, require, run
from synthea import PEER, require_same_saved_results

TRACES, EVENTS_PER_TRACE = 2_000, 20

PLAIN_FUNCTIONS = """
COLUMNS = {}

def is_senior(clerk):
    return int(clerk[5:]) < 8

def is_large(event):
    return event[COLUMNS["Amount"]] > 100

def is_dearer(later, earlier):
    return later[COLUMNS["Amount"]] > earlier[COLUMNS["Amount"]]
"""

# The work, its formula, and how many times faster it must be.
TIMED = [
    ("an attribute with 20 values", 'G x.(approve -> "(x)PROP.is_senior(x[Clerk])")', 100),
    ("that attribute, at every event", 'G x.("(x)PROP.is_senior(x[Clerk])")', 100),
    ("whole events", 'G x.(approve -> "(x)PROP.is_large(x)")', 10),
    ("whole events, at every event", 'G x.("(x)PROP.is_large(x)")', 10),
    ("pairs of whole events", 'G x.(place -> F y.(pay & "(x,y)PROP.is_dearer(y, x)"))', 10),
]

STAFF_FORMULAS = [
    'F x.(place & F y.("(x,y)staff.oversees(y, x)"))',
    "G x.(pay -> \"(x)staff.is_above('clerk2', x[Clerk])\")",
    'F x.(ship & "(x)staff.is_late_rush(x)")',
    'F x.("(x)sum(int(c) for c in x[Clerk] if c.isdigit()) == 10 and x[Amount] > 900")',
]


def orders_log() -> Path:
    """No two events are alike, so that no result for a whole event can be used again."""
    chance = random.Random(1)
    path = WORK / "orders.mod"
    with path.open("w") as file:
        print("aStep,nHour,sClerk,nAmount,$Extra", file=file)
        for event in range(TRACES * EVENTS_PER_TRACE):
            step = chance.choice(["place", "approve", "pay", "ship", "remind"])
            print(
                f"order{event // EVENTS_PER_TRACE},{step}&{event}&clerk{chance.randint(1, 20)}&"
                f"{chance.randint(1, 1000)}&rush={chance.choice(['true', 'false'])}",
                file=file,
            )
    return path


def written(name: str, *lines: str) -> Path:
    path = WORK / name
    path.write_text("\n".join(lines) + "\n")
    return path


def run_both(log: Path, statements: list[str], *flags: str | Path) -> Run:
    """Returns the peer's run, once its verdicts and shares are found to be ours."""
    saving = written("saving.txt", *statements, "_WRITE")
    peer = run([PEER, "--log-file", log, "--formula-file", saving, *flags])
    run(console(log, "--formula-file", saving, "--output-dir", WORK / "ours", *flags))
    require_same_saved_results(log)
    return peer


def beside_peer() -> Iterator[Row]:
    log = orders_log()
    flags: list[str | Path] = ["--propositions", written("plain.py", PLAIN_FUNCTIONS)]
    for work, formula, target in TIMED:
        peer = run_both(log, [formula], *flags)
        theirs = float(re.findall(r"^\d+,\d+,[\d.]+,([\d.]+)$", peer.output, re.MULTILINE)[0])
        (ours,) = in_turns(console(log, "--formula", formula, *flags))
        mine = median(ours, Run.checking_seconds)
        yield Row(
            f"Python function, {TRACES * EVENTS_PER_TRACE:,} events: {work}",
            f"{duration(mine)}; SemanticDLTL {duration(theirs)}: {theirs / mine:,.0f} times faster",
            f"{target} times",
            theirs / mine >= target,
        )

    peer = run_both(log, [f"_LOAD staff {ROOT / 'tests/bench/staff.py'}", *STAFF_FORMULAS])
    counts = re.findall(r"^[1-9]\d*,[1-9]\d*,", peer.output, re.MULTILINE)
    require(len(counts) == len(STAFF_FORMULAS), "a formula on staff.py tells no traces apart")
    yield Row(
        f"{len(STAFF_FORMULAS)} formulas on a file that imports pyoxigraph",
        "the same verdicts and shares as SemanticDLTL",
        "the same",
        True,
    )

"""How quickly the window answers and paints."""

import json
import random
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import long_traces
import sentences
import synthea
from ledger_sql import PAIRS
from measure import ROOT, SHARED, WORK, Row, console, require, run

PROGRAM = ROOT / "build" / "tests" / "bench_window"
RUNS = 3
# Satisfied and violated, with partners that are near, far and absent.
EXPLAINED = [
    "G (a -> F b)",
    "G (a -> X F a)",
    "F (b & X false)",
    "!b U (a & X false)",
    'G x.(a -> F y.(b & "(x,y)y[Time] - x[Time] <= 3"))',
    'G x.(a -> F y.(b & "(x,y)y[Time] - x[Time] > 900000"))',
    'G x.(a -> X F y.(a & "(x,y)x[Key] == y[Key]"))',
    'G x.(b -> Y H y.(a -> "(x,y)x[Key] != y[Key]"))',
    'F x.(a & F y.(b & "(x,y)y[Time] < x[Time]"))',
]


def measure(log: Path, formulas: Path) -> list[dict[str, Any]]:
    runs = [json.loads(run([PROGRAM, log, formulas]).output) for _ in range(RUNS)]
    results = run(console(log, "--formula-file", formulas)).results()
    counts = [result["satisfied"] for result in results]
    require(runs[0]["satisfied"] == counts, "the window and the console disagree")
    return runs


def steps(runs: list[dict[str, Any]], key: str) -> list[float]:
    """For each step, its median over the runs."""
    return [statistics.median(times) for times in zip(*(one[key] for one in runs), strict=True)]


def row(work: str, times: list[float], target: int) -> Row:
    measured = f"median {statistics.median(times):.1f} ms, at most {max(times):.1f} ms"
    return Row(f"window, {work}", measured, f"under {target} ms", max(times) < target)


def many_traces() -> Path:
    generator = random.Random(1)
    path = WORK / "many_traces.mod"
    with path.open("w") as file:
        print("aE,nTime,sKey", file=file)
        for trace in range(100_000):
            for i in range(generator.choice([3, 6, 10, 25, 45])):
                activity = generator.choice(["a", "Receive Goods", "Pay Invoice", "Send Order"])
                print(f"t{trace},{activity}&{60 * trace + i}&k{generator.randrange(9)}", file=file)
    return path


def responsiveness() -> Iterator[Row]:
    formulas = WORK / "window_formulas.txt"
    formulas.write_text('F a\nG x.(a -> X F y.(a & "(x,y)x[Key] == y[Key]"))\n')
    large = measure(synthea.repeated_log(2000), synthea.formula_file("formulas.txt"))
    many = measure(many_traces(), formulas)
    long = measure(long_traces.one_trace(1_000_000), formulas)

    yield row("37 formulas, 780,000 events: edit to repaint", steps(large, "edits"), 100)
    yield row("scrolling 100,000 traces: a frame", steps(many, "trace_frames"), 16)
    yield row("scrolling a trace of 1,000,000 events: a frame", steps(long, "event_frames"), 16)
    holds = [
        statistics.median(one["holds"][step] for one in runs)
        for runs in (large, many, long)
        for step in runs[0]["holds"]
    ]
    yield row("those three logs: longest hold of its thread in each step", holds, 50)


def long_trace() -> Path:
    generator = random.Random(1)
    path = WORK / "explained.mod"
    with path.open("w") as file:
        print("aE,nTime,sKey", file=file)
        for i, atom in enumerate(generator.choices("abc", k=1_000_000)):
            print(f"t,{atom}&{i}&k{generator.randrange(50_000)}", file=file)
    return path


def explanations() -> Iterator[Row]:
    formulas = WORK / "why_formulas.txt"
    formulas.write_text("".join(f"{formula}\n" for formula in EXPLAINED))
    runs = measure(long_trace(), formulas)
    work = f"{len(EXPLAINED)} formulas on a trace of 1,000,000 events: selection to explanation"
    yield row(work, steps(runs, "explanations"), 100)


def process_map() -> Iterator[Row]:
    formulas = WORK / "map_formulas.txt"
    formulas.write_text("G (A_SUBMITTED -> F (A_DECLINED | A_APPROVED))\n")
    runs = measure(SHARED / "logs" / "bpic2012.xes.gz", formulas)
    work = "the map of BPIC 2012, as it opens and with all paths: request to repaint"
    yield row(work, steps(runs, "maps"), 1000)


def pages() -> Iterator[Row]:
    log, with_starts = sentences.write_ledgers()
    with_starts.unlink()
    without_starts = [text for text in PAIRS if not sentences.needs_starts(text)]
    rules = WORK / "pages.rules"
    rules.write_text("".join(f"{text}\n" for text in without_starts[-20:]))
    program = PROGRAM.with_name("bench_pages")
    runs = [json.loads(run([program, log, rules]).output) for _ in range(RUNS)]
    results = run(console(log, "--formula-file", rules)).output.splitlines()
    counts = [json.loads(line)["outcomes"]["failed"] for line in results]
    require(runs[0]["failed"] == counts, "the window and the console disagree")
    require(runs[0]["findings"] >= 1_000_000, "there are too few findings")
    log.unlink()

    ledger = "2 million events and 20 rules"
    listed = f"{runs[0]['findings']:,} findings"
    holds = [statistics.median(one["holds"][step] for one in runs) for step in runs[0]["holds"]]
    yield row(f"{ledger}: keystroke to outcomes", steps(runs, "keystrokes"), 100)
    yield row(f"{ledger}: turning to a page", steps(runs, "switches"), 100)
    yield row(f"scrolling {listed}: a frame", steps(runs, "frames"), 16)
    yield row(f"sorting {listed} by each column", steps(runs, "sorts"), 1000)
    yield row(f"{ledger}: longest hold of its thread in each step", holds, 50)

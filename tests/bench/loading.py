"""Loading XES and CSV, beside the readers that analysts use from Python."""

import gzip
import random
import re
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from measure import (
    SHARED,
    WORK,
    Command,
    Row,
    Run,
    console,
    duration,
    in_turns,
    median,
    peak_bytes,
    require,
    run,
)

BPIC = SHARED / "logs" / "bpic2012.xes.gz"
EVENTS = 262_200

# Each prints the events it read and the seconds it took, without the time to import its package.
PM4PY = "import pm4py; read = lambda path: pm4py.read_xes(path, variant='iterparse')"
RUSTXES = "import rustxes; read = lambda path: rustxes.import_xes(path)[0]"
TIMED = "import sys, time; t = time.perf_counter(); n = len(read(sys.argv[1])); "
REPORT = "print(n, time.perf_counter() - t)"


def peer(reader: str, log: Path) -> Command:
    return [sys.executable, "-c", f"{reader}\n{TIMED}{REPORT}", log]


def peer_seconds(done: Run) -> float:
    events, seconds = done.output.split()[-2:]
    require(int(events) == EVENTS, f"a peer read {events} events")
    return float(seconds)


def load(log: Path) -> Command:
    return console(log, "--formula", "_INFO")


def our_seconds(runs: list[Run], events: int = EVENTS) -> float:
    require(runs[0].results()[0]["events"] == events, "the count of events")
    return median(runs)


def xes() -> Iterator[Row]:
    ours, rustxes, unpacking = in_turns(load(BPIC), peer(RUSTXES, BPIC), ["gzip", "-t", BPIC])
    seconds = our_seconds(ours)
    work = "load BPIC 2012 from .xes.gz, whole process"
    for name, theirs, least in [
        ("PM4Py", peer_seconds(run(peer(PM4PY, BPIC))), 10),
        ("rustxes", median(rustxes, peer_seconds), 1),
    ]:
        yield Row(
            work,
            f"{duration(seconds)}; {name} {duration(theirs)}: {theirs / seconds:.1f} times faster",
            f"{least} times" if least > 1 else "faster",
            theirs / seconds > least,
        )
    ratio = seconds / median(unpacking)
    measured = f"`gzip -t` {duration(median(unpacking))}: {ratio:.2f} times"
    yield Row(work, measured, "at most 2 times", ratio <= 2)
    peak = peak_bytes(load(BPIC))
    yield Row("the same: peak memory", f"{peak / 1e6:.0f} MB", "under 150 MB", peak < 150e6)

    exported = WORK / "exported.xes"
    exporting = console(BPIC, "--formula", f"_EXPORT {exported}")
    run(exporting)
    peer_seconds(run(peer(PM4PY, exported)))
    both, reading = in_turns(exporting, load(exported))
    writing = median(both) - seconds
    yield Row(
        "export it as XES",
        f"{duration(writing)}; reading that file takes {duration(our_seconds(reading))}",
        "at most as long",
        writing <= median(reading),
    )

    head, rest = gzip.decompress(BPIC.read_bytes()).split(b"<trace>", 1)
    traces = b"<trace>" + rest.removesuffix(b"\n").removesuffix(b"</log>")
    yield growth("XES", [repeated("bpic.xes", head, traces, times, b"</log>") for times in (1, 10)])


def csv() -> Iterator[Row]:
    exported = WORK / "exported.csv"
    run(console(BPIC, "--formula", f"_EXPORT {exported}"))
    header, rows = exported.read_bytes().split(b"\n", 1)
    logs = [repeated("bpic.csv", header + b"\n", rows, times) for times in (1, 10)]
    cases = [(logs[0], EVENTS), (logs[1], 10 * EVENTS), (short_rows(), 1_000_000)]
    for log, events in cases:
        ours, md5sum = in_turns(load(log), ["md5sum", log])
        seconds = our_seconds(ours, events)
        ratio = seconds / median(md5sum)
        yield Row(
            f"load {events:,} events from CSV, {log.stat().st_size / 1e6:.0f} MB",
            f"{duration(seconds)}; `md5sum` {duration(median(md5sum))}: {ratio:.2f} times",
            "at most 4 times",
            ratio <= 4,
        )
    yield growth("CSV", logs)


def repeated(name: str, head: bytes, body: bytes, times: int, tail: bytes = b"") -> Path:
    """The case ids of BPIC 2012 are six digits from 173688 to 214376. Each copy prefixes them."""
    path = WORK / f"{times}_{name}"
    with path.open("wb") as file:
        file.write(head)
        for copy in range(times):
            file.write(re.sub(rb'(?<=[",])(?=[12]\d{5}[",\n])', b"%d-" % copy, body))
        file.write(tail)
    return path


def short_rows() -> Path:
    """The hardest kind per byte: interleaved cases, and a new date and amount in each short row."""
    generator = random.Random(1)
    time = datetime(2020, 1, 1)
    path = WORK / "short_rows.csv"
    with path.open("w") as file:
        print("case,activity,timestamp,resource,amount", file=file)
        for i in range(1_000_000):
            time += timedelta(seconds=generator.randrange(60))
            step, user, cents = (generator.randrange(count) for count in (20, 50, 100_000))
            print(f"c{i // 50 * 5 + i % 5},step {step},{time},user{user},{cents / 100}", file=file)
    return path


def growth(kind: str, logs: list[Path]) -> Row:
    small, large = in_turns(*(load(log) for log in logs))
    ratio = our_seconds(large, 10 * EVENTS) / our_seconds(small)
    work = f"load ten times the events from {kind}"
    return Row(work, f"{ratio:.1f} times as long", "about 10 times", ratio <= 12)

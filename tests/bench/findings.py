"""A million findings: listing them, and writing them beside an export of the same log."""

import json
from collections.abc import Iterator
from pathlib import Path

from measure import WORK, Row, console, duration, in_turns, median, peak_bytes, require

RULE = 'every "Invoice" is followed by "Pay" within 10 days'


def late_payments(cases: int) -> Path:
    """Every invoice is paid late, which gives the longest reason."""
    path = WORK / f"late_{cases}.csv"
    with path.open("w") as file:
        print("case,activity,time,resource,Amount,Vendor", file=file)
        for i in range(cases):
            day = f"{1 + i % 28:02} {i % 24:02}:{i % 59:02}:{i % 53:02}"
            for step, month in (("Invoice", 1 + i % 9), ("Pay", 2 + i % 9)):
                rest = f"clerk{(i + month) % 300},{i * 7919 % 2_000_000 / 100},Vendor {i % 5000}"
                print(f"PO-{i},{step},2024-{month:02}-{day},{rest}", file=file)
    return path


def million() -> Iterator[Row]:
    count = 1_000_000
    log, written, exported = late_payments(count), WORK / "findings.csv", WORK / "exported.csv"
    check = console(log, "--formula", RULE)
    listing = [*check, "--amount", "Amount", "--summary-by", "rule"]
    # An old file would first be searched for reviews.
    fresh = ["sh", "-c", f'rm -f "{written}" "{exported}"; exec "$@"', "sh"]
    writing = [*listing, "--findings", written]
    exporting = [*check, "--formula", f"_EXPORT {exported}"]
    runs = in_turns(*([*fresh, *it] for it in (check, listing, writing, exporting)))
    require(json.loads(runs[1][0].output.splitlines()[-1])["exceptions"] == count, "the findings")
    checked, listed, saved, copied = map(median, runs)
    listed, saved, copied = listed - checked, saved - listed, copied - checked
    yield Row(f"list {count:,} findings", duration(listed), "under 1 s", listed < 1)

    ratio = (count / saved) / (2 * count / copied)
    yield Row(
        "write them as CSV",
        f"{duration(saved)}; an export of the {2 * count:,} events {duration(copied)}: "
        f"{ratio:.2f} times as many rows a second",
        "at least 0.5 times",
        ratio >= 0.5,
    )
    added = max(0, peak_bytes([*fresh, *writing]) - peak_bytes(listing)) / 1e6
    size = written.stat().st_size / 1e6
    yield Row(
        f"the same, {size:.0f} MB: memory that it adds",
        f"{added:.0f} MB",
        "under 32 MB",
        added < 32,
    )
    written.unlink()

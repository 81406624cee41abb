"""Synthea's own exports, repeated to 10,000 patients."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

from measure import ROOT, SHARED, WORK, Row, console, duration, median, peak_bytes, require, run

UUID = re.compile(rb"(?<=[0-9a-f]{8}-)[0-9a-f]{4}(?=-[0-9a-f]{4}-)")
RULE = 'F x.("(x)PROP.has_code(x, 15777000)")'


def copy_of(text: bytes, number: int) -> bytes:
    return UUID.sub(b"%04x" % number, text)


def tables(copies: int) -> Path:
    folder = WORK / f"synthea-csv-{copies}"
    folder.mkdir(exist_ok=True)
    for source in (SHARED / "logs" / "synthea-csv").glob("*.csv"):
        header, rows = source.read_bytes().split(b"\n", 1)
        (folder / source.name).write_bytes(
            header + b"\n" + b"".join(copy_of(rows, n) for n in range(copies))
        )
    return folder


def bundles(copies: int) -> Path:
    """Gzipped, since 10,000 of them would take 9 GB."""
    folder = WORK / f"synthea-fhir-{copies}"
    folder.mkdir(exist_ok=True)
    parts = UUID.split(gzip.decompress((SHARED / "logs" / "synthea-fhir.json.gz").read_bytes()))
    for number in range(copies):
        if not (path := folder / f"{number}.json.gz").exists():
            path.write_bytes(gzip.compress((b"%04x" % number).join(parts), 1))
    return folder


def scaling() -> Iterator[Row]:
    sparql = ["--propositions", str(ROOT / "examples/synthea/propositions.rq")]
    for work, logs, flags in [
        ("Synthea's CSV", [tables(37), tables(371)], ["--formula", "true"]),
        ("the same, with graphs", [tables(37), tables(371)], ["--formula", RULE, *sparql]),
        ("Synthea's FHIR", [bundles(1_000), bundles(10_000)], ["--formula", "true"]),
    ]:
        commands = [console(log, *flags) for log in logs]
        runs = [[run(command) for _ in range(3)] for command in commands]
        result = runs[1][0].results()[0]
        require(result["satisfied"] + result["violated"] >= 10_000, "the count of patients")
        small, large = (median(each) for each in runs)
        less, more = (peak_bytes(command) for command in commands)
        yield Row(
            f"load 10,000 patients: {work}",
            f"{duration(large)} and {more / 1e6:.0f} MB: {large / small:.1f} and "
            f"{more / less:.1f} times those of 1,000",
            "at most 12 times",
            max(large / small, more / less) <= 12,
        )

"""Loading graphs, and checking formulas that need them, on logs from dltl-gen."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from measure import (
    CONSOLE,
    ROOT,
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
from propositions import written
from synthea import PEER, SOURCE, require_same_saved_results

QUERIES: list[str | Path] = ["--propositions", ROOT / "examples/synthea/propositions.rq", "--safe"]
PEER_FILE = ROOT / "tests/bench/synthea_propositions.py"


def generated(traces: int) -> Path:
    prefix = WORK / f"generated_{traces}"
    flags = ["--traces", str(traces // 10), "--min-steps", "6", "--max-steps", "20", "--seed", "1"]
    run([CONSOLE.with_name("dltl-gen"), "--model", SOURCE / "modules", *flags, "--out", prefix])
    return prefix.with_suffix(".mod")


def all_formulas() -> list[str]:
    lines = (SOURCE / "benchmark-formulas.txt").read_text().splitlines()
    return [line for line in lines if line and line != "_WHO"]


def checking(log: Path) -> Row:
    formulas = [formula for formula in all_formulas() if "PROP." in formula]
    require(len(formulas) == 13, f"{len(formulas)} formulas need the graph, not 13")
    os.environ["BENCH_GRAPH"] = str(log.with_suffix(".nq"))
    os.environ["BENCH_CONCEPTS"] = str(SOURCE / "concepts.csv")
    saving = written("saving.txt", *formulas, "_WRITE")
    peer = run([PEER, "--log-file", log, "--propositions", PEER_FILE, "--formula-file", saving])
    run(console(log, *QUERIES, "--formula-file", saving, "--output-dir", WORK / "ours"))
    require_same_saved_results(log)

    (ours,) = in_turns(console(log, *QUERIES, "--formula-file", written("graph.txt", *formulas)))
    theirs = sum(map(float, re.findall(r"^\d+,\d+,[\d.]+,([\d.]+)$", peer.output, re.MULTILINE)))
    mine = median(ours, Run.checking_seconds)
    return Row(
        "13 formulas on the graph, 5,000 traces: checking",
        f"{duration(mine)}; SemanticDLTL {duration(theirs)}: {theirs / mine:,.0f} times faster",
        "1,000 times",
        theirs / mine >= 1_000,
    )


def loading(log: Path) -> Iterator[Row]:
    """We are charged the whole process, with its log; pyoxigraph only its call."""
    graph = log.with_suffix(".nq")
    work = f"load that graph, {graph.stat().st_size / 1e6:.0f} MB"

    def pyoxigraph(path: Path) -> Command:
        return [PEER.with_name("python"), PEER_FILE, path]

    without = console(log, "--formula", "true")
    command = [*without, "--graph", graph]
    ours, peer = in_turns(command, pyoxigraph(graph))
    mine, theirs = median(ours), median(peer, lambda one: float(one.output))
    yield Row(
        work,
        f"{duration(mine)}; pyoxigraph {duration(theirs)}: {theirs / mine:.1f} times faster",
        "5 times",
        theirs / mine >= 5,
    )
    mine = peak_bytes(command) - peak_bytes(without)
    theirs = peak_bytes(pyoxigraph(graph)) - peak_bytes(pyoxigraph(written("empty.nq")))
    yield Row(
        f"{work}: memory that it adds",
        f"{mine / 1e6:.1f} MB; pyoxigraph {theirs / 1e6:.0f} MB: {mine / theirs:.2f} times",
        "at most 0.2 times",
        mine / theirs <= 0.2,
    )


def beside_peer() -> Iterator[Row]:
    log = generated(5_000)
    yield checking(log)
    yield from loading(log)


def large_graph() -> Iterator[Row]:
    log = generated(100_000)
    files = [log, log.with_suffix(".nq")]
    command = console(log, *QUERIES, "--formula-file", written("all.txt", *all_formulas()))
    ours, md5sum = in_turns(command, ["md5sum", *files])
    require(len(ours[0].results()) == 50, "not all 50 formulas have a result")
    size = sum(path.stat().st_size for path in files)
    ratio = median(ours) / median(md5sum)
    yield Row(
        f"50 formulas, 100,000 traces, {size / 1e6:.0f} MB with the graph: whole process",
        f"{duration(median(ours))}; `md5sum` {duration(median(md5sum))}: {ratio:.2f} times",
        "at most 3 times",
        ratio <= 3,
    )

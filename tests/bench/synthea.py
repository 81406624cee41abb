"""SemanticDLTL's own benchmark formulas, on its log repeated under new ids."""

import re
from collections.abc import Iterator
from pathlib import Path

from measure import (
    SHARED,
    WORK,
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

SOURCE = SHARED / "reference" / "synthea"
PEER = WORK / "venv" / "bin" / "dltl-mc"


def repeated_log(times: int) -> Path:
    header, *events = (SOURCE / "log_50_6_20.mod").read_text().splitlines()
    path = WORK / f"synthea_{times}.mod"
    with path.open("w") as file:
        print(header, file=file)
        for copy in range(times):
            file.writelines(line.replace(",", f"_copy{copy:04},", 1) + "\n" for line in events)
    return path


def formula_file(name: str, *more: str) -> Path:
    lines = (SOURCE / "benchmark-formulas.txt").read_text().splitlines()
    formulas = [line for line in lines if line and "PROP." not in line and line != "_WHO"]
    require(len(formulas) == 37, f"{len(formulas)} formulas need no graph, not 37")
    path = WORK / name
    path.write_text("\n".join([*formulas, *more]) + "\n")
    return path


def require_same_saved_results(log: Path) -> None:
    """The peer saves beside the log, and we in the folder `ours`."""
    for path in [log.with_suffix(suffix) for suffix in (".res", ".norm", ".forms")]:
        same = path.read_bytes() == (WORK / "ours" / path.name).read_bytes()
        require(same, f"{path.name} differs from the peer's")


def beside_peer() -> Iterator[Row]:
    log = repeated_log(100)
    formulas = formula_file("formulas.txt")
    peer = run([PEER, "--log-file", log, "--formula-file", formula_file("saving.txt", "_WRITE")])
    (ours,) = in_turns(console(log, "--formula-file", formulas))

    # Both programs save every verdict and share. The peer's saving is not held against it.
    run(console(log, "--formula-file", WORK / "saving.txt", "--output-dir", WORK / "ours"))
    require_same_saved_results(log)
    lines = re.findall(r"^\d+,\d+,[\d.]+,([\d.]+)$", peer.output, re.MULTILINE)
    peer_checking = sum(float(seconds) for seconds in lines)
    loading = re.findall(r"Loading time: ([\d.]+)", peer.output)
    peer_whole = peer_checking + float(loading[0])

    for what, theirs, mine, target in [
        ("checking", peer_checking, median(ours, Run.checking_seconds), 5_000),
        ("whole process", peer_whole, median(ours), 1_000),
    ]:
        yield Row(
            f"37 formulas, 39,000 events: {what}",
            f"{duration(mine)}; SemanticDLTL {duration(theirs)}: {theirs / mine:,.0f} times faster",
            f"{target:,} times",
            theirs / mine >= target,
        )


def large_log() -> Iterator[Row]:
    log = repeated_log(2_000)
    size = log.stat().st_size
    formulas = formula_file("formulas.txt")
    command = console(log, "--formula-file", formulas)
    ours, md5sum = in_turns(command, ["md5sum", log])

    once = run(console(repeated_log(1), "--formula-file", formulas, "--engine", "naive"))
    expected = [2_000 * result["satisfied"] for result in once.results()]
    require([result["satisfied"] for result in ours[0].results()] == expected, "large log")

    work = f"37 formulas, 780,000 events, {size / 1e6:.0f} MB"
    ratio = median(ours) / median(md5sum)
    yield Row(
        f"{work}: whole process",
        f"{duration(median(ours))}; `md5sum` {duration(median(md5sum))}: {ratio:.2f} times",
        "at most as long",
        ratio <= 1,
    )
    peak = peak_bytes(command)
    yield Row(
        f"{work}: peak memory",
        f"{peak / 1e6:.0f} MB: {peak / size:.2f} times the file",
        "under 1.5 times",
        peak < 1.5 * size,
    )

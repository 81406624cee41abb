"""Runs programs and times them."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("DLTL_SHARED_DIR", ROOT.parent / "shared"))
WORK = ROOT / "build" / "bench"
CONSOLE = ROOT / "build" / "bin" / "dltl-mc"
REPEATS = 7

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Row:
    """One line of the table."""

    work: str
    measured: str
    target: str
    is_met: bool


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str

    def results(self) -> list[dict[str, float]]:
        """Of dltl-mc with --format json."""
        return [json.loads(line) for line in self.output.splitlines()]

    def failed_count(self) -> int:
        """Of the cases, under the one rule that was checked."""
        return int(json.loads(self.output)["outcomes"]["failed"])

    def checking_seconds(self) -> float:
        return sum(result["seconds"] for result in self.results())


def run(command: Command) -> Run:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise SystemExit(f"{command} exited with {done.returncode}:\n{done.stderr}")
    return Run(seconds, done.stdout)


def console(log: Path, *arguments: str | Path) -> Command:
    return [CONSOLE, "--log-file", log, "--format", "json", "--strict", *arguments]


def in_turns(*commands: Command) -> list[list[Run]]:
    """Several runs of each command, taking turns so that a noisy minute hits them all."""
    rounds = [[run(command) for command in commands] for _ in range(REPEATS)]
    return [list(runs) for runs in zip(*rounds, strict=True)]


def median(runs: list[Run], figure: Callable[[Run], float] = lambda one: one.seconds) -> float:
    return statistics.median(figure(one) for one in runs)


def peak_bytes(command: Command) -> int:
    """Through GNU time, since a child of this script would inherit the script's own peak."""
    report = WORK / "peak.txt"
    run(["/usr/bin/time", "--format=%M", f"--output={report}", *command])
    return int(report.read_text()) * 1024


def require(condition: bool, message: str) -> None:
    if not condition:
        raise SystemExit(f"Wrong result: {message}")


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"

"""Random formulas against SemanticDLTL and the naive engine, in batches.

Starting a program for each formula, as dltl-cross does, would take hours. So each checker gets a
file of formulas, and their saved verdicts and shares of true events must be the same. A formula
on which they differ is printed, ready for dltl-cross.

Usage: soak.py naive|semanticdltl COUNT [SEED]
"""

import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("DLTL_MC", ROOT / "build" / "bin" / "dltl-mc")).parent
SHARED = Path(os.environ.get("DLTL_SHARED_DIR", ROOT.parent / "shared"))
PEER = ROOT / "build" / "bench" / "venv" / "bin" / "dltl-mc"
BATCH = 500

Command = Sequence[str | Path]
Results = list[tuple[str, ...]]


def random_log(path: Path, seed: int, longest: int) -> Path:
    """With every type of column, few values, and traces that are interleaved."""
    dice = random.Random(seed)
    rows = [f"t{trace}," for trace in range(12) for _ in range(dice.randint(1, longest))]
    dice.shuffle(rows)
    with path.open("w") as file:
        print("aE,aR,nT,nV,sK,bB,@S,$D", file=file)
        for time, row in enumerate(rows):
            cells = [
                dice.choice("aabbc"),
                dice.choice(["p", "q", "q", "q"]),
                str(time // 3),
                dice.choice(["0", "1", "2", "-1", "0.1", "0.3", "1e3"]),
                dice.choice(["Ann", "Bob", "Anna", "An"]),
                dice.choice(["true", "False"]),
                dice.choice(["u", "u;v", "v;u", "w;v"]),
                dice.choice(["k=1", "k=2;j=1", "j=1;k=2", "k=true", "k=u", "j=1.5"]),
            ]
            print(row + "&".join(cells), file=file)
    return path


def results_of(checker: Command, log: Path, formulas: list[str]) -> Results:
    """For each formula, every trace's verdict and share."""
    script = log.parent / "formulas.txt"
    script.write_text("\n".join([*formulas, "_WRITE\n"]))
    stem = log.name.split(".")[0]
    saved = [log.parent / (stem + suffix) for suffix in (".res", ".norm")]
    for path in saved:
        path.unlink(missing_ok=True)
    flags: Command = ["--log-file", log, "--formula-file", script, "--no-interactive"]
    done = subprocess.run([*checker, *flags], capture_output=True, check=False)
    rows = [row for path in saved if path.exists() for row in csv.reader(path.open())]
    columns = list(zip(*rows, strict=True))[1:]
    if len(columns) == len(formulas) and done.returncode == 0:
        return columns
    if len(formulas) == 1:
        return [()]
    half = len(formulas) // 2
    return results_of(checker, log, formulas[:half]) + results_of(checker, log, formulas[half:])


def compare(other: Command, log: Path, count: int, flags: Command) -> int:
    """Returns how many formulas differ, or have no result."""
    command: Command = [BIN / "dltl-gen", "--formulas", str(count), "--log-file", log, *flags]
    formulas = subprocess.check_output(command, text=True).splitlines()
    wrong = mixed = 0
    for start in range(0, count, BATCH):
        batch = formulas[start : start + BATCH]
        ours = results_of([BIN / "dltl-mc"], log, batch)
        for formula, one, second in zip(batch, ours, results_of(other, log, batch), strict=True):
            mixed += len(set(one[len(one) // 2 :]) - {"0.0", "1.0"}) > 0
            if one != second or not one:
                wrong += 1
                print(f"; on {log.name}{'' if one and second else ', no result'}\n{formula}")
    print(
        f"; {log.name}: {len(formulas)} formulas, {mixed} not constant, {wrong} wrong", flush=True
    )
    return wrong


def main(against: str, count: str, seed: str = "1") -> int:
    is_peer = against == "semanticdltl"
    other: Command = [PEER] if is_peer else [BIN / "dltl-mc", "--engine", against]
    # Each with its hundredths of the formulas.
    shared = {"reference/sample/sample2.mod": 15, "reference/synthea/log_50_6_20.mod": 15}
    if not is_peer:
        shared |= {"logs/road-traffic-100.xes": 10, "logs/running-example.csv": 7}
        shared |= {"logs/sepsis.xes.gz": 1, "logs/helpdesk.xes.gz": 1, "logs/receipt.csv.gz": 1}
    if not SHARED.is_dir() and "DLTL_REQUIRE_SHARED" not in os.environ:
        print("; the shared data is not beside this checkout, so all logs are random")
        shared = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        logs = {Path(shutil.copy(SHARED / path, folder)): part for path, part in shared.items()}
        while (left := 100 - sum(logs.values())) > 0:
            longest = 20 if len(logs) % 2 else 6
            path = folder / f"random{len(logs)}.mod"
            logs[random_log(path, 100 * int(seed) + len(logs), longest)] = min(left, 10)
        wrong = 0
        for number, (log, part) in enumerate(logs.items()):
            flags = ["--seed", str(100 * int(seed) + number), *["--classic"] * is_peer]
            wrong += compare(other, log, max(1, int(count) * part // 100), flags)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else __doc__)

"""Both engines on random sentences and formulas, on logs with missing values, ties and zones.

Usage: soak.py COUNT [FIRST_SEED]. Each seed is one log, with 500 rules of either kind.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from console import in_order, run, write_rules
from random_logs import KINDS, random_log
from random_sentences import Writer

EACH = 500
SHORT_KINDS = [kind for kind in KINDS if "long" not in kind]  # The naive engine is cubic.
KEYS = ["outcomes", "activations", "violating_activations"]


def compare(seed, folder, counts):
    dice = random.Random(seed)
    log = random_log(dice, SHORT_KINDS[seed % len(SHORT_KINDS)])
    path, writer = log.save(folder), Writer(dice, log)
    generator = Path(os.environ["DLTL_MC"]).with_name("dltl-gen")
    flags = ["--formulas", str(EACH), "--log-file", path, "--seed", str(seed)]
    made = subprocess.run([generator, *flags], capture_output=True, text=True, check=True)
    formulas = made.stdout.splitlines()
    rules = [writer.sentence().text for _ in range(EACH)] + formulas
    file = write_rules(folder / "soak.rules", log.settings(), rules)
    fast, naive = (
        in_order(run(path, "--rules", file, "--engine", engine)[0], rules)
        for engine in ["fast", "naive"]
    )
    for number, (rule, one, other) in enumerate(zip(rules, fast, naive, strict=True)):
        if not one and not other:
            counts["refused by both"] += 1
            continue
        counts["sentences" if number < EACH else "formulas"] += 1
        if not one or not other or any(one.get(key) != other.get(key) for key in KEYS):
            counts["wrong"] += 1
            print(f"seed {seed}: {rule}", flush=True)
        elif sum(count > 0 for count in one["outcomes"].values()) > 1:
            counts["with several outcomes"] += 1


def main(count, seed="0"):
    counts, seed = Counter(wrong=0), int(seed)
    while counts["sentences"] + counts["formulas"] < int(count):
        with tempfile.TemporaryDirectory() as folder:
            compare(seed, Path(folder), counts)
        seed += 1
    print(dict(counts))
    return 1 if counts["wrong"] or not counts["with several outcomes"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)

"""The shared rules on public logs, against outcomes that were counted apart from this program."""

import csv
import os
import re
import sys
import tempfile
import unittest
from itertools import groupby
from pathlib import Path

from console import OUTCOMES, run

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("DLTL_SHARED_DIR", ROOT.parent / "shared"))
SKIPPED = 77  # The test's SKIP_RETURN_CODE.
SETTING = re.compile("time zone|working hours|holidays|a case is closed")


class SharedSentences(unittest.TestCase):
    def check(self, rules, log, rows):
        results, messages = run(log, "--rules", rules)
        self.assertEqual(len(results), len(rows), messages)
        lines = list(filter(SETTING.match, rules.read_text().splitlines()))
        with tempfile.TemporaryDirectory() as folder:
            typed = Path(folder, "formulas.rules")
            typed.write_text("\n".join(lines + [it["formula"] for it in results]) + "\n")
            as_formulas, messages = run(log, "--rules", typed)
        self.assertEqual(len(as_formulas), len(rows), messages)

        for row, *both in zip(rows, results, as_formulas, strict=True):
            sentence = both[0]["sentence"]
            for result in both:
                with self.subTest(sentence, is_formula=result is both[1]):
                    self.assertEqual(result["outcomes"], {it: int(row[it]) for it in OUTCOMES})
                    if not re.search("(every|no) case ", sentence):
                        failed = int(row["failed_triggers"])
                        self.assertEqual(result["violating_activations"], failed)

    def test_outcomes(self):
        with (SHARED / "sentences" / "expected.tsv").open() as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.assertGreaterEqual(len(rows), 31)
        for (rules, log), group in groupby(rows, lambda row: (row["rules"], row["log"])):
            with self.subTest(rules):
                self.check(SHARED / "sentences" / rules, SHARED / "logs" / log, list(group))


if __name__ == "__main__":
    if not SHARED.is_dir() and "DLTL_REQUIRE_SHARED" not in os.environ:
        print("Skipped: the shared data is not beside this checkout.")
        sys.exit(SKIPPED)
    unittest.main()

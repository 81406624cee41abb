"""Runs the console for the tests of suggestions and causes."""

import json
import os
import subprocess
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path


class ConsoleCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.log = self.folder / "log.csv"

    def run_console(self, *flags, code=0):
        done = subprocess.run(
            [os.environ["DLTL_MC"], "--log-file", self.log, "--strict", *flags],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def objects(self, *flags):
        lines = self.run_console("--format", "json", *flags).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def check(self, rules, *flags):
        return self.objects(*(part for rule in rules for part in ("--formula", rule)), *flags)

    def failed_cases(self, rules):
        path = self.folder / "findings.jsonl"
        path.unlink(missing_ok=True)
        self.check(rules, "--findings", path)
        cases = defaultdict(set)
        for finding in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            if finding["outcome"] == "failed":
                cases[finding["rule"]].add(finding["case"])
        return list(cases.values())

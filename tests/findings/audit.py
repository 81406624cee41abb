"""Runs the console in a folder of its own, and reads what it writes."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PAID = 'every "Bill" is followed by "Pay" within 10 days'
SMALL = 'every "Bill" has Amount <= 500'
LOG = """case,activity,time,resource,Amount,Vendor,Secret
late,Bill,2024-03-01 09:00,Ann,100.10,Acme,s1
late,Pay,2024-03-20 10:00,Bob,100.10,Acme,s2
never,Bill,2024-03-02 09:00,Ann,900.20,Acme,s3
early,Pay,2024-03-03 09:00,Bob,20,Zeta,s4
early,Bill,2024-03-04 09:00,Cy,30,Zeta,s5
fine,Bill,2024-04-01 09:00,Cy,40,Zeta,s6
fine,Pay,2024-04-02 09:00,Bob,40,Zeta,s7
open,Bill,2024-04-10 09:00,Ann,50,Acme,s8
"""


class AuditTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("log.csv", LOG)
        self.rules(Paid=PAID, Small=SMALL)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def rules(self, **sentences):
        """Saves the workspace. A rule keeps its id by its place."""
        rules = [
            {"id": f"r{i}", "name": name, "sentence": text}
            for i, (name, text) in enumerate(sentences.items())
        ]
        self.write(
            "w.dltlw", json.dumps({"version": 2, "log": {"path": "log.csv"}, "rules": rules})
        )

    def console(self, *flags, code=0, **options):
        done = subprocess.run(
            [os.environ["DLTL_MC"], "--no-interactive", *flags],
            cwd=self.folder,
            env=os.environ | {"XDG_DATA_HOME": str(self.folder), "USER": "auditor"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
            **options,
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def check(self, *flags, **options):
        return self.console("--workspace", "w.dltlw", *flags, **options)

    def rows(self, name):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def save_rows(self, name, rows, **dialect):
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), **dialect)
            writer.writeheader()
            writer.writerows(rows)

    def findings(self, *flags):
        """Of the workspace, by rule and case."""
        (self.folder / "f.csv").unlink(missing_ok=True)
        self.said = self.check("--findings", "f.csv", *flags).stderr
        return {(row["rule"], row["case"]): row for row in self.rows("f.csv")}

    def findings_of(self, rule, *flags, log="log.csv"):
        self.console(
            "--log-file", log, "--formula", rule, "--findings", "f.csv", "--strict", *flags
        )
        return self.rows("f.csv")

    def listed(self, *flags):
        """The rows of the lists that the flags ask for."""
        lines = self.check("--format", "json", *flags).stdout.splitlines()
        return [row for row in map(json.loads, lines) if "list" in row]


def picked(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]

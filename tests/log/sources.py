"""What the tests of sources share."""

import json
import os
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

import dltl

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("DLTL_SHARED_DIR", ROOT.parent / "shared"))
needs_shared = unittest.skipUnless(
    SHARED.is_dir() or "DLTL_REQUIRE_SHARED" in os.environ, "the shared data is not there"
)


def console(*flags, **settings):
    return subprocess.run(
        [os.environ["DLTL_MC"], *flags],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        **settings,
    )


def results(log, rules, *flags):
    """The console's JSON for each rule."""
    done = console(
        "--log-file",
        log,
        "--format",
        "json",
        "--strict",
        *flags,
        *(f"--formula={rule}" for rule in rules),
    )
    if done.returncode:
        raise AssertionError(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def outcomes(log, rule, *flags):
    """The counts of cases that are not 0."""
    return {
        name: count for name, count in results(log, [rule], *flags)[0]["outcomes"].items() if count
    }


def column(log, name):
    return values(log, log.column_index[name])


def values(log, column):
    """Of all events, trace after trace."""
    return [event[column] for trace in log.traces.values() for event in trace]


def traces(log):
    return {case: [min(event[1]) for event in trace] for case, trace in log.traces.items()}


class SourceTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings(action="ignore"))

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, content, name="log.xlsx", **options):
        return dltl.Log.load(self.write(name, content), **options)

    def refused(self, message):
        return self.assertRaisesRegex(dltl.Error, message)

    def assert_reports(self, log, text):
        self.assertIn(text, "\n".join(log.import_report))

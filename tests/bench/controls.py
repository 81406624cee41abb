"""Ten formulas on a purchase ledger beside SQL, by the script that comes with the shared data."""

import json
import sys
from collections.abc import Iterator

from measure import ROOT, SHARED, Row, run

COMPARE = """
import json, os, sys
sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
os.chdir(sys.argv[2])
import ledger
print(json.dumps(ledger.compare(300_000)))
"""


def beside_sql() -> Iterator[Row]:
    speeds = json.loads(run([sys.executable, "-c", COMPARE, SHARED, ROOT]).output)
    for name, least in [("whole run", 4), ("slowest control", 5)]:
        yield Row(
            f"ten formulas on a ledger of 2 million events: {name}",
            f"{speeds[name]:.1f} times as fast as DuckDB",
            f"{least} times",
            speeds[name] >= least,
        )

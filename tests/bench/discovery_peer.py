"""Times a peer's Declare discovery. Usage: discovery_peer.py pm4py|declare4py LOG

It prints a line of JSON. Reading the log is not timed.
"""

import json
import sys
import time

import pm4py
from Declare4Py.D4PyEventLog import D4PyEventLog
from Declare4Py.ProcessMiningTasks.Discovery.DeclareMiner import DeclareMiner


def main(peer: str, path: str) -> None:
    events = pm4py.read_xes(path, variant="iterparse", return_legacy_log_object=peer != "pm4py")
    start = time.perf_counter()
    if peer == "pm4py":
        count = sum(len(found) for found in pm4py.discover_declare(events).values())
    else:
        log = D4PyEventLog(case_name="case:concept:name", log=events)
        miner = DeclareMiner(log, False, 0.9, itemsets_support=0.3, max_declare_cardinality=1)
        count = len(miner.run().constraints)
    print(json.dumps({"seconds": time.perf_counter() - start, "constraints": count}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])

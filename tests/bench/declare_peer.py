"""Checks Declare models in Declare4Py. Usage: declare_peer.py LOG MODEL...

It prints a line of JSON for each model. Reading the log and the model is not timed.
"""

import json
import sys
import time

import pm4py
from Declare4Py.D4PyEventLog import D4PyEventLog
from Declare4Py.ProcessMiningTasks.ConformanceChecking.MPDeclareAnalyzer import MPDeclareAnalyzer
from Declare4Py.ProcessModels.DeclareModel import DeclareModel


def main(log_path: str, model_paths: list[str]) -> None:
    events = pm4py.read_xes(log_path, variant="iterparse", return_legacy_log_object=True)
    log = D4PyEventLog(case_name="case:concept:name", log=events)
    for path in model_paths:
        model = DeclareModel().parse_from_file(path)
        found = {}
        for key, counts_vacuous in [("passing", True), ("triggered", False)]:
            start = time.perf_counter()
            results = MPDeclareAnalyzer(log, model, consider_vacuity=counts_vacuous).run()
            found["seconds"] = time.perf_counter() - start
            found[key] = results.get_metric(metric="state").sum().tolist()
        print(json.dumps(found))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])

"""Prints the table of docs/performance.md. It exits with 1 if a target is missed."""

import sys
from collections.abc import Callable, Iterator

import controls
import declare
import discovery
import findings
import frames
import graphs
import loading
import long_traces
import models
import patients
import propositions
import sentences
import synthea
import tables
import window
from measure import SHARED, WORK, Row

# Each part, and whether it reads the shared data.
PARTS: dict[str, tuple[Callable[[], Iterator[Row]], bool]] = {
    "peer": (synthea.beside_peer, True),
    "large": (synthea.large_log, True),
    "python": (propositions.beside_peer, False),
    "graph": (graphs.beside_peer, True),
    "large-graph": (graphs.large_graph, True),
    "rare": (long_traces.rare_atoms, False),
    "scaling": (long_traces.scaling, False),
    "matches": (long_traces.matches, False),
    "xes": (loading.xes, True),
    "csv": (loading.csv, True),
    "patients": (patients.scaling, True),
    "ledger": (tables.ledger, False),
    "controls": (controls.beside_sql, True),
    "sentences": (sentences.beside_sql, True),
    "long-sentences": (sentences.on_one_case, False),
    "frames": (frames.beside_peers, True),
    "wide": (tables.wide, False),
    "findings": (findings.million, False),
    "declare": (declare.sepsis_models, True),
    "pairs": (declare.all_pairs, True),
    "suggest": (discovery.beside_peers, True),
    "many-activities": (discovery.scaling, False),
    "search": (models.search, False),
    "map": (window.process_map, True),
    "pages": (window.pages, True),
    "why": (window.explanations, False),
    "window": (window.responsiveness, True),
}


def main(names: list[str]) -> int:
    if not set(names) <= set(PARTS):
        raise SystemExit(f"Usage: tests/bench/run [{' | '.join(PARTS)}]...")
    WORK.mkdir(parents=True, exist_ok=True)
    print("| Work | Measured | Target |\n|---|---|---|", flush=True)
    all_met = True
    for name in names or PARTS:
        part, needs_shared = PARTS[name]
        if needs_shared and not SHARED.is_dir():
            print(f"| {name} | skipped: there is no {SHARED} | |")
            continue
        for row in part():
            all_met = all_met and row.is_met
            missed = "" if row.is_met else " (**missed**)"
            print(f"| {row.work} | {row.measured} | {row.target}{missed} |", flush=True)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""What a user of SemanticDLTL writes to ask about the graph: one pyoxigraph query for each call.

Run as a program, it prints the seconds that loading takes.
"""

import csv
import functools
import os
import sys
import time
from pathlib import Path

from pyoxigraph import RdfFormat, Store

_store = Store()


def has_code(event: str, code: int | str) -> bool:
    pattern = f"?state <http://example.org/ontology/clinicalCode> <http://snomed.info/id/{code}>"
    return bool(_store.query(f"ASK {{ GRAPH {event} {{ {pattern} }} }}"))


if __name__ == "__main__":
    _start = time.perf_counter()
    _store.load(path=sys.argv[1], format=RdfFormat.N_QUADS)
    print(time.perf_counter() - _start)
else:
    _store.load(path=os.environ["BENCH_GRAPH"], format=RdfFormat.N_QUADS)
    for _row in csv.DictReader(Path(os.environ["BENCH_CONCEPTS"]).read_text().splitlines()):
        globals()[_row["proposition"]] = functools.partial(has_code, code=_row["snomed"])

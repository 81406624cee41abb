"""Declare models beside Declare4Py, and the ranking of all pairs of activities."""

import json
import re
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from loading import BPIC
from measure import SHARED, WORK, Row, console, duration, in_turns, median, require, run

SEPSIS = SHARED / "logs" / "sepsis.xes.gz"
MODELS = [SHARED / "logs" / f"sepsis-{name}.decl" for name in ("small", "data-model", "model4")]
PEER_RUNS = 3


def copy_for_peer(model: Path, *, mends_truths: bool) -> Path:
    """It needs the bars, and reads `is true` as a comparison with text (docs/rules.md)."""
    text = re.sub(r"\]\s*$", "] | | |", model.read_text(), flags=re.MULTILINE)
    if mends_truths:
        text = re.sub(r"\bis (true|false)\b", lambda found: f"= {found[1].title()}", text)
    path = WORK / f"{'mended' if mends_truths else 'barred'}-{model.name}"
    path.write_text(text)
    return path


def peer(*, mends_truths: bool) -> list[dict[str, Any]]:
    models = [copy_for_peer(model, mends_truths=mends_truths) for model in MODELS]
    done = run([sys.executable, Path(__file__).with_name("declare_peer.py"), SEPSIS, *models])
    return [json.loads(line) for line in done.output.splitlines() if line.startswith("{")]


def sepsis_models() -> Iterator[Row]:
    ours = in_turns(*(console(SEPSIS, "--rules", model) for model in MODELS))
    for runs, theirs in zip(ours, peer(mends_truths=True), strict=True):
        results = runs[0].results()
        require([one["satisfied"] for one in results] == theirs["passing"], "the passing traces")
        triggered = [one["satisfied"] - one["vacuous"] for one in results]
        require(triggered == theirs["triggered"], "the vacuous traces")

    peer_runs = [peer(mends_truths=False) for _ in range(PEER_RUNS)]
    their_seconds = [
        statistics.median(one["seconds"] for one in runs) for runs in zip(*peer_runs, strict=True)
    ]
    our_seconds = [median(runs, lambda one: one.checking_seconds()) for runs in ours]
    each = ", ".join(f"{a / b:,.0f}" for a, b in zip(their_seconds, our_seconds, strict=True))
    ratio = sum(their_seconds) / sum(our_seconds)
    yield Row(
        "the three Sepsis models, 86 constraints: checking",
        f"{duration(sum(our_seconds))}; Declare4Py {duration(sum(their_seconds))}: "
        f"{ratio:,.0f} times faster (by model: {each})",
        "1,000 times",
        ratio >= 1000,
    )


def all_pairs() -> Iterator[Row]:
    ours, unpacking = in_turns(
        console(BPIC, "--formula", "_RULE Response[any, any]"), ["gzip", "-t", BPIC]
    )
    require(len(json.loads(ours[0].output)["candidates"]) == 576, "the count of pairs")
    seconds = median(ours, lambda one: one.checking_seconds())
    ratio = seconds / median(unpacking)
    yield Row(
        "Response over all 576 pairs of BPIC 2012: checking and ranking",
        f"{duration(seconds)}; `gzip -t` {duration(median(unpacking))}: {ratio:.2f} times",
        "under 1",
        ratio < 1,
    )

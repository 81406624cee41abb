"""Suggested rules beside the peers' Declare discovery, and how they and sweeps of atoms scale."""

import json
import random
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from loading import BPIC
from measure import WORK, Row, console, duration, in_turns, median, require, run

CASE_LENGTH = 10


def after_loading(log: Path, *arguments: str) -> float:
    """The median of the differences from a run that only loads."""
    working, loading = in_turns(console(log, *arguments), console(log, "--formula", "true"))
    require(bool(working[0].output), f"the output of {arguments}")
    return median(working) - median(loading)


def beside_peers() -> Iterator[Row]:
    ours = after_loading(BPIC, "--suggest")
    work = "suggest rules of all kinds on BPIC 2012, after loading"
    yield Row(work, duration(ours), "under 1 s", ours < 1)
    for name in ("PM4Py", "Declare4Py"):
        script = Path(__file__).with_name("discovery_peer.py")
        theirs = json.loads(
            run([sys.executable, script, name.lower(), BPIC]).output.splitlines()[-1]
        )
        require(theirs["constraints"] > 0, f"the constraints of {name}")
        ratio = theirs["seconds"] / ours
        measured = f"{duration(theirs['seconds'])}: {ratio:,.0f} times as long"
        yield Row(
            f"the same, beside Declare discovery in {name}", measured, "100 times", ratio >= 100
        )


def chain_log(events: int, activities: int) -> Path:
    """Each case walks along the activities from a random one, and now and then jumps."""
    path = WORK / f"chain-{events}-{activities}.csv"
    rng = random.Random(1)
    with path.open("w") as file:
        file.write("case,activity,time,resource\n")
        for case in range(events // CASE_LENGTH):
            time = datetime(2024, 1, 1) + timedelta(seconds=rng.randrange(30_000_000))
            step = rng.randrange(activities)
            for _ in range(CASE_LENGTH):
                time += timedelta(seconds=rng.randrange(1, 90_000))
                step = (step + 1) % activities if rng.random() < 0.97 else rng.randrange(activities)
                file.write(f"{case},a{step},{time},p{rng.randrange(30)}\n")
    return path


def scaling() -> Iterator[Row]:
    small, long, wide = (
        chain_log(200_000, 200),
        chain_log(2_000_000, 200),
        chain_log(2_000_000, 2000),
    )
    grown = "ten times the events and activities (2,000,000 and 2,000)"
    for work, large, arguments in [
        ("suggest rules, ten times the events (2,000,000)", long, ["--suggest"]),
        (f"suggest rules, {grown}", wide, ["--suggest"]),
        (f"`Response[a, any]`, {grown}", wide, ["--formula", "_RULE Response[a1, any]"]),
        (
            f"a macro over all atoms, {grown}",
            wide,
            ["--formula", "_RE ?x .*", "--formula", "G (a1 -> F ?x)"],
        ),
    ]:
        before, after = (
            median(runs)
            for runs in in_turns(console(small, *arguments), console(large, *arguments))
        )
        measured = f"{duration(after)} against {duration(before)}: {after / before:.1f} times"
        yield Row(f"{work}: whole process", measured, "at most 15 times", after <= 15 * before)

"""The search of Petri nets."""

from collections.abc import Iterator
from pathlib import Path

from measure import CONSOLE, WORK, Command, Row, duration, in_turns, median, require

# An activity, the places that it takes from, and those that it gives to.
Transition = tuple[str, list[str], list[str]]

BRANCHES = 7
STEPS = 6


def write_net(name: str, transitions: list[Transition]) -> Path:
    """It starts in `i`, and ends in `o`."""
    places = sorted({place for _, ins, outs in transitions for place in ins + outs} - {"i"})
    parts = ["<place id='i'><initialMarking><text>1</text></initialMarking></place>"]
    parts += [f"<place id='{place}'/>" for place in places]
    for activity, ins, outs in transitions:
        parts.append(f"<transition id='{activity}'><name><text>{activity}</text></name>")
        parts.append("</transition>")
        parts += [f"<arc source='{place}' target='{activity}'/>" for place in ins]
        parts += [f"<arc source='{activity}' target='{place}'/>" for place in outs]
    parts.append("<finalmarkings><marking><place idref='o'/></marking></finalmarkings>")
    path = WORK / name
    path.write_text(f"<pnml><net>{''.join(parts)}</net></pnml>")
    return path


def parallel_branches() -> list[Transition]:
    branches = range(BRANCHES)
    return [
        ("split", ["i"], [f"p{b}_0" for b in branches]),
        ("join", [f"p{b}_{STEPS}" for b in branches], ["o"]),
        *((f"t{b}_{s}", [f"p{b}_{s}"], [f"p{b}_{s + 1}"]) for b in branches for s in range(STEPS)),
    ]


def check(net: Path, formula: str) -> Command:
    return [CONSOLE, "--model", net, "--format", "json", "--strict", "--formula", formula]


def search() -> Iterator[Row]:
    bounded = write_net("parallel.pnml", parallel_branches())
    unbounded = write_net(
        "unbounded.pnml",
        [
            ("order", ["i"], ["i", "open"]),
            ("ship", ["open"], ["shipped"]),
            ("bill", ["shipped"], []),
            ("close", ["i"], ["o"]),
        ],
    )
    whole, short = in_turns(
        check(bounded, "G (t0_1 -> F t0_5) & G (join -> O t3_2)"),
        check(unbounded, "G (ship -> H !close)"),
    )
    result = whole[0].results()[0]
    require(bool(result["holds"]), "the rule on the parallel net does not hold")
    require(result["state_count"] == (STEPS + 1) ** BRANCHES + 2, "not every marking was visited")
    rate = result["state_count"] / median(whole, lambda run: run.checking_seconds())
    yield Row(
        f"search a net of {BRANCHES} parallel branches, {result['state_count']:,} states",
        f"{round(rate, -3):,.0f} states a second",
        "500,000",
        rate >= 500_000,
    )
    result = short[0].results()[0]
    require(result["holds"] is not None and not result["holds"], "no counterexample was found")
    seconds = median(short, lambda run: run.checking_seconds())
    yield Row(
        "a counterexample in an unbounded net",
        f"{result['state_count']} states, {duration(seconds)}",
        "the rest is not explored",
        result["state_count"] < 100,
    )

"""Two-variable formulas on very long traces."""

import random
from collections.abc import Iterator
from pathlib import Path

from measure import WORK, Row, Run, console, duration, in_turns, median, require, run

# Under F and O, no event but a few has a partner for these. Under G and H they are negated, so
# that no event finds a counterexample, which is as hard.
RELATIONS = {
    "`==`": ("x[Key] == y[Key]", "x[Key] != y[Key]"),
    "`!=`": ("x[Same] != y[Same]", "x[Same] == y[Same]"),
    "`<`": ("x[{falling}] < y[{falling}]", "x[{falling}] >= y[{falling}]"),
    "time window": ("2 <= {gap} <= 8", "{gap} < 2 or {gap} > 8"),
    "key and window": (
        "x[Group] == y[Group] and {gap} <= 60",
        "x[Group] != y[Group] or {gap} > 60",
    ),
}


def rare_atoms() -> Iterator[Row]:
    generator = random.Random(1)
    log = WORK / "rare_atoms.mod"
    satisfied = 0
    with log.open("w") as file:
        print("aE,nT", file=file)
        for trace in range(15):
            atoms = generator.choices("abcde", [1, 1, 300, 300, 400], k=333_334)
            if trace % 3 == 0:
                for index in [i for i, atom in enumerate(atoms[:-1]) if atom == "a"]:
                    atoms[index + 1] = "b"
            file.writelines(f"t{trace},{atom}&{time}\n" for time, atom in enumerate(atoms))
            satisfied += all("b" in atoms[i : i + 121] for i, a in enumerate(atoms) if a == "a")

    formula = 'G x.(a -> F y.(b & "(x,y)y[T]-x[T]<=120"))'
    ours, md5sum = in_turns(console(log, "--formula", formula), ["md5sum", log])
    require(ours[0].results()[0]["satisfied"] == satisfied, "rare atoms")
    checking = median(ours, Run.checking_seconds)
    ratio = checking / median(md5sum)
    yield Row(
        f"15 traces, 5 million events, {log.stat().st_size / 1e6:.0f} MB: checking a time limit",
        f"{duration(checking)}; `md5sum` {duration(median(md5sum))}: {ratio:.3f} times",
        "under 0.1 times",
        ratio < 0.1,
    )


def one_trace(length: int) -> Path:
    """Keys and groups are random, so that no look-up profits from the order of the events."""
    generator = random.Random(length)
    path = WORK / f"one_trace_{length}.mod"
    with path.open("w") as file:
        print("aE,sKey,nSame,nDown,nT,sGroup", file=file)
        for i in range(length):
            key = generator.randrange(20 * length)
            time = 10 * i + (5 if i % 100 == 0 else 0)
            print(f"t,a&k{key}&1&{-i}&{time}&g{generator.randrange(1_000)}", file=file)
    return path


def search_formula(operator: str, relations: tuple[str, str]) -> str:
    is_future = operator in "FG"
    relation = relations[operator in "GH"].format(
        falling="Down" if is_future else "T", gap="y[T] - x[T]" if is_future else "x[T] - y[T]"
    )
    step = {"F": "X", "O": "Y", "G": "WX", "H": "WY"}[operator]
    return f'G x.(a -> {step} {operator} y.("(x,y){relation}"))'


def scaling() -> Iterator[Row]:
    logs = [one_trace(length) for length in (100_000, 1_000_000)]
    tiny = one_trace(2_000)
    for name, relations in RELATIONS.items():
        figures = []
        for operator in "FGOH":
            formula = search_formula(operator, relations)
            shares = []
            for engine in ("fast", "naive"):
                arguments = ["--formula", formula[2:], "--formula", "_WRITE", "--engine", engine]
                run(console(tiny, *arguments))
                shares.append(float(tiny.with_suffix(".norm").read_text().split(",")[1]))
            without_partner = shares[0] if operator in "GH" else 1 - shares[0]
            require(shares[0] == shares[1] and without_partner > 0.9, f"{formula}: {shares}")

            small, large = in_turns(*(console(log, "--formula", formula) for log in logs))
            seconds = median(large, Run.checking_seconds)
            figures.append((operator, seconds / median(small, Run.checking_seconds), seconds))
        ratios = ", ".join(f"{operator} {ratio:.1f}" for operator, ratio, _ in figures)
        yield Row(
            f"one trace, 1,000,000 events against 100,000: {name}",
            f"{ratios} times; at most {duration(max(figure[2] for figure in figures))}",
            "at most 15 times",
            all(ratio <= 15 for _, ratio, _ in figures),
        )


def matches() -> Iterator[Row]:
    """On one case whose amounts are random, so that their order helps no search."""
    amounts = "x[Amount], y[Amount], z[Amount]"
    rules = {
        "the three-way match": "G z.(Pay -> O y.(Invoice & O x.(Order & "
        f'"(x,y,z)max({amounts}) <= 1.01 * min({amounts})")))',
        "amounts within a cent": "G x.(Pay -> O y.(Invoice & "
        '"(x,y)abs(x[Amount] - y[Amount]) <= 0.01"))',
    }
    generator = random.Random(1)
    logs = []
    for length in (50_000, 500_000):
        logs.append(WORK / f"one_order_{length}.csv")
        with logs[-1].open("w") as file:
            print("case,activity,Amount", file=file)
            for step in generator.choices(["Order", "Invoice", "Pay"], k=length):
                print(f"c,{step},{generator.randrange(2_000_000) / 100:.2f}", file=file)
    for name, rule in rules.items():
        runs = in_turns(*(console(log, "--formula", rule) for log in logs))
        small, large = (median(each, Run.checking_seconds) for each in runs)
        yield Row(
            f"one case, 500,000 events against 50,000: {name}",
            f"{duration(large)}: {large / small:.1f} times",
            "at most 15 times",
            large / small <= 15,
        )

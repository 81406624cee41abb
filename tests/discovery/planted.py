"""Seeded logs with planted rules, a few planted exceptions and noise; and logs of noise alone."""

import csv
import math
import random
from collections import defaultdict
from datetime import datetime, timedelta

COLUMNS = ["case", "activity", "time", "resource", "Amount", "Vendor", "Region", "Invoice No"]
PEOPLE = [f"Clerk {n}" for n in range(12)]
START = datetime(2024, 1, 1)
DAY = 86400


def write(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        for row in sorted(rows, key=lambda it: it["time"]):
            writer.writerow({**row, "time": row["time"].isoformat(timespec="milliseconds")})
    return path


def after(time, seconds):
    return time + timedelta(seconds=seconds)


def amount(rng):
    return round(math.exp(rng.gauss(8.5, 1)), 2)


def noise(seed):
    """Activities, gaps, people and values that owe nothing to one another."""
    rng = random.Random(seed)
    names = [f"Step {n}" for n in range(rng.choice([3, 6, 15, 60]))]
    weights = [rng.choice([1, 1, 1, 4]) for _ in names]
    shortest, longest = rng.choice([(1, 4), (8, 8), (3, 15), (20, 40)])
    gap = rng.choice(
        [
            lambda: rng.uniform(0, 2 * DAY),
            lambda: rng.expovariate(1 / 40000),
            lambda: rng.lognormvariate(8, 2),
        ]
    )
    value = rng.choice([lambda: amount(rng), lambda: rng.randint(1, 5000)])
    ids = rng.choice([5000, 10**6, 10**9])
    rows = []
    for case in range(rng.choice([100, 600, 2000])):
        time = after(START, rng.uniform(0, 364 * DAY))
        region = rng.choice("NESW")
        for name in rng.choices(names, weights, k=rng.randint(shortest, longest)):
            time = after(time, gap())
            cells = [case, name, time, rng.choice(PEOPLE), value(), f"V{rng.randrange(40)}", region]
            rows.append(dict(zip(COLUMNS, [*cells, f"I-{rng.randrange(ids)}"], strict=True)))
    return rows


class Planted:
    """Each rule has activities of its own, among others that come at random.

    `broken` has the cases in which each was broken on purpose.
    """

    def __init__(self, seed, cases=1500):
        self.rng = random.Random(seed)
        self.rows = []
        self.broken = defaultdict(set)
        self.rate = self.rng.choice([0.01, 0.02, 0.04])
        self.limit = self.rng.choice([5, 14, 30])
        self.threshold = self.rng.choice([2500, 5000, 10000])
        self.bills = []
        for self.case in range(cases):
            self.begin = after(START, self.rng.uniform(0, 364 * DAY))
            self.add_case()

    def breaks(self, rule):
        if self.rng.random() < self.rate:
            self.broken[rule].add(str(self.case))
        return str(self.case) in self.broken[rule]

    def some_time(self):
        return after(self.begin, self.rng.uniform(DAY, 10 * DAY))

    def two_times(self):
        first = self.some_time()
        return first, after(first, self.rng.expovariate(1 / DAY))

    def add(self, activity, time, **cells):
        row = {"case": self.case, "activity": activity, "time": time}
        self.rows.append({**row, "resource": self.rng.choice(PEOPLE), **cells})

    def add_case(self):
        first = len(self.rows)
        for _ in range(self.rng.randint(1, 6)):
            self.add(f"Note {self.rng.randrange(6)}", self.some_time())
        for plant in (self.order, self.people, self.values, self.times, self.duplicates):
            if self.rng.random() < 0.7:
                plant()
        self.add("Open", after(self.rows[first]["time"], 1) if self.breaks("start") else self.begin)
        last = max(row["time"] for row in self.rows[first:])
        self.add("Close", after(last, -1 if self.breaks("end") else self.rng.expovariate(1 / DAY)))

    def order(self):
        ask, answer = self.two_times()
        self.add("Ask", ask)
        if not self.breaks("response"):
            self.add("Answer", answer)
        pack, ship = self.two_times()
        self.add("Ship", ship)
        if not self.breaks("precedence"):
            self.add("Pack", pack)
        for _ in range(2 if self.breaks("once") else 1):
            self.add("Sign", self.some_time())

    def people(self):
        one, other = self.rng.sample(PEOPLE, 2)
        first, second = self.two_times()
        self.add("Request", first, resource=one)
        self.add("Grant", second, resource=one if self.breaks("four eyes") else other)
        first, second = self.two_times()
        self.add("Borrow", first, resource=one)
        self.add("Return", second, resource=other if self.breaks("same person") else one)

    def values(self):
        value = amount(self.rng)
        first, second = self.two_times()
        self.add("Quote", first, Amount=value)
        self.add("Charge", second, Amount=value + (7 if self.breaks("same value") else 0))
        value = amount(self.rng)
        first, second = self.two_times()
        self.add("Claim", first, Amount=value)
        factor = 1.5 if self.breaks("bound") else self.rng.uniform(0.5, 1)
        self.add("Refund", second, Amount=round(value * factor, 2))
        value = amount(self.rng)
        first, second = self.two_times()
        self.add("Order", second, Amount=value)
        if not self.breaks("threshold") if value > self.threshold else self.rng.random() < 0.1:
            self.add("Approve", first)

    def times(self):
        sent = self.some_time()
        self.add("Send", sent)
        low, high = (1.3, 3) if self.breaks("deadline") else (0.03, 0.98)
        self.add("Receive", after(sent, self.limit * DAY * self.rng.uniform(low, high) + 1))
        day = self.some_time().replace(hour=0, minute=0) + timedelta(days=1)
        is_off = self.breaks("working day")
        while (day.weekday() >= 5) != is_off:
            day += timedelta(days=1)
        hour = self.rng.uniform(1, 4) if self.breaks("hours") else self.rng.uniform(8, 17.9)
        self.add("Post", after(day, hour * 3600))

    def duplicates(self):
        cells = {"Vendor": f"V{self.rng.randrange(40)}", "Amount": amount(self.rng)}
        number = f"I-{self.case:05}"
        time = self.some_time()
        earlier = [it for it in self.bills[-30:] if it[0] < time]
        if earlier and self.breaks("duplicate"):
            cells = earlier[-1][1]
        elif earlier and self.breaks("unique"):
            number = earlier[-1][2]
        else:
            self.bills.append((time, cells, number))
        self.add("Bill", time, **cells, **{"Invoice No": number})

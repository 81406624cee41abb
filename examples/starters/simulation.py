"""What the four generators share: chance, office hours, and a log that stops at its export."""

import csv
import gzip
import io
import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# No clock changes between these, so every local time is unambiguous.
FIRST_DAY = datetime(2025, 4, 1)
EXPORTED = datetime(2025, 10, 1)

MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


class Dice:
    """Draws only with random(), whose sequence is the same in every version of Python."""

    def __init__(self, seed: int) -> None:
        self._draw = random.Random(seed).random

    def chance(self, probability: float) -> bool:
        return self._draw() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self._draw() * (high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def person(self, role: str, staff: int, other_than: str = "") -> str:
        names = (f"{role}{number:02}" for number in range(1, staff + 1))
        return self.pick([name for name in names if name != other_than])

    def popular(self, count: int) -> int:
        """A number from 1 to count; the low ones come most often."""
        return 1 + int(count * self._draw() ** 2)

    def around(self, median: float, spread: float = 0.6) -> int:
        """A log-normal number of at least 1: most are near the median, and a few far above."""
        normal = 2 * (self._draw() + self._draw() + self._draw()) - 3
        return max(1, round(median * math.exp(spread * normal)))

    def arrivals(self, count: int, by_hour: Sequence[int], office: "Office") -> list[datetime]:
        """Sorted times. by_hour weighs the 24 hours, and the office thins out its days off."""
        hours = [hour for hour, weight in enumerate(by_hour) for _ in range(weight)]
        times: list[datetime] = []
        while len(times) < count:
            day = FIRST_DAY + self.between(0, (EXPORTED - FIRST_DAY).days - 1) * DAY
            if office.works_on(day) or self.chance(office.demand_on_days_off):
                times.append(day + self.pick(hours) * HOUR + self.between(0, 59) * MINUTE)
        return sorted(times)


@dataclass(frozen=True)
class Office:
    """Works from Monday to Friday, between two full hours."""

    opens: int
    closes: int
    holidays: Sequence[str] = ()
    demand_on_days_off: float = 0

    def works_on(self, day: datetime) -> bool:
        return day.weekday() < 5 and day.date().isoformat() not in self.holidays

    def days_from(self, start: datetime) -> Iterator[datetime]:
        day = datetime.combine(start, time())
        while True:
            if self.works_on(day):
                yield day
            day += DAY

    def after(self, start: datetime, working_minutes: int) -> datetime:
        left = working_minutes * MINUTE
        days = self.days_from(start)
        while True:
            day = next(days)
            begin, end = max(start, day + self.opens * HOUR), day + self.closes * HOUR
            if begin + left < end:
                return begin + left
            left -= max(end - begin, timedelta())


def next_saturday(moment: datetime) -> datetime:
    return moment + ((4 - moment.weekday()) % 7 + 1) * DAY


def money(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


def cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes")
    return value.isoformat() if isinstance(value, date) else value


class Log:
    def __init__(self, name: str, attributes: Sequence[str]) -> None:
        self._name = name
        self._columns = ["Case ID", "Activity", "Timestamp", "Resource", *attributes]
        self._rows: list[tuple[str, datetime, dict[str, object]]] = []
        self._planted: defaultdict[str, set[str]] = defaultdict(set)
        self._case = ""
        self._of_case: dict[str, object] = {}

    def begin_case(self, case: str, **attributes: object) -> None:
        self._case, self._of_case = case, attributes

    def add(
        self, activity: str, at: datetime, by: str, breaks: str = "", **attributes: object
    ) -> None:
        """`breaks` names the rule that this event is planted to fail."""
        if at >= EXPORTED:
            return
        row = {"Case ID": self._case, "Activity": activity, "Timestamp": at, "Resource": by}
        named = {k.replace("_", " ").title(): v for k, v in (self._of_case | attributes).items()}
        self._rows.append((self._case, at, row | named))
        if breaks:
            self._planted[breaks].add(self._case)

    def save(self) -> None:
        """Writes the log beside this file, and prints the cases planted for each rule."""
        text = io.StringIO()
        table = csv.DictWriter(text, self._columns, lineterminator="\n")
        table.writeheader()
        for _, _, row in sorted(self._rows, key=lambda entry: entry[:2]):
            table.writerow({column: cell(value) for column, value in row.items()})
        path = Path(__file__).with_name(f"{self._name}.csv.gz")
        with gzip.GzipFile(path, "wb", mtime=0) as file:
            file.write(text.getvalue().encode())
        for rule, cases in sorted(self._planted.items()):
            print(f"{rule}: {' '.join(sorted(cases))}")

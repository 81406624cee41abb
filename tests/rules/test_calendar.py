"""Spans against numpy's working days, plain dates and zoneinfo, just inside and past each limit.

DLTL_SEEDS=100 makes it a soak test.
"""

import calendar
import os
import random
import tempfile
import unittest
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
from console import run, write_rules
from plain_calendar import DAY, WEEKS

SEEDS = range(int(os.environ.get("DLTL_SEEDS", "1")))
SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)
EDGES = [date(2024, 2, 29), date(2023, 2, 28), date(2024, 1, 31), date(2024, 12, 31)]
EDGES += [date(2100, 2, 28), date(2000, 2, 29), date(1965, 12, 31), date(2025, 8, 31)]
# Days on which the clocks change. Cairo's and Sao Paulo's do so at midnight.
CHANGES = {
    "Europe/Rome": [date(2024, 3, 31), date(2024, 10, 27)],
    "America/New_York": [date(2024, 3, 10), date(2024, 11, 3)],
    "Australia/Lord_Howe": [date(2024, 4, 7), date(2024, 10, 6)],
    "America/Sao_Paulo": [date(2018, 2, 18), date(2018, 11, 4)],
    "Africa/Cairo": [date(2010, 4, 30), date(2010, 10, 1)],
}


def near(dice, days, count, reach):
    return [day + dice.randint(-reach, 2) * DAY for day in days for _ in range(count)]


def some_time(dice, day):
    seconds = dice.choice([0, 86399, dice.randrange(86400)])
    return datetime.combine(day, time()) + seconds * SECOND


def months_later(day, months):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def working_minutes(week, holidays, zone, day):
    """The instants at which the working minutes of five weeks begin, from half a week before."""
    first = datetime.combine(day - 4 * DAY, time(), UTC)
    for quarter in (first + 15 * n * MINUTE for n in range(35 * 96)):
        local = quarter.astimezone(zone)
        if any(
            opens <= local.hour + local.minute / 60 + 24 * back < closes
            for back in (0, 1)
            if (begun := local.date() - back * DAY) not in holidays
            for opens, closes in WEEKS[week].get(begun.weekday(), [])
        ):
            yield from (quarter + n * MINUTE for n in range(15))


class Calendar(unittest.TestCase):
    def check(self, settings, cases, rules):
        """Each case is the times of an A and a B. Each rule has the cases that must break it."""
        with tempfile.TemporaryDirectory() as folder:
            log, typed = Path(folder, "log.csv"), Path(folder, "typed.txt")
            rows = [
                f"{n},{activity},{moment.isoformat()},{place},{span}\n"
                for n, (span, *times) in enumerate(cases)
                for place, (activity, moment) in enumerate(zip("AB", times, strict=True))
            ]
            log.write_text("case,activity,time,_SORTING,Span\n" + "".join(rows))
            typed.write_text("".join(f"{rule}\n_WHO_NOT\n" for rule in rules))
            first = write_rules(Path(folder, "settings.rules"), settings, ['every case has "A"'])
            objects, messages = run(log, "--rules", first, "--formula-file", typed)
        lists = [{*map(int, it["ids"])} for it in objects if "ids" in it]
        self.assertEqual(len(objects), 1 + 2 * len(rules), messages)
        for (rule, wanted), found in zip(rules.items(), lists, strict=True):
            with self.subTest(rule, settings=settings):
                self.assertTrue(0 < len(wanted) < len(cases))
                self.assertEqual([list(map(str, cases[n])) for n in sorted(found ^ wanted)], [])

    def check_limits(self, settings, limits):
        """Each limit is a span, its start, and the first and last instant just that far."""
        cases, rules = [], {}
        for span, start, first, last in limits:
            a, b = (f'("{activity}" with Span = "{span}")' for activity in "AB")
            for end in sorted({first - SECOND, first, last, last + SECOND}):
                scope = f'in cases with Span = "{span}", '
                breaks = {
                    f'every {a} is followed by "B" within {span}': end > last,
                    f'every {b} is preceded by "A" within {span}': end > last,
                    f'every {a} is followed by "B" after at least {span}': end < first,
                    f'every {b} has number of "A" in the last {span} = 1': end > last,
                    f"{scope}every case lasts exactly {span}": not first <= end <= last,
                }
                if end >= start:
                    for rule, is_broken in breaks.items():
                        rules.setdefault(rule, set()).update([len(cases)] * is_broken)
                    cases.append((span, start, end))
        self.check(settings, cases, rules)

    def check_days(self, dice, settings, spans, zone=None):
        """Each span comes with a first and a last day."""

        def instant(moment):
            return moment.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC) if zone else moment

        limits = []
        for span, day, last_day in spans:
            first, after = (instant(datetime.combine(last_day + n * DAY, time())) for n in (0, 1))
            start = some_time(dice, day)
            limits.append((span, instant(start), first, after - SECOND))
        self.check_limits(settings + [f"time zone {zone}"] * bool(zone), limits)

    def test_working_days(self):
        weeks = {"Monday to Friday": "1111100", "Sunday to Thursday": "1111001"}
        for seed in SEEDS:
            dice = random.Random(seed)
            for week, mask in weeks.items():
                holidays = sorted({*near(dice, EDGES, 3, 6), *near(dice, EDGES, 1, 0)})
                days = near(dice, EDGES, 6, 9) + holidays
                known = {"weekmask": mask, "holidays": holidays}
                settings = [f"working hours {week} 09:00 to 17:00"]
                settings += [f"holidays {', '.join(map(str, holidays))}"]
                # Rolling back first gives Excel's WORKDAY for a start on a day off.
                spans = [
                    (f"{n} working days", day, np.busday_offset(day, n, "backward", **known).item())
                    for n in (1, 2, 5, 23, 400)
                    for day in days
                ]
                self.check_days(dice, settings, spans)
                cases = [("any", *[some_time(dice, day)] * 2) for day in days]
                off = {n for n, day in enumerate(days) if not np.is_busday(day, **known)}
                self.check(settings, cases, {'every "A" happens on a working day': off})

    def test_dates(self):
        for seed in SEEDS:
            dice = random.Random(seed)
            for zone, changes in {None: EDGES, **CHANGES}.items():
                spans = []
                for day in changes + near(dice, changes, 5, 8):
                    spans += [(f"{n} days", day, day + n * DAY) for n in (1, 7, 30)]
                    spans += [("2 weeks", day, day + 14 * DAY)]
                    spans += [(f"{n} months", day, months_later(day, n)) for n in (1, 6, 13)]
                    spans += [(f"{n} years", day, months_later(day, 12 * n)) for n in (1, 4)]
                self.check_days(dice, [], spans, zone)

    def test_working_hours(self):
        spans = {"1 working minute": 1, "90 working minutes": 90}
        spans |= {f"{n} working hours": 60 * n for n in (4, 8, 9, 40)}
        weeks = [week for week in WEEKS if week]
        for seed in SEEDS:
            dice = random.Random(seed)
            for n, (zone, changes) in enumerate(CHANGES.items()):
                # The last week works through the nights on which the clocks change.
                for week in dict.fromkeys([weeks[(n + seed) % len(weeks)], weeks[-1]]):
                    holidays = [day + dice.choice([-3, 2, 3]) * DAY for day in changes]
                    settings = [f"time zone {zone}", f"working hours {week}"]
                    settings += [f"holidays {', '.join(map(str, holidays))}"]
                    limits, cases, off = [], [], set()
                    for day in changes:
                        minutes = list(working_minutes(week, holidays, ZoneInfo(zone), day))
                        working = set(minutes)
                        for _ in range(12):
                            start = datetime.combine(day, time(), UTC)
                            start += dice.randint(-120, 48) * 30 * MINUTE
                            ahead = [it for it in minutes if it >= start]
                            for span, count in spans.items():
                                limit = ahead[count - 1] + MINUTE
                                limits.append((span, start, limit, limit))
                        for half_hours in range(-150, 150):
                            start = datetime.combine(day, time(), UTC) + half_hours * 30 * MINUTE
                            for moment in (start - SECOND, start):
                                if moment.replace(second=0) not in working:
                                    off.add(len(cases))
                                cases.append(("any", moment, moment))
                    self.check_limits(settings, limits)
                    self.check(settings, cases, {'every "A" happens in working hours': off})


if __name__ == "__main__":
    unittest.main()

"""Spans and working time, by walking through the days."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)
ELAPSED = {"seconds": 1, "minutes": 60, "hours": 3600}
WORKED = {"working minutes": 60, "working hours": 3600}

# What follows `working hours`, and the shifts in hours by weekday. None is the default.
WEEKS = {
    None: dict.fromkeys(range(5), [(9, 17)]),
    "Sunday to Thursday 08:00 to 16:00": dict.fromkeys([6, 0, 1, 2, 3], [(8, 16)]),
    "Monday to Friday 08:00 to 12:00 and 13:00 to 17:00": dict.fromkeys(
        range(5), [(8, 12), (13, 17)]
    ),
    "Monday to Friday 08:00 to 17:00, Saturday 09:00 to 12:00": {
        **dict.fromkeys(range(5), [(8, 17)]),
        5: [(9, 12)],
    },
    "Monday to Friday 22:00 to 06:00": dict.fromkeys(range(5), [(22, 30)]),
    "Wednesday to Sunday 21:30 to 05:00": dict.fromkeys(range(2, 7), [(21.5, 29)]),
}


def on_clock(instant, zone):
    """With a fixed offset, since Python subtracts the times of one zone by their clock faces."""
    return instant.astimezone(timezone(instant.astimezone(zone).utcoffset()))


def add_months(day, months):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    first = date(year, month + 1, 1)
    return max(it for n in range(day.day) if (it := first + n * DAY).month == first.month)


@dataclass
class Calendar:
    week: str | None = None
    holidays: tuple = ()
    zone: str | None = None

    def settings(self):
        holidays = ", ".join(map(str, self.holidays))
        named = {"working hours": self.week, "holidays": holidays, "time zone": self.zone}
        return [f"{name} {value}" for name, value in named.items() if value]

    def is_working_day(self, day):
        return day.weekday() in WEEKS[self.week] and day not in self.holidays

    def shifts(self, day, clock):
        midnight = datetime.combine(day, time(), ZoneInfo(self.zone) if self.zone else clock)
        for hours in WEEKS[self.week][day.weekday()] if self.is_working_day(day) else []:
            yield [(midnight + timedelta(hours=it)).astimezone(UTC) for it in hours]

    def is_working_time(self, moment):
        return any(
            opens <= moment < closes
            for day in (moment.date() - DAY, moment.date())
            for opens, closes in self.shifts(day, moment.tzinfo)
        )

    def limit(self, start, count, unit):
        """The last instant or the last day of a span."""
        day = start.date()
        if unit in ELAPSED:
            return start + timedelta(seconds=count * ELAPSED[unit])
        if unit in WORKED:
            left = timedelta(seconds=count * WORKED[unit])
            day -= DAY
            while True:
                for opens, closes in self.shifts(day, start.tzinfo):
                    opens = max(opens, start)
                    if closes - opens >= left:
                        return opens + left
                    left -= max(closes - opens, timedelta())
                day += DAY
        if unit == "working days":
            while count:
                day += DAY
                count -= self.is_working_day(day)
            return day
        if unit in ("months", "years"):
            return add_months(day, count * (12 if unit == "years" else 1))
        return day + count * DAY * {"days": 1, "weeks": 7}[unit]

    def side(self, start, end, span):
        """-1 before the span's limit, 0 at it, and 1 past it."""
        limit = self.limit(start, span.count, span.unit)
        end = end if isinstance(limit, datetime) else end.date()
        return (end > limit) - (end < limit)

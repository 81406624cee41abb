"""Small random logs, as files and as the events that those files stand for."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from zoneinfo import ZoneInfo

from plain_calendar import DAY, WEEKS, Calendar, on_clock

ACTIVITIES = ["Order", "Pay", "Release A", "Release B", "Close"]
NUMBERS = [Decimal(it) for it in ["0.1", "0.2", "0.3", "1", "2.5", "5", "10"]]
VALUES = {
    "resource": ["ann", "bob", "cy"],
    "Vendor": ["v1", "v2", "v3"],
    "Product": ["bolt", "bolt cutter", "Nut"],
    "Urgent": [True, False],
    "Amount": NUMBERS,
    "Weight": NUMBERS,
}
# The other attributes belong to every activity.
OWNERS = {"Amount": ACTIVITIES[:2], "Weight": ACTIVITIES[2:4], "start": ACTIVITIES[:4]}
GAPS_IN_HOURS = [0.5, 1, 1, 2, 3, 8, 16, 24, 24, 48, 72]
# Shortly before a leap day, changes of clocks, and a year's end.
FIRST_DAYS = [date(2024, 1, 29), date(2024, 2, 26), date(2024, 3, 27), date(2024, 10, 23)]
FIRST_DAYS += [date(2024, 12, 27)]

KINDS = [
    "plain",
    "missing closing case",
    "ties closing",
    "days missing",
    "offsets closing negative",
    "zone missing as-of",
    "start missing closing",
    "lifecycle closing case",
    "sorting ties",
    "xes ties missing case closing",
    "mod ties closing",
    "long missing closing",
    "long ties start zone case",
]


@dataclass(eq=False)
class Event:
    case: str
    activity: str
    time: datetime
    values: dict
    is_execution: bool = True
    rank: int = 0  # Among events of the same time.

    def get(self, name):
        return getattr(self, name) if name in ("case", "activity", "time") else self.values[name]


@dataclass
class Log:
    traits: set
    calendar: Calendar
    events: list = field(default_factory=list)  # In the file's order.
    closing: tuple = ()
    as_of: datetime | None = None

    def has(self, *traits):
        return not self.traits.isdisjoint(traits)

    def belongs(self, name, activity):
        return self.has("mod") or activity in OWNERS.get(name, ACTIVITIES)

    def settings(self):
        lines = self.calendar.settings()
        if self.closing:
            lines.append("a case is closed after " + " or ".join(f'"{a}"' for a in self.closing))
        if self.as_of:
            lines.append(f"as of {self.as_of.date()}")
        return lines

    def columns(self):
        names = list(VALUES)
        if not self.has("mod"):
            names.append("Due date")
        return names + ["case:Limit"] * self.has("case") + ["start"] * self.has("start")

    def cell(self, value):
        if not isinstance(value, datetime):
            return str(value).lower() if isinstance(value, bool) else str(value)
        if self.has("mod"):
            return str(int(value.timestamp()))
        if self.has("days"):
            return str(value.date())
        if self.has("zone"):
            # A clock face that the zone shows twice needs its offset.
            is_plain = value.minute < 30 and value.hour > 3
            return (value.replace(tzinfo=None) if is_plain else value.astimezone(UTC)).isoformat()
        return (value if self.has("offsets", "xes") else value.replace(tzinfo=None)).isoformat()

    def save(self, folder):
        suffix = "xes" if self.has("xes") else "mod" if self.has("mod") else "csv"
        path = folder / f"log.{suffix}"
        path.write_text("\n".join(getattr(self, f"as_{suffix}")()) + "\n")
        return path

    def cells(self, event, names):
        return ["" if (it := event.get(name)) is None else self.cell(it) for name in names]

    def as_csv(self):
        names = ["case", "activity", "time", *self.columns()]
        yield ",".join(
            names + ["lifecycle"] * self.has("lifecycle") + ["_SORTING"] * self.has("sorting")
        )
        for event in self.events:
            cells = self.cells(event, names)
            cells += ["complete" if event.is_execution else "start"] * self.has("lifecycle")
            yield ",".join(cells + [str(event.rank)] * self.has("sorting"))

    def as_mod(self):
        yield "aactivity,ntime,sresource,sVendor,sProduct,bUrgent,nAmount,nWeight"
        for event in self.events:
            yield event.case + "," + "&".join(self.cells(event, ["activity", "time", *VALUES]))

    def as_xes(self):
        keys = {"case": "concept:name", "activity": "concept:name", "time": "time:timestamp"}
        keys |= {"resource": "org:resource", "case:Limit": "Limit"}
        tags = {str: "string", bool: "boolean", Decimal: "float", datetime: "date", date: "date"}

        def elements(event, names):
            return "".join(
                f'<{tags[type(it)]} key="{keys.get(name, name)}" value="{self.cell(it)}"/>'
                for name in names
                if (it := event.get(name)) is not None
            )

        yield "<log>"
        for case in dict.fromkeys(event.case for event in self.events):
            events = [event for event in self.events if event.case == case]
            yield "<trace>" + elements(events[0], ["case", "case:Limit"])
            for event in events:
                yield f"<event>{elements(event, ['activity', 'time', *VALUES, 'Due date'])}</event>"
            yield "</trace>"
        yield "</log>"


def random_clock(dice, log):
    if log.has("offsets"):
        return timezone(timedelta(hours=dice.choice([-5, 0, 1, 5.5])))
    return ZoneInfo(log.calendar.zone) if log.has("zone") else UTC


def random_values(dice, log, activity, now):
    values = {name: dice.choice(choices) for name, choices in VALUES.items()}
    values["Due date"] = now.date() + dice.randint(-4, 2) * DAY
    if log.has("negative") and dice.random() < 0.2:
        values["Amount"] *= -1
    if log.has("long") and dice.random() < 0.6:
        values["Vendor"] = "v1"
    lasted = timedelta(hours=dice.choice([0, 0.5, 1, 2, 2, 5, 26]))
    values["start"] = on_clock(now - lasted, random_clock(dice, log)) if log.has("start") else None
    # One gap would make most totals of a long case unknown.
    chance = log.has("missing") * (0.01 if log.has("long") else 0.1)
    return {
        name: value if log.belongs(name, activity) and dice.random() >= chance else None
        for name, value in values.items()
    }


def random_case(dice, log, case, activities, now):
    limit = None if log.has("missing") and dice.random() < 0.15 else dice.choice(NUMBERS)
    for activity in activities:
        moment = on_clock(now, random_clock(dice, log))
        if log.has("days"):
            moment = moment.replace(hour=0, minute=0, second=0)
        values = random_values(dice, log, activity, moment) | {"case:Limit": limit}
        yield Event(case, activity, moment, values)
        if not (log.has("ties") and dice.random() < 0.35):
            now += timedelta(hours=dice.choice(GAPS_IN_HOURS[: 6 if len(activities) > 9 else None]))


def start_events(dice, events):
    """Those of one activity never overlap in a case, so that the pairs are beyond doubt."""
    ended = {}
    for event in events:
        key = event.case, event.activity
        start = event.time - timedelta(hours=dice.choice([0.25, 1, 2, 5]))
        if key in ended and start <= ended[key]:
            start = event.time - timedelta(minutes=15)
        ended[key] = event.time
        if event.activity in OWNERS["start"]:
            yield Event(event.case, event.activity, start, dict(event.values), is_execution=False)
            event.values["start"] = start


def random_log(dice, kind):
    traits = set(kind.split())
    first_day = dice.choice(FIRST_DAYS)
    holidays = sorted({first_day + dice.randrange(12) * DAY for _ in range(dice.randrange(4))})
    zone = dice.choice(["Europe/Rome", "Europe/London"]) if "zone" in traits else None
    log = Log(traits, Calendar(dice.choice(list(WEEKS)), tuple(holidays), zone))
    if log.has("closing"):
        log.closing = dice.choice([("Close",), ("Close", "Release B")])
    origin = datetime.combine(first_day, time(), UTC)

    # The first case has every name and value, lest a rule be refused for a misspelling.
    log.events += random_case(dice, log, "c0", ACTIVITIES, origin - 9 * DAY)
    for n, event in enumerate(log.events):
        event.values["case:Limit"] = NUMBERS[-1]
        for name, choices in VALUES.items():
            if log.belongs(name, event.activity):
                event.values[name] = choices[n % len(choices)]
    if log.has("negative"):
        log.events[0].values["Amount"] *= -1

    lengths = [dice.randint(1, 7) for _ in range(12)]
    if log.has("long"):
        lengths[4:] = [dice.randint(17, 33), dice.randint(40, 110)]
    for n, length in enumerate(lengths, 1):
        activities = dice.choices(ACTIVITIES, [5, 5, 2, 1, 1 if length < 9 else 0.1], k=length)
        # A sorting column says nothing about the order of two cases, so those must not tie.
        begins = timedelta(hours=dice.randrange(150), minutes=n * log.has("sorting"))
        log.events += random_case(dice, log, f"c{n}", activities, origin + begins)
    if log.has("offsets"):  # One event alone gives the as-of time its clock.
        last = max(event.time for event in log.events) + timedelta(minutes=7)
        log.events += random_case(dice, log, "last", ["Order"], last)
    if log.has("as-of"):
        end = datetime.combine(first_day + dice.randint(4, 9) * DAY, time.max, ZoneInfo(zone))
        log.as_of = on_clock(end, end.tzinfo)
    if log.has("lifecycle"):
        log.events = list(start_events(dice, log.events)) + log.events

    if log.has("mod", "lifecycle"):
        log.events.sort(key=lambda event: event.time)
    elif not log.has("xes") and dice.random() < 0.5:
        dice.shuffle(log.events)
    for rank, event in enumerate(log.events):
        event.rank = rank
    if log.has("sorting"):
        dice.shuffle(log.events)
    return log

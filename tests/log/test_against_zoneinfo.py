"""--time-zone against Python's zoneinfo, around changes of clocks, as seen in an export."""

import csv
import os
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

ZONES = [
    "Europe/Rome",
    "Europe/Dublin",  # Its winter time is the exception.
    "America/Sao_Paulo",  # It changed at midnight.
    "America/St_Johns",
    "Etc/GMT+5",  # Qt does not list it.
    "Australia/Lord_Howe",  # By half an hour.
    "Pacific/Apia",  # It skipped a day.
    "Africa/Casablanca",
    "Asia/Kathmandu",
    "UTC",
]
# Zone files list changes up to 2037, and our table up to 2500.
YEARS = [1966, 1985, 2011, 2018, 2024, 2037, 2038, 2100, 2499, 2500, 9998]


def days_to_try(zone: ZoneInfo) -> Iterator[datetime]:
    for year in YEARS:
        for number in range(366):
            day = datetime(year, 1, 1) + timedelta(days=number)
            if number == 100 or zone.utcoffset(day) != zone.utcoffset(day + timedelta(days=1)):
                yield day


def times_to_try(zone: ZoneInfo) -> Iterator[datetime]:
    """Plain times and instants, at each half hour and a second before it."""
    for day in days_to_try(zone):
        for half_hours in range(-28, 76):
            for seconds in (-1, 0):
                time = day + timedelta(minutes=30 * half_hours, seconds=seconds)
                yield from (time, time.replace(tzinfo=UTC))


class Zones(unittest.TestCase):
    def run_console(self, log: Path, zone: str, statement: str) -> str:
        return subprocess.run(
            [os.environ["DLTL_MC"], "--log-file", log, "--time-zone", zone, "--formula", statement],
            env={**os.environ, "TZ": "Asia/Tehran"},  # It must not matter.
            cwd=log.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
        ).stdout

    def test_changes_of_clocks(self) -> None:
        for name in ZONES:
            zone = ZoneInfo(name)
            times = list(times_to_try(zone))
            local = [
                time.replace(tzinfo=time.tzinfo or zone).astimezone(UTC).astimezone(zone)
                for time in times
            ]
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                log = Path(folder, "log.csv")
                log.write_text(
                    "case,activity,time,Day,Weekday,Hour\n"
                    + "".join(
                        f"{case},a,{time.isoformat()},{it.date()}T12:00,{it.weekday()},{it.hour}\n"
                        for case, (time, it) in enumerate(zip(times, local, strict=True))
                    )
                )
                self.run_console(log, name, "_EXPORT out.csv")
                with Path(folder, "out.csv").open(encoding="utf-8-sig") as exported:
                    found = [row["time"] for row in csv.DictReader(exported)]
                for time, text, wanted in zip(times, found, local, strict=True):
                    self.assertEqual(text, wanted.isoformat(), time)
                parts = (
                    'x.("(x)date(x[time]) == date(x[Day]) and weekday(x[time]) == x[Weekday]'
                    ' and hour(x[time]) == x[Hour]")'
                )
                self.assertIn(f"{len(times)},0,100.0,", self.run_console(log, name, parts))


if __name__ == "__main__":
    unittest.main()

"""Each type and layout of Arrow gives the values that it holds, from a frame or a Parquet file."""

import datetime
import os
import subprocess
import sys
import tempfile
import unittest
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import dltl
import pandas
import pyarrow as pa
import pyarrow.parquet

NOON = datetime.datetime(2025, 3, 4, 12, 30)


def table_with(**columns):
    count = len(next(iter(columns.values())))
    return pa.table({"case": ["c"] * count, "activity": ["a"] * count, **columns})


def values_of(table, name="v"):
    log = dltl.Log.load(table, order="file")
    return [event[log.column_index[name]] for trace in log.traces.values() for event in trace]


def holds(table, condition, **given):
    return dltl.check(table, {"it": f'x.("(x){condition}")'}, **given).truth["it"].to_pylist()


class Types(unittest.TestCase):
    def test_values_in_any_slice_and_chunks(self):
        whole = [pa.int8(), pa.uint8(), pa.int16(), pa.uint32(), pa.int64(), pa.uint64()]
        texts = [
            pa.string(),
            pa.large_string(),
            pa.string_view(),
            pa.dictionary(pa.int8(), pa.string()),
        ]
        for kind, values in [
            *((it, [1, None, 100]) for it in whole),
            *((it, ["é", None, "longer than a view holds"]) for it in texts),
            (pa.int64(), [-5, None, 2**40]),
            (pa.float32(), [0.1, None, -2.5]),
            (pa.float64(), [0.1, None, 1e20]),
            (pa.bool_(), [True, None, False]),
            (pa.decimal128(12, 2), [Decimal("1.25"), None, Decimal("-300.50")]),
        ]:
            with self.subTest(kind):
                table = table_with(v=pa.array(values * 7, kind))
                self.assertEqual(values_of(table), values * 7)
                parts = pa.concat_tables([table.slice(10, 2), table.slice(0, 0), table.slice(12)])
                self.assertEqual(values_of(parts), (values * 7)[10:])

    def test_texts_that_recur_in_later_batches(self):
        values = [
            None if it % 11 == 0 else f"{'é long text ' * (it % 2)}no {it % 30}"
            for it in range(900)
        ]
        for kind in [pa.string(), pa.string_view(), pa.dictionary(pa.int8(), pa.string())]:
            batches = table_with(v=pa.array(values, kind)).to_batches(40)
            self.assertEqual(values_of(pa.Table.from_batches(batches)), values, kind)

    def test_texts_that_differ_only_in_length_or_at_their_end_stay_apart(self):
        alike = ["x" * size + end for size in range(1, 20) for end in ("", "y", "é")]
        short = [it for it in alike if len(it.encode()) <= 12]
        many = [f"no {it}" for it in range(9_000)]
        for kind in [pa.string(), pa.large_string(), pa.string_view()]:
            for values in [alike * 3, short * 3, [*alike, *many, *alike, *many]]:
                batches = table_with(v=pa.array(values, kind)).to_batches(1_000)
                self.assertEqual(values_of(pa.Table.from_batches(batches)), values, kind)

    def test_many_cases_whose_events_are_far_apart(self):
        ids = [f"{'a long number ' * (it % 2)}{it * 7 % 20_000}" for it in range(80_000)]
        for kind in [pa.string(), pa.string_view(), pa.dictionary(pa.int32(), pa.string())]:
            table = pa.table({"case": pa.array(ids, kind), "activity": ["a"] * len(ids)})
            log = dltl.Log.load(pa.Table.from_batches(table.to_batches(3_000)))
            lengths = {name: len(trace) for name, trace in log.traces.items()}
            self.assertEqual(lengths, dict.fromkeys(ids, 4), kind)

    def test_numbers_and_times_of_pandas_with_and_without_gaps(self):
        times = [NOON + datetime.timedelta(days=it) for it in range(6)]
        for kind, values in [
            ("float64", [1.5, 2, -3, 4, 5.25, 6]),
            ("datetime64[us]", times),
            ("datetime64[ns]", times),
        ]:
            for cells in [values, [*values[:2], None, *values[3:]]]:
                frame = pandas.DataFrame({"case": "c", "activity": "a", "v": cells})
                frame = frame.astype({"v": kind})[::2]
                self.assertEqual(values_of(frame), values_of(table_with(v=cells[::2])), kind)
                self.assertEqual(str(frame["v"].dtype), kind)

    def test_text_that_is_not_utf8_is_refused(self):
        broken = pa.array([b"fine", b"\xff\xfe"] * 20).view(pa.string())
        self.assertRaisesRegex(dltl.Error, "UTF-8", values_of, table_with(v=broken))

    def test_nan_is_missing(self):
        self.assertEqual(values_of(table_with(v=[1.5, float("nan")])), [1.5, None])

    def test_times_in_every_unit(self):
        for unit in ("s", "ms", "us", "ns"):
            table = table_with(timestamp=pa.array([NOON], pa.timestamp(unit)))
            self.assertEqual(holds(table, "x[time] == '2025-03-04 12:30'"), [True], unit)
        for kind in (pa.date32(), pa.date64()):
            table = table_with(timestamp=pa.array([NOON.date()], kind))
            self.assertEqual(holds(table, "x[time] == '2025-03-04'"), [True], kind)

    def test_a_zone_gives_the_local_hour_in_winter_and_summer(self):
        times = [NOON.replace(month=it, tzinfo=ZoneInfo("Europe/Madrid")) for it in (1, 7)]
        table = table_with(timestamp=pa.array(times, pa.timestamp("us", "Europe/Madrid")))
        self.assertEqual(holds(table, "hour(x[time]) == 12"), [True, True])
        self.assertEqual(holds(table, "hour(x[time]) == 11", time_zone="UTC"), [True, False])
        self.assertEqual(dltl.check(table, "false").findings["time"].to_pylist(), times[:1])

    def test_a_day_that_is_due_ends_at_local_midnight_after_the_clocks_change(self):
        rome = ZoneInfo("Europe/Rome")
        table = table_with(timestamp=[NOON.replace(tzinfo=rome)])
        found = dltl.check(table, 'every "a" is followed by "a" within 30 days').findings
        self.assertEqual(
            found["due"].to_pylist(), [datetime.datetime(2025, 4, 3, 23, 59, 59, 999999, rome)]
        )

    def test_utc_is_pointed_out_and_only_the_zone_of_the_time_counts(self):
        utc = [NOON.replace(tzinfo=datetime.UTC)]
        with self.assertWarnsRegex(UserWarning, "is in UTC.*time_zone="):
            dltl.Log.load(table_with(timestamp=utc))
        found = dltl.check(table_with(timestamp=[NOON], loaded=utc), "false").findings
        self.assertEqual(found["time"].to_pylist(), [NOON])

    def test_ids_too_long_for_a_float_stay_apart(self):
        long = pa.array([2**63, 2**63 + 1], pa.uint64())
        for ids in (pa.array([2**62, 2**62 + 1]), long, long.cast("string").cast("string_view")):
            cases = dltl.check(pa.table({"case": ids, "activity": ["a", "b"]}), {"it": "a"}).cases
            self.assertEqual(
                cases.to_pydict(), {"case": ids.to_pylist(), "it": ["passed", "failed"]}
            )

    def test_a_stream_that_breaks_gives_no_log(self):
        table = table_with(v=[1])

        def batches():
            yield from table.to_batches()
            raise OSError("cut off")

        class Stream:
            def __arrow_c_stream__(self, requested_schema=None):
                return pa.RecordBatchReader.from_batches(
                    table.schema, batches()
                ).__arrow_c_stream__()

        self.assertRaisesRegex(dltl.Error, "cut off", dltl.Log.load, Stream())


class Parquet(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.path = self.folder / "café.parquet"
        table = pa.table({"case": [1, 1, 2], "activity": ["a", "b", "a"]})
        pyarrow.parquet.write_table(table, self.path, row_group_size=1)

    def console(self, environment=sys.prefix):
        return subprocess.run(
            [os.environ["DLTL_MC"], "--log-file", self.path, "--formula", "F b", "--safe"],
            env={"VIRTUAL_ENV": str(environment)},
            capture_output=True,
            encoding="utf-8",
        )

    def test_opens_in_the_console_and_the_module(self):
        self.assertIn("\n1,1,50.0,", self.console().stdout)
        self.assertEqual(dltl.Log.load(self.path).n_events, 3)

    def test_a_truncated_file_is_refused(self):
        self.path.write_bytes(self.path.read_bytes()[:-20])
        done = self.console()
        self.assertEqual(done.returncode, 1)
        self.assertIn("this Parquet file cannot be read", done.stderr)

    def test_without_pyarrow_the_message_says_how_to_get_it(self):
        empty = self.folder / "empty"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", empty], check=True)
        self.assertIn("pip install pyarrow", self.console(empty).stderr)


if __name__ == "__main__":
    unittest.main()

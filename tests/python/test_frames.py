"""Data frames in and out, for each library."""

import csv
import datetime
import importlib
import random
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

import dltl

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
PURCHASES = EXAMPLES / "purchase-to-pay"
PAID = {"paid": 'every "Invoice" is followed by "Pay" within 30 days'}
COLUMNS = {"case": "order", "activity": "step", "timestamp": "at"}


def day(month, number):
    return datetime.datetime(2025, month, number)


# Order 10 is paid in time, 2 is paid late, 3 is not yet due, and 4 has no invoice.
ORDERS = {
    "order": [10, 2, 10, 3, 2, 4],
    "step": ["Invoice", "Pay", "Pay", "Invoice", "Invoice", "Quote"],
    "at": [day(1, 1), day(3, 20), day(1, 5), day(6, 20), day(1, 2), day(1, 1)],
    "value": [1.5, 2.0, None, 4.0, 5.0, 6.0],
}


def shuffled_orders(count):
    """Those of the region North are mostly paid late."""
    rng = random.Random(1)
    rows = []
    for order in range(count):
        region = rng.choice(["North", "South", "East", "West"])
        is_late = rng.random() < (0.8 if region == "North" else 0.03)
        start = day(1, 1) + datetime.timedelta(minutes=rng.randrange(100_000))
        delay = datetime.timedelta(days=rng.randint(40, 50) if is_late else rng.randint(1, 20))
        rows += [
            (order, "Invoice", start, region, is_late),
            (order, "Pay", start + delay, region, False),
        ]
    rng.shuffle(rows)
    *columns, late = map(list, zip(*rows, strict=True))
    return dict(zip(["order", "step", "at", "region"], columns, strict=True)), late


class InAnyLibrary:
    def check(self, rules=PAID, columns=ORDERS, **given):
        return dltl.check(self.frame(columns), rules, **COLUMNS, as_of="2025-06-30", **given)

    def read(self, table):
        self.assertIs(type(table), type(self.frame(ORDERS)))
        return self.columns(table)

    def test_the_summary_counts_each_outcome(self):
        self.assertEqual(
            self.read(self.check().summary),
            {
                "rule": ["paid"],
                "passed": [1],
                "not_applicable": [1],
                "pending": [1],
                "unknown": [0],
                "failed": [1],
                "pass_rate": [0.5],
            },
        )

    def test_cases_keep_their_ids(self):
        self.assertEqual(
            self.read(self.check().cases),
            {"case": [10, 2, 3, 4], "paid": ["passed", "failed", "pending", "not_applicable"]},
        )

    def test_findings_name_their_rows(self):
        found = self.read(self.check(amount="value").findings)
        self.assertEqual((found["case"], found["row"]), ([2, 3], [4, 3]))
        self.assertEqual(found["outcome"], ["failed", "pending"])
        self.assertEqual(found["time"], [day(1, 2), day(6, 20)])
        self.assertEqual(found["amount"], [5.0, 4.0])

    def test_no_findings_are_an_empty_table(self):
        found = self.read(self.check("true").findings)
        self.assertEqual((found["case"], found["row"]), ([], []))

    def test_truth_is_row_for_row(self):
        truth = self.read(self.check({"next": "X Pay"}).truth)
        self.assertEqual(truth, {"next": [True, False, False, False, True, False]})

    def test_why(self):
        told = self.read(self.check().why(2))
        self.assertEqual(told["outcome"], ["failed"])
        self.assertIn("47 days late", told["why"][0])
        self.assertRaisesRegex(KeyError, "no case has the id '7'", self.check().why, 7)

    def test_failing_rows_have_the_standard_names(self):
        rows = self.read(self.check().failing_rows("paid"))
        self.assertEqual(rows["case:concept:name"], ["2", "2"])
        self.assertEqual(rows["concept:name"], ["Invoice", "Pay"])
        self.assertEqual(rows["row"], [4, 1])
        self.assertEqual(
            [it.replace(tzinfo=None) for it in rows["time:timestamp"]], [day(1, 2), day(3, 20)]
        )

    def test_a_shuffled_frame_gives_the_planted_rows_and_their_cause(self):
        columns, late = shuffled_orders(3000)
        result = self.check(columns=columns)
        planted = [row for row, is_late in enumerate(late) if is_late]
        self.assertEqual(sorted(self.read(result.findings)["row"]), planted)
        self.assertIn("North", self.read(result.causes)["group"][0])

    def test_suggestions_can_be_checked(self):
        frame = self.frame(shuffled_orders(500)[0])
        offered = self.read(dltl.suggest(frame, **COLUMNS))
        checked = self.read(dltl.check(frame, offered["sentence"], **COLUMNS).summary)
        self.assertTrue(offered["sentence"])
        self.assertEqual(checked["passed"], offered["passed"])

    def test_a_row_without_a_case_is_left_out_with_a_warning(self):
        with self.assertWarnsRegex(UserWarning, "line 2"):
            result = self.check({"it": "true"}, {**ORDERS, "order": [10, None, 10, 3, 2, 4]})
        self.assertEqual(self.read(result.findings)["row"], [])
        self.assertEqual(result.log.n_events, 5)

    def test_a_column_of_nothing_is_missing(self):
        result = self.check('x.("(x)x[note] is None")', {**ORDERS, "note": [None] * 6})
        self.assertEqual(self.read(result.summary)["passed"], [4])

    def test_milestones_lead_back_to_their_row(self):
        columns = {
            "case": [7, 8],
            "Invoice": [day(1, 1), day(1, 2)],
            "Pay": [day(1, 5), day(3, 20)],
        }
        found = self.read(dltl.check(self.frame(columns), PAID).findings)
        self.assertEqual((found["case"], found["row"]), ([8], [1]))

    def test_a_table_is_no_list_of_rules(self):
        self.assertRaisesRegex(TypeError, "one column", self.check, self.check().suggestions)

    def test_a_misspelt_amount_is_an_error_at_once(self):
        self.assertRaisesRegex(dltl.Error, "valeu", self.check, amount="valeu")


class InPolars(InAnyLibrary, unittest.TestCase):
    def frame(self, columns):
        return importlib.import_module("polars").DataFrame(columns)

    def columns(self, table):
        return table.to_dict(as_series=False)

    def test_long_chunks_are_read_in_their_order(self):
        parts = [
            self.frame({"case": [case] * 10_000, "activity": ["a"] * 9_999 + ["b"]})
            for case in "zxy"
        ]
        frame = importlib.import_module("polars").concat(parts, rechunk=False)
        self.assertEqual(frame.n_chunks(), 3)
        findings = dltl.check(frame, 'no "b" is preceded by "a"').findings.sort("row")
        self.assertEqual(
            findings.select("case", "row").rows(), [("z", 9_999), ("x", 19_999), ("y", 29_999)]
        )

    def test_a_later_edit_of_the_frame_changes_no_result(self):
        frame = self.frame(ORDERS)
        result = dltl.check(frame, PAID, **COLUMNS)
        frame.replace_column(0, frame["order"] + 1)
        self.assertEqual(list(result.cases["case"]), [10, 2, 3, 4])


class InArrow(InAnyLibrary, unittest.TestCase):
    def frame(self, columns):
        return importlib.import_module("pyarrow").table(columns)

    def columns(self, table):
        return table.to_pydict()


class InDuckDb(InAnyLibrary, unittest.TestCase):
    def frame(self, columns):
        return importlib.import_module("duckdb").from_arrow(InArrow.frame(self, columns))

    def columns(self, table):
        return importlib.import_module("pyarrow").table(table).to_pydict()


class InPandas(InAnyLibrary, unittest.TestCase):
    def frame(self, columns):
        frame = importlib.import_module("pandas").DataFrame(columns)
        return frame.set_axis(range(len(frame) * 2, 0, -2))

    def columns(self, table):
        return table.to_dict("list")

    def test_truth_has_the_frames_index(self):
        self.assertEqual(list(self.check().truth.index), [12, 10, 8, 6, 4, 2])

    def test_objects_and_periods_keep_their_own_times(self):
        pandas, parse = importlib.import_module("pandas"), datetime.datetime.fromisoformat
        for times, condition in [
            (
                [parse("2024-01-10T09:30+01:00"), parse("2024-07-10T09:30+02:00")],
                "hour(y[time]) == 9",
            ),
            ([datetime.date(2024, 1, 1), parse("2024-01-02T20:00")], "hour(y[time]) == 20"),
            (pandas.period_range("2024-01-01", periods=2), "y[time] - x[time] == DAY"),
        ]:
            at = pandas.Series(times, dtype=object if isinstance(times, list) else None)
            frame = pandas.DataFrame({"order": 1, "step": ["a", "b"], "at": at})
            result = dltl.check(frame, f'x.(X y.("(x,y){condition}"))', **COLUMNS)
            self.assertEqual(list(result.summary["passed"]), [1], condition)

    def test_an_index_may_hold_the_case(self):
        cases = dltl.check(self.frame(ORDERS).set_index("order"), PAID, **COLUMNS).cases
        self.assertEqual(list(cases["case"]), [10, 2, 3, 4])


class FromFiles(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.log = PURCHASES / "purchases.csv"
        self.rule = 'every "Pay Invoice" is preceded by "Approve Request"'

    def test_a_path_a_log_and_a_frame_agree(self):
        frame = importlib.import_module("pandas").read_csv(self.log)
        workspace = PURCHASES / "purchase-to-pay.dltlw"
        first, *others = (
            dltl.check(it, workspace).summary for it in (self.log, dltl.Log.load(self.log), frame)
        )
        self.assertGreater(first["failed"].sum(), 0)
        for other in others:
            self.assertTrue(first.equals(other))

    def test_rules_in_every_form_agree(self):
        (self.folder / "a.rules").write_text(self.rule)
        constraint = "Precedence[Approve Request, Pay Invoice]"
        (self.folder / "a.decl").write_text(f"{constraint} | | |")
        formula = "G ('Pay Invoice' -> O 'Approve Request')"
        forms = (
            self.rule,
            [formula],
            {"a": constraint},
            self.folder / "a.rules",
            self.folder / "a.decl",
        )
        failed = {tuple(dltl.check(self.log, it).findings["case"].unique()) for it in forms}
        self.assertEqual(len(failed), 1)
        self.assertTrue(failed.pop())

    def test_sentences_that_are_checked_together_give_what_each_gives_alone(self):
        paid = 'every "Approve Request" is followed by "Pay Invoice" within {} days'
        rules = [self.rule, "F 'Pay Invoice'", *map(paid.format, (1, 5, 10, 20, 100))]
        together = dltl.check(self.log, rules)
        self.assertGreater(together.summary["failed"].nunique(), 3)
        for name, rule in zip(together.summary["rule"], rules, strict=True):
            alone = dltl.check(self.log, {name: rule})
            self.assertEqual(list(together.cases[name]), list(alone.cases[name]), rule)
        faulty = {
            "first": 'every case has "Pay Invoce"',
            "second": 'every case has "Aprove Request"',
        }
        with self.assertRaises(dltl.Error) as raised:
            dltl.check(self.log, faulty)
        self.assertEqual(raised.exception.source, "rule 'first'")

    def test_a_fault_says_where(self):
        with self.assertRaises(dltl.Error) as raised:
            dltl.check(self.log, {"good": "true", "bad": "F ("})
        self.assertEqual((raised.exception.source, raised.exception.column), ("rule 'bad'", 4))
        (self.folder / "a.rules").write_text(f'{self.rule}\nevery case has "Pay Invoce"\n')
        with self.assertRaises(dltl.Error) as raised:
            dltl.check(self.log, self.folder / "a.rules")
        self.assertEqual(raised.exception.line, 2)
        with self.assertRaisesRegex(dltl.Error, "case="):
            dltl.check(self.log, "true", case="Nothing")
        self.assertRaises(TypeError, dltl.check, self.log, "true", cases="Case ID")
        self.assertRaises(TypeError, dltl.check, 5, "true")

    def test_python_in_a_file_of_rules_needs_trust(self):
        mark = self.folder / "ran"
        rules = self.folder / "a.rules"
        rules.write_text(f"""x.("(x)open('{mark}', 'w').close() is None")""")
        self.assertRaisesRegex(dltl.Error, "trusted=True", dltl.check, self.log, rules)
        self.assertFalse(mark.exists())
        dltl.check(self.log, rules, trusted=True)
        self.assertTrue(mark.exists())

    def test_the_report_the_workbook_and_the_notebook_keep_text_as_text(self):
        result = dltl.check(self.log, {"<b>mine": self.rule})
        result.save_report(self.folder / "a.html")
        for page in (result._repr_html_(), (self.folder / "a.html").read_text()):
            self.assertIn("&lt;b&gt;mine", page)
            self.assertNotIn("<b>mine", page)
        result.save_findings(self.folder / "a.xlsx")
        self.assertIn("xl/workbook.xml", zipfile.ZipFile(self.folder / "a.xlsx").namelist())
        result.save_findings(self.folder / "a.csv")
        with (self.folder / "a.csv").open(encoding="utf-8-sig") as file:
            self.assertEqual([it["id"] for it in csv.DictReader(file)], list(result.findings["id"]))

    def test_a_path_needs_pandas_alone_and_only_for_its_tables(self):
        program = f"""
import sys
sys.modules.update(pyarrow=None, polars=None, duckdb=None)
import dltl
result = dltl.check({str(self.log)!r}, {self.rule!r})
assert "pandas" not in sys.modules
print(result.findings.to_csv())
"""
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
        expected = dltl.check(self.log, self.rule).findings.to_csv()
        self.assertEqual(done.stdout.strip(), expected.strip(), done.stderr)

    def test_long_work_reports_progress_from_another_thread(self):
        told = []
        dltl.show_progress(lambda label, share: told.append((label, share)))
        self.addCleanup(dltl.show_progress, None)

        class Waiting:
            @staticmethod
            def for_progress(_):
                while not told:
                    time.sleep(0.01)
                return True

        dltl.check(self.log, 'x.("(x)PROP.for_progress(x)")', props=Waiting)
        self.assertEqual((told[0][0], told[-1][1]), ("Checking", None))


if __name__ == "__main__":
    unittest.main()

"""_CONTRAST, on seeded logs with planted causes and on noise. DLTL_SEEDS makes it a soak test."""

import csv
import os
import random
import unittest
from datetime import datetime, timedelta
from unittest import mock

from discovering import ConsoleCase

SEEDS = int(os.environ.get("DLTL_SEEDS", "3"))
IN_TIME = 'every "Invoice" is followed by "Pay" within 30 days'


def random_case(rng):
    return {
        "Vendor": f"V{rng.randrange(20)}",
        "Region": rng.choice(["North", "East", "South", "West", ""]),
        "Channel": rng.choice(["web", "mail", "phone"]),
        "Amount": round(rng.uniform(10, 10000), 2),
        "clerk": f"Clerk {rng.randrange(10)}",
        "blocked": rng.random() < 0.1,
        "start": datetime(2024, 1, 1) + timedelta(days=rng.uniform(0, 360)),
    }


class CausesTest(ConsoleCase):
    def write_log(self, is_prone, seed=0):
        """A late case gets a reminder after its deadline, and only the others are archived."""
        rng = random.Random(seed)
        self.cases = [random_case(rng) for _ in range(3000)]
        with self.log.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            shared = ["Vendor", "Region", "Channel", "Amount"]
            writer.writerow(["case", "activity", "time", "resource", "Terms", *shared])
            for number, case in enumerate(self.cases):
                late = case["late"] = rng.random() < (0.7 if is_prone(case) else 0.03)
                steps = [("Order", 0), ("Invoice", 1), *[("Block", 3)] * case["blocked"]]
                steps += [("Remind", 40), ("Pay", 50)] if late else [("Pay", 20), ("Archive", 21)]
                for activity, day in steps:
                    person = (
                        case["clerk"] if activity == "Invoice" else f"Clerk {rng.randrange(10)}"
                    )
                    terms = ("fine" if late else "net") if activity == "Pay" else ""
                    time = (case["start"] + timedelta(days=day)).isoformat(timespec="seconds")
                    writer.writerow(
                        [number, activity, time, person, terms, *(case[it] for it in shared)]
                    )

    def groups(self, rule=IN_TIME, *flags):
        return next(it for it in self.check([rule, "_CONTRAST"], *flags) if "factors" in it)[
            "factors"
        ]

    def labels(self, *arguments):
        return [it["traces"] for it in self.groups(*arguments)]

    def test_each_kind_of_cause_is_found(self):
        for label, is_prone in {
            "with Vendor = V7": lambda it: it["Vendor"] == "V7",
            "with Block": lambda it: it["blocked"],
            "without Block": lambda it: not it["blocked"],
            "with Channel other than web": lambda it: it["Channel"] != "web",
            "with Invoice by Clerk 3": lambda it: it["clerk"] == "Clerk 3",
            "started on or after 1 Oct 2024": lambda it: it["start"].month >= 10,
            "with Region = North and with Channel = web and with Amount over 5,000": lambda it: (
                (it["Region"], it["Channel"]) == ("North", "web") and it["Amount"] > 5000
            ),
        }.items():
            self.write_log(is_prone)
            self.assertEqual(self.labels(), [label])

    def test_noise_and_what_came_after_the_failure_are_no_causes(self):
        for seed in range(2 * SEEDS):
            self.write_log(lambda it: round(100 * it["Amount"]) % 5 == 0, seed)
            self.assertEqual(self.labels(), [], seed)

    def test_a_total_is_settled_before_the_case_ends(self):
        steps = [["Pay", "Close"], ["Pay", "Pay", "Escalate"]]
        rows = [f"{case},{step}" for case in range(200) for step in steps[case % 4 == 0]]
        self.log.write_text("\n".join(["case,activity", *rows]), encoding="utf-8")
        self.assertEqual(self.labels('every case has number of "Pay" <= 1'), [])

    def test_a_pseudonym_gives_no_scope(self):
        self.write_log(lambda it: it["clerk"] == "Clerk 3")
        self.enterContext(mock.patch.dict(os.environ, XDG_DATA_HOME=str(self.folder)))
        (group,) = self.groups(IN_TIME, "--pseudonyms")
        self.assertRegex(group["traces"], "with Invoice by Person ")
        self.assertEqual((group["scope"], group["conditions"]), (None, []))

    def test_the_rule_is_not_restated(self):
        self.write_log(lambda it: it["Vendor"] == "V7")
        for rule in [
            'no "Order" has Amount > 9000',
            'G x.(Order -> "(x)x[Amount] <= 9000")',
            'no "Invoice" is accompanied by "Block"',
            'no "Invoice" is preceded by "Order" with the same resource',
            'every "Order" has time <= 2024-10-31',
        ]:
            self.assertEqual(self.labels(rule), [], rule)

    def test_a_group_gives_its_figures_as_a_scope_and_as_an_exception(self):
        causes = [
            lambda it: it["Vendor"] == "V7",
            lambda it: it["Region"] == "East" and it["blocked"],
        ]
        self.write_log(lambda it: any(cause(it) for cause in causes))
        groups = self.groups(IN_TIME, "--amount", "Amount")
        late = sum(it["late"] for it in self.cases)
        for group, cause in zip(groups, causes, strict=True):
            members = [it for it in self.cases if cause(it)]
            failed = [it for it in members if it["late"]]
            self.assertEqual(
                (group["violating"], group["satisfying"]), (len(failed), len(members) - len(failed))
            )
            self.assertAlmostEqual(group["failure_rate"], len(failed) / len(members))
            self.assertAlmostEqual(group["share_of_failures"], len(failed) / late)
            self.assertAlmostEqual(group["amount"][""], sum(it["Amount"] for it in failed), 2)
            self.assertGreater(group["strength"], 0.2)

            inside = self.check([IN_TIME], "--scope", group["scope"])[0]["outcomes"]
            self.assertEqual((inside["failed"], sum(inside.values())), (len(failed), len(members)))
            rest = self.check([f"except in cases {' and '.join(group['conditions'])}, {IN_TIME}"])[
                0
            ]["outcomes"]
            self.assertEqual(
                (rest["failed"], sum(rest.values())), (late - len(failed), 3000 - len(members))
            )

    def test_the_report_names_only_the_columns_that_it_may_show(self):
        self.write_log(lambda it: it["Vendor"] == "V7" or it["blocked"])
        report = self.folder / "report.html"
        self.check([IN_TIME], "--report", report)
        self.assertIn("with Block", report.read_text(encoding="utf-8"))
        self.assertNotIn("V7", report.read_text(encoding="utf-8"))
        self.check([IN_TIME], "--report", report, "--show-column", "Vendor")
        self.assertIn("with Vendor = V7", report.read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()

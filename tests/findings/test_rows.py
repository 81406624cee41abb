"""What a findings file holds."""

import json
import os
import random
import re
import unittest
import zipfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from audit import LOG, PAID, SMALL, AuditTest, picked

SHARED = Path(os.environ.get("DLTL_SHARED_DIR", Path(__file__).resolve().parents[3] / "shared"))
HEADINGS = (
    "id rule severity case activity time resource outcome kind due other_activity other_time "
    "other_resource reason amount status comment reviewer reviewed new"
).split()


class Rows(AuditTest):
    def test_a_row(self):
        row = self.findings("--amount", "Amount")["Paid", "late"]
        self.assertEqual(list(row), [*HEADINGS, "Amount", "facts"])
        self.assertEqual(
            list(row.values())[:-1],
            [
                "F17c72b6de5634615",  # Reviews are stored under it, so it must never change.
                *("Paid", "medium", "late", "Bill", "2024-03-01T09:00:00", "Ann", "failed", "late"),
                *("2024-03-11", "Pay", "2024-03-20T10:00:00", "Bob"),
                "Pay came on Wednesday 20 March, 9 days late; it was due by Monday 11 March.",
                *("100.1", "open", "", "", "", "true", "100.1"),
            ],
        )
        self.assertEqual(row["facts"], "F3e70fa1379fbd691-A4cedde783032")

    def test_a_later_sentence_leaves_a_formula_its_python(self):
        self.write("p.py", "def big(amount):\n    return amount > 500\n")
        rule = 'G x.(Bill & "(x)PROP.big(x[Amount])" -> F Pay)'
        rows = self.findings_of(rule, "--propositions", "p.py", "--formula", SMALL)
        self.assertEqual(picked(rows, "case"), [("never",), ("never",)])

    def test_kinds(self):
        late = {"early": "out of order", "late": "late", "never": "never", "open": "not yet due"}
        for rule, kinds in {
            PAID: late,
            'G x.(Bill -> F y.(Pay & "(x,y)y[time] - x[time] <= 10 * DAY"))': late,
            "G (Pay -> O Bill)": {"early": "out of order"},
            SMALL: {"never": "wrong value"},
            'G x.(Bill -> "(x)x[Amount] <= 500")': {"never": "wrong value"},
            'no "Bill" is preceded by "Pay"': {"early": "forbidden"},
            'every "Pay" is accompanied by "Bill" with the same Amount': {"early": "wrong value"},
            'every "Pay" is preceded by "Bill" within 5 days': {
                "early": "out of order",
                "late": "late",
            },
            'every "Pay" happens on a working day': {"early": "forbidden"},
            'every case has "Pay"': {"never": "never", "open": "never"},
            "F Pay": {"never": "never", "open": "never"},
            'every case starts with "Bill"': {"early": "out of order"},
            "every case lasts at most 5 days": {"late": "late"},
            "no case has Amount > 500": {"never": "forbidden"},
        }.items():
            with self.subTest(rule):
                self.assertEqual(dict(picked(self.findings_of(rule), "case", "kind")), kinds)

    def test_what_is_not_known(self):
        self.write(
            "log.csv",
            "case,activity,time,Amount\n1,Pay,2024-03-01 09:00,5\n1,Bill,2024-03-01 09:00,5\n"
            "2,Bill,2024-03-02 09:00,\n",
        )
        rule = 'every "Pay" is preceded by "Bill"'
        self.assertEqual(
            picked(self.findings_of(rule), "outcome", "kind"), [("unknown", "same time")]
        )
        self.assertIn("same time", self.findings_of(rule, "--order", "file")[0]["reason"])
        self.assertEqual(picked(self.findings_of(SMALL), "case", "kind"), [("2", "missing data")])

    def test_a_deadline_in_a_column(self):
        self.write(
            "log.csv",
            "case,activity,time,Due\n1,Bill,2024-03-01 09:00,2024-03-05\n1,Pay,2024-03-07 09:00,\n"
            "2,Bill,2024-03-02 09:00,2024-03-09\n",
        )
        rows = self.findings_of('every "Bill" is followed by "Pay" with time <= Due of the trigger')
        self.assertEqual(
            picked(rows, "kind", "due"), [("late", "2024-03-05"), ("not yet due", "2024-03-09")]
        )

    def test_the_partner_in_a_long_group(self):
        bills = [f"{i},Bill,{1_700_000_000 + i},{i % 700},Acme" for i in range(702)]
        self.write("log.csv", "\n".join(["case,activity,timestamp,Amount,Vendor", *bills]))
        rule = 'for each Vendor, no "Bill" is preceded by "Bill" with the same Amount'
        reasons = dict(picked(self.findings_of(rule), "case", "reason"))
        self.assertEqual(list(reasons), ["700", "701"])
        self.assertIn("in case '1'", reasons["701"])

    @unittest.skipUnless(SHARED.is_dir() or "DLTL_REQUIRE_SHARED" in os.environ, "no shared data")
    def test_sepsis(self):
        rule = 'every "ER Sepsis Triage" is followed by "LacticAcid" within 3 hours'
        rows = self.findings_of(rule, log=SHARED / "logs" / "sepsis.xes.gz")
        kinds = Counter(row["kind"] for row in rows)
        self.assertEqual(kinds, {"late": 28, "out of order": 120, "never": 190})

    def test_ids_survive_other_exports(self):
        twins = (
            "twin,Bill,2024-03-05 09:00,Ann,600,Acme,s\ntwin,Bill,2024-03-05 09:00,Ann,700,Acme,s\n"
        )
        header, *lines = (LOG + twins).splitlines()

        def ids(text, *flags, rule=SMALL):
            self.write("log.csv", text)
            return set(picked(self.findings_of(rule, *flags), "id", "case", "Amount"))

        first = ids(LOG + twins)
        self.assertEqual(len({it[0] for it in first}), 3)
        for seed in range(4):
            shuffled = random.Random(seed).sample(lines, len(lines))
            self.assertEqual(ids("\n".join([header, *shuffled])), first)
        self.assertEqual(ids(LOG + twins + "twin,Bill,2024-03-01 09:00,Ann,5,Acme,s\n"), first)
        for amount in ("600", "700"):
            rule = f"{SMALL} or Amount = {amount}"
            self.assertLess(
                ids(LOG + twins, rule=f"A: {rule}"), ids(LOG + twins, rule=f"A: {SMALL}")
            )
        self.assertEqual(ids(LOG + twins, "--time-zone", "Asia/Tokyo"), first)
        self.assertEqual(ids(LOG + twins, rule='Each  "Bill" has Amount<=500'), first)
        self.assertEqual(ids((LOG + twins).replace(" 09:00", "T11:00+02:00")), first)
        self.console("--log-file", "log.csv", "--formula", "_EXPORT log.xes")
        rows = self.findings_of(SMALL, "--time-zone", "America/Lima", log="log.xes")
        self.assertEqual(set(picked(rows, "id", "case", "Amount")), first)

    def test_amounts_count_once(self):
        totals = dict(
            picked(self.listed("--amount", "Amount", "--summary-by", "rule"), "rule", "amount")
        )
        self.assertEqual(totals, {"Paid": 1030.3, "Small": 900.2, "All rules": 1030.3})

        self.rules(Early="no event happens in working hours")
        for name, rows, total in [
            ("case:Value", "7 7 5", {"amount": 12}),
            ("Value", "7 7 5", {"amount": 12}),
            ("Value", "7 8 5", {"amount": 20}),
            ("Value,Currency", "7,EUR 8,EUR 5,USD", {"amount in EUR": 15, "amount in USD": 5}),
        ]:
            starts = ["1,A,2024-03-04 10:00", "1,B,2024-03-04 11:00", "2,A,2024-03-04 10:00"]
            lines = map(",".join, zip(starts, rows.split(), strict=True))
            self.write("log.csv", "\n".join([f"case,activity,time,{name}", *lines]))
            [row] = self.listed("--amount", name.split(",")[0], "--summary-by", "rule")
            self.assertEqual({key: row[key] for key in row if "amount" in key}, total)
        self.assertIn("holds no numbers", self.check("--amount", "Currency", code=1).stderr)

    def test_the_headline_does_not_pass_over_a_rule_without_a_result(self):
        self.write("log.csv", "case,activity\n1,Pay")
        for rules, headline in {
            "F (": "Note: 1 rule could not be checked.",
            "F (\nF Pay": "Note: 1 rule could not be checked. The rest: No exceptions.",
            "F Pay": "Note: No exceptions.",
        }.items():
            self.write("a.rules", rules)
            done = self.console(
                "--log-file", "log.csv", "--rules", "a.rules", "--findings", "f.csv"
            )
            self.assertIn(headline, (done.stdout + done.stderr).splitlines())

    def test_a_rule_on_a_total_has_that_total_at_stake(self):
        steps = [
            "1,Bill,100",
            "1,Pay,70",
            "1,Pay,60.5",
            "2,Bill,40",
            "2,Bill,5",
            "3,Bill,9",
            "3,Pay,9",
        ]
        rows = [f"{step},2024-03-0{day} 09:00,v{day}" for day, step in enumerate(steps, 1)]
        self.write("log.csv", "\n".join(["case,activity,Amount,time,Vendor", *rows]))
        paid, billed = 'total Amount of "Pay"', 'total Amount of "Bill"'
        pays, bills = (f"total(x[Amount], of=is_a(x, '{it}'))" for it in ("Pay", "Bill"))
        for rule, amounts in {
            f'x.("(x){pays} <= 500 and {bills} <= 50")': {"1": 100},
            f'x.("(x){pays} <= 100 and {bills} <= 500")': {"1": 130.5},
            f'x.(!"(x){pays} > 500 or not {bills} <= 50")': {"1": 100},
            f'x.("(x){pays} <= 500 and {bills} <= 50 and [c for c in x[Vendor]]")': {"1": 100},
            f'x.("(x){pays} <= 500 and {bills} <= 50 and 3 ** (99 + len(x[Vendor])) > 0")': {
                "1": 100
            },
            f"every case has {paid} <= {billed}": {"1": 130.5},
            f"no case has {billed} > 44": {"1": 100, "2": 45},
            f"every case has {paid} = {billed}": {"1": 130.5, "2": 45},
            'every case has average Amount of "Pay" < 20 or number of "Pay" = 0': {"1": 130.5},
            f"every case has {paid} <= 500 and {billed} <= 50": {"1": 100},
            f"no case has {paid} > 500 or {billed} > 50": {"1": 100},
            f"for each Vendor, every case has {paid} <= 65": {"1": 70},
            'x.("(x)total(x[Amount]) <= 40")': {"1": 230.5, "2": 45},
        }.items():
            with self.subTest(rule):
                found = self.findings_of(rule, "--amount", "Amount")
                self.assertEqual({row["case"]: float(row["amount"]) for row in found}, amounts)

        self.rules(Over=f"every case has {paid} <= {billed}", Big='no "Pay" has Amount > 65')
        totals = self.listed("--amount", "Amount", "--summary-by", "rule")
        self.assertEqual(
            dict(picked(totals, "rule", "amount")), {"Over": 130.5, "Big": 70, "All rules": 130.5}
        )

    def test_summaries(self):
        self.rules(Paid=PAID)
        keys = ("failed", "pending", "passed", "failure rate", "amount")
        rows = self.listed("--amount", "Amount", "--summary-by", "resource")
        self.assertEqual(
            picked(rows, "resource", *keys), [("Ann", 2, 1, 0, 1, 1000.3), ("Cy", 1, 0, 1, 0.5, 30)]
        )
        for unit, periods in {
            "week": [("2024-W09", 2), ("2024-W10", 1), ("2024-W14", 0), ("2024-W15", 0)],
            "month": [("2024-03", 3), ("2024-04", 0)],
            "quarter": [("2024-Q1", 3), ("2024-Q2", 0)],
        }.items():
            self.assertEqual(picked(self.listed("--summary-by", unit), unit, "failed"), periods)

    def test_what_is_due(self):
        self.write("log.csv", LOG + "soon,Bill,2024-04-08 09:00,Ann,5,Acme,s\n")
        self.assertEqual(
            picked(self.listed("--due"), "case", "due"),
            [("soon", "2024-04-18"), ("open", "2024-04-20")],
        )

    def test_a_period_limits_only_the_triggers(self):
        for rule in [PAID, 'G x.(Bill -> F y.(Pay & "(x,y)y[time] - x[time] <= 10 * DAY"))']:
            whole = {row["case"]: row for row in self.findings_of(rule)}
            self.assertEqual(
                self.findings_of(rule, "--period", "2024-03-01..2024-03-02"),
                [whole["late"], whole["never"]],
            )
            self.assertEqual(self.findings_of(rule, "--period", "2024-04"), [whole["open"]])
        done = self.check("--format", "json", "--period", "2024-03-20..2024-04-01")
        outcomes = json.loads(done.stdout.splitlines()[0])["outcomes"]
        self.assertEqual(
            {key: n for key, n in outcomes.items() if n}, {"passed": 1, "not_applicable": 1}
        )
        self.check("--period", "2030", "--fail-on-violation", code=3)
        self.check("--period", "2024-03-02..2024-03-01", code=2)

    def test_samples(self):
        lines = [
            f"{i},Bill,2024-03-01,{10**6 if i < 10 else 501 + i % 2 * -500}" for i in range(400)
        ]

        def drawn(*flags, order=1):
            self.write("log.csv", "\n".join(["case,activity,time,Amount", *lines[::order]]))
            rows = self.findings_of(SMALL, "--amount", "Amount", "--sample", "8", *flags)
            return {int(row["case"]) for row in rows}

        self.assertEqual(len(drawn()), 8)
        self.assertEqual(drawn(order=-1), drawn())
        self.assertNotEqual(drawn("--seed", "2"), drawn())
        self.assertLess(sum(case < 10 for case in drawn()), 4)
        self.assertGreater(sum(case < 10 for case in drawn("--weighted")), 6)
        self.assertEqual([case % 2 for case in drawn("--sample-passed")], [1] * 8)

    def test_text_stays_text(self):
        names = ["=1+1", "@SUM(A1)", 'a "b",\nc', "<r><t>x</t></r>", "_x0041_", "\x1b[31m"]
        cells = ['"' + name.replace('"', '""') + '"' for name in names]
        self.write("log.csv", "case,activity\n" + "".join(f"{cell},Bill\n" for cell in cells))
        rows = self.findings_of("G !Bill", "--findings", "f.jsonl", "--findings", "f.xlsx")
        self.assertCountEqual(
            [it["case"] for it in rows], ["'" + it for it in names[:2]] + names[2:]
        )
        lines = (self.folder / "f.jsonl").read_text().splitlines()
        self.assertCountEqual([json.loads(it)["case"] for it in lines], names)
        with zipfile.ZipFile(self.folder / "f.xlsx") as book:
            sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet2.xml"))
        self.assertEqual(sheet.findall(".//{*}f"), [])
        texts = [it.text for it in sheet.findall(".//{*}t")]
        plain = [re.sub("_x([0-9A-F]{4})_", lambda it: chr(int(it[1], 16)), text) for text in texts]
        self.assertLessEqual(set(names), set(plain))

    def test_the_workbook(self):
        self.check("--findings", "f.xlsx", "--amount", "Amount", "--summary-by", "Vendor")
        with zipfile.ZipFile(self.folder / "f.xlsx") as book:
            names = re.findall('sheet name="(.*?)"', book.read("xl/workbook.xml").decode())
            sheets = [
                book.read(f"xl/worksheets/sheet{i + 1}.xml").decode() for i in range(len(names))
            ]
        self.assertEqual(
            names, ["Summary", "Findings", "By Vendor", "Due next", "What was checked"]
        )
        self.assertIn("<v>1030.3</v>", sheets[0])
        for part in [
            'state="frozen"',
            '<autoFilter ref="A1:V6"',
            "open,confirmed,",
            "<v>45352.375</v>",
        ]:
            self.assertIn(part, sheets[1])
        self.assertRegex(sheets[-1], "log.csv.*SHA-256.*[0-9a-f]{64}.*within 10 days")
        self.assertNotIn("Secret", "".join(sheets))

    def test_pseudonyms_in_rules_and_comments(self):
        self.write("log.csv", LOG.replace("Cy", "112"))
        self.write(
            "r.rules",
            '_SET ?p Ann, Gone Away\nNot by Bob: no event has resource = "?p"\n'
            "no event has resource = 112\n",
        )
        flags = ["--log-file=log.csv", "--rules=r.rules", "--pseudonyms", "--findings=f.csv"]
        self.console(*flags)
        self.save_rows("back.csv", [self.rows("f.csv")[0] | {"comment": "I asked ann."}])
        said = self.console(*flags, "--import-reviews=back.csv").stdout
        rows = picked(self.rows("f.csv"), "rule", "resource", "reason", "comment")
        said += self.console(*flags, "--summary-by=rule").stdout
        self.assertNotRegex(said + str(rows), r"(?i)\b(ann|bob|112|away)\b")
        self.assertIn("took in 0", self.console(*flags, "--import-reviews=f.csv").stderr)

    def test_pseudonyms(self):
        self.rules(
            Paid=PAID,
            Who='no "Bill" has resource = "ann"',
            Part='no event has resource contains "Bo"',
        )
        plain = self.findings()
        flags = ["--pseudonyms", "--summary-by", "resource", "--report", "r.html"]
        hidden = self.findings(*flags)
        self.assertEqual(
            picked(hidden.values(), "id", "facts"), picked(plain.values(), "id", "facts")
        )
        people = {plain[key]["resource"]: hidden[key]["resource"] for key in plain}
        self.assertEqual(len(set(people.values())), 3)

        self.write("log.csv", LOG.replace("Ann", "ANN").replace("Cy", "Di"))
        self.assertEqual(self.findings(*flags)["Paid", "late"]["resource"], people["Ann"])
        flags += ["--findings", "f.jsonl", "--formula", "_WHY late", "--formula", "_EXPORT e.xes"]
        outputs = [self.check(*flags, "--format", it) for it in ("text", "json", "csv")]
        texts = [it.stdout + it.stderr for it in outputs]
        texts += [(self.folder / it).read_text() for it in ("f.csv", "f.jsonl", "r.html", "e.xes")]
        for text in texts:
            self.assertNotRegex(text, r"(?i)\b(ann|bob)\b")
            self.assertIn(people["Ann"], text)


if __name__ == "__main__":
    unittest.main()

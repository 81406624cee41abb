"""Reviews, saved runs and baselines."""

import os
import sqlite3
import unittest
import zipfile
from contextlib import closing

from audit import LOG, PAID, SMALL, AuditTest, picked

LATE = ("Paid", "late")
NEVER = ("Paid", "never")
HEADER = LOG.splitlines(keepends=True)[0]


class Reviews(AuditTest):
    def review(self, key, status="accepted", *flags):
        self.check("--review", self.findings()[key]["id"], "--status", status, *flags)

    def state(self, key, *flags):
        return picked([self.findings(*flags)[key]], "status", "comment")[0]

    def changes(self, *flags):
        rows = self.listed("--changes", *flags)
        return {row["case"]: row["change"] for row in rows if row["rule"] == "Paid"}

    def test_a_comment_has_a_limit(self):
        with self.assertRaisesRegex(AssertionError, "10,000 characters"):
            self.review(LATE, "accepted", "--comment", "é" * 10_001)
        self.assertEqual(self.state(LATE), ("open", ""))

    def test_a_review_outlives_changes(self):
        self.review(LATE, "accepted", "--comment", "Agreed", "--amount", "Amount")
        self.assertEqual(self.findings()[LATE]["reviewer"], "auditor")
        self.rules(Renamed=PAID)
        self.assertEqual(self.state(("Renamed", "late")), ("accepted", "Agreed"))

        stale = ("open", "Out of date (was accepted): Agreed")
        self.rules(Paid=PAID.replace("10", "11"))
        self.assertEqual(self.state(LATE), stale)
        self.rules(Paid=PAID)
        self.write("log.csv", LOG.replace("100.10", "5000"))
        self.assertEqual(self.state(LATE), stale)
        self.write("log.csv", LOG.replace("03-20", "03-25"))
        self.assertEqual(self.state(LATE), stale)
        self.write("log.csv", LOG.replace("03-20", "03-02"))
        self.assertNotIn(LATE, self.findings("--save-run"))
        self.write("log.csv", LOG)
        self.assertEqual(self.state(LATE, "--time-zone", "Asia/Tokyo"), ("accepted", "Agreed"))

    def test_what_puts_an_acceptance_out_of_date(self):
        more = "late,Pay,2024-03-21 10:00,Bob,9000,Acme,s\n"
        for rule, log, flags in [
            (PAID, LOG.replace("100.10", "9000"), ["--amount", "Amount"]),
            (PAID.replace("days", "working days"), LOG, ["--holidays", "2024-03-04"]),
            ('no "Bill" is followed by "Pay"', LOG + more, []),
            ('no case has resource = "Bob"', LOG + more, []),
            ('every case has "Pay" at most 0 times', LOG + more, []),
        ]:
            with self.subTest(rule):
                self.rules(Paid=rule)
                self.write("log.csv", LOG)
                self.review(LATE, "accepted", "--save-run")
                self.write("log.csv", LOG + "fine,Ship,2024-04-02 09:00,Bob,,Zeta,s\n")
                self.assertEqual(self.state(LATE)[0], "accepted")
                self.write("log.csv", log)
                self.assertEqual(self.state(LATE, "--only-new", *flags)[0], "open")

    def test_a_rule_in_a_file_may_be_renamed_and_then_edited(self):
        def statuses(text, *flags):
            self.write("r.rules", text)
            self.console("--log-file=log.csv", "--rules=r.rules", "--findings=f.csv", *flags)
            return [row for row in self.rows("f.csv") if row["case"] == "never"]

        [first] = statuses(f"A: {SMALL}")
        statuses(f"A: {SMALL}", "--review", first["id"], "--status", "accepted")
        rows = statuses(f"A: {PAID}\nB: {SMALL}", "--save-run")
        self.assertEqual(
            picked(rows, "rule", "comment", "status"), [("A", "", "open"), ("B", "", "accepted")]
        )
        [edited] = statuses(f"B: {SMALL}.5")
        self.assertEqual(
            picked([edited], "id", "comment"), [(first["id"], "Out of date (was accepted)")]
        )

    def test_a_file_may_be_corrected_and_taken_in_again(self):
        row = self.findings()[LATE]
        for status in ["accepted", "confirmed", "accepted", "open"]:
            self.save_rows("back.csv", [row | {"status": status}])
            self.assertEqual(self.state(LATE, "--import-reviews", "back.csv")[0], status)

    def test_what_was_pending_is_followed_up_outside_the_period(self):
        self.write("log.csv", LOG + "paid,Bill,2024-04-09 09:00,Ann,5,Acme,s\n")
        self.check("--period", "2024-04", "--save-run")
        self.write(
            "may.csv",
            HEADER
            + "paid,Pay,2024-04-12 09:00,Bob,5,Acme,s\nopen,Pay,2024-05-02 09:00,Bob,5,Acme,s\n",
        )
        self.assertEqual(
            self.changes("--append", "may.csv", "--period", "2024-05"),
            {"open": "new", "paid": "gone"},
        )
        self.check("--period", "2024-05", "--fail-on-violation", code=4)

    def test_accepted_findings_do_not_fail_a_run(self):
        self.rules(Small=SMALL)
        self.review(("Small", "never"), "resolved")
        self.check("--fail-on-violation", code=4)
        self.review(("Small", "never"), "accepted")
        self.check("--fail-on-violation")
        self.write("log.csv", LOG.replace("900.20", "9000"))
        self.check("--fail-on-violation", code=4)

    def test_import_and_conflicts(self):
        self.review(("Paid", "early"), "confirmed", "--comment", "Mine")
        rows = self.findings()
        rows[LATE] |= {"status": " Accepted", "comment": "=Two\r\nlines; café", "reviewer": "Eve"}
        rows[NEVER] |= {"status": "confirmed"}
        self.save_rows("back.csv", list(rows.values())[::-1], delimiter=";")
        self.review(NEVER, "accepted")
        self.review(("Paid", "early"), "resolved")

        said = self.check("--import-reviews", "back.csv").stderr
        self.assertRegex(said, f"{rows[NEVER]['id']} is confirmed.*meanwhile accepted")
        self.assertIn("took in 1 review, with 1 conflict", said)
        self.assertIn("took in 0 reviews\n", self.check("--import-reviews", "back.csv").stderr)
        now = self.findings()
        self.assertEqual(
            picked([now[LATE], now[NEVER], now["Paid", "early"]], "status", "comment", "reviewer"),
            [
                ("accepted", "'=Two\nlines; café", "Eve"),
                ("accepted", "", "auditor"),
                ("resolved", "Mine", "auditor"),
            ],
        )
        self.assertEqual(
            picked(self.listed("--review", rows[NEVER]["id"]), "status", "note"),
            [("accepted", "in force"), ("confirmed", "set aside in a conflict")],
        )

    def test_import_of_a_workbook_made_on_other_facts(self):
        self.rules(Small=SMALL)
        self.check("--findings", "f.xlsx")
        with (
            zipfile.ZipFile(self.folder / "f.xlsx") as old,
            zipfile.ZipFile(self.folder / "back.xlsx", "w") as new,
        ):
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(b">open<", b">accepted<"))
        self.rules(Small=SMALL.replace("500", "400"))
        key = ("Small", "never")
        self.assertEqual(self.state(key, "--import-reviews", "back.xlsx")[0], "open")

        self.save_rows("back.csv", [self.findings()[key] | {"status": "accepted"}])
        self.assertEqual(self.state(key, "--import-reviews", "back.csv"), ("accepted", ""))

    def test_a_faulty_file_changes_nothing(self):
        rows = self.findings()
        self.save_rows(
            "back.csv", [rows[LATE] | {"status": "accepted"}, rows[NEVER] | {"status": "ok"}]
        )
        self.assertRegex(self.check("--import-reviews", "back.csv", code=1).stderr, "line 3.*'ok'")
        self.assertEqual(self.state(LATE), ("open", ""))
        self.assertIn("no findings file", self.check("--import-reviews", "log.csv", code=1).stderr)

    def test_a_file_with_reviews_is_not_replaced(self):
        self.save_rows("f.csv", [self.findings()[LATE] | {"comment": "Asked Bob"}])
        self.assertIn("holds 1 review", self.check("--findings", "f.csv", code=1).stderr)
        self.check("--findings", "f.csv", "--import-reviews", "f.csv")
        self.check("--findings", "f.csv")
        self.assertIn(("Asked Bob",), picked(self.rows("f.csv"), "comment"))
        self.write("f.csv", (self.folder / "f.csv").read_text().replace(",comment,", ",Comments,"))
        self.assertIn("'comment' is missing", self.check("--findings", "f.csv", code=1).stderr)

    @unittest.skipUnless(os.name == "posix", "it limits the size of files")
    def test_a_save_that_is_cut_short(self):
        import resource

        self.review(LATE)
        rows = [row | {"comment": "x" * 9000} for row in self.findings().values()]
        self.save_rows("back.csv", rows)
        size = (self.folder / "w.dltlw.sqlite").stat().st_size + 4096

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        self.check("--import-reviews", "back.csv", code=1, preexec_fn=limit, restore_signals=False)
        self.assertEqual(self.state(LATE), ("accepted", ""))

    def test_the_store_is_as_private_as_the_log_and_knows_its_version(self):
        (self.folder / "log.csv").chmod(0o600)
        self.check("--save-run")
        self.assertEqual((self.folder / "w.dltlw.sqlite").stat().st_mode & 0o077, 0)
        with closing(sqlite3.connect(self.folder / "w.dltlw.sqlite")) as store:
            store.execute("PRAGMA user_version = 2")
        self.assertIn("from a newer", self.check("--save-run", code=1).stderr)

    def test_runs_and_baselines_agree(self):
        self.check("--save-run", *(f"--findings=old.{it}" for it in ("csv", "xlsx", "jsonl")))
        lines = [it for it in LOG.splitlines(keepends=True) if not it.startswith("early")]
        lines += [
            "never,Pay,2024-03-03 09:00,Bob,1,Acme,s\n",
            "more,Bill,2024-04-25 09:00,Ann,1,Acme,s\n",
        ]
        self.write("log.csv", "".join(lines))
        wanted = {"late": "still open", "never": "gone", "early": "not in this log"}
        wanted |= {"open": "new", "more": "new"}
        for flags in [[], *([f"--baseline=old.{it}"] for it in ("csv", "xlsx", "jsonl"))]:
            self.assertEqual(self.changes(*flags), wanted)
        self.assertEqual([case for _, case in self.findings("--only-new")], ["more", "open"])
        self.check("--fail-on-violation", "--only-new", "--save-run", code=4)
        self.check("--fail-on-violation", "--only-new")
        self.check("--fail-on-violation", code=4)
        trend = [row for row in self.listed("--trend") if row["rule"] == "Paid"]
        self.assertEqual(picked(trend, "cases failed"), [(3,), (2,), (2,)])

        self.write("log.csv", LOG)
        self.assertEqual(picked([self.changes()], "early", "never"), [("still open", "new")])

    def test_a_baseline_carries_its_reviews(self):
        self.save_rows(
            "old.csv", [row | {"status": "accepted"} for row in self.findings().values()]
        )
        self.check("--baseline", "old.csv", "--fail-on-violation", "--findings", "old.csv")
        self.check("--baseline", "old.csv", "--fail-on-violation")
        self.write("log.csv", LOG.replace("900.20", "9000"))
        self.check("--baseline", "old.csv", "--fail-on-violation", code=4)

    def test_what_was_not_looked_at_is_not_gone(self):
        self.check("--save-run")
        self.assertEqual(self.changes("--period", "2024-03-20..")["late"], "not checked")
        self.assertEqual(self.changes("--scope", "F Pay")["never"], "not checked")
        self.assertEqual(self.changes("--as-of", "2024-03-03")["early"], "not in this log")
        self.write("log.csv", LOG.replace("late,Bill", "other,Bill"))
        self.assertEqual(self.changes()["late"], "not in this log")
        self.rules(Paid=PAID.replace("Pay", "Pai"))
        self.assertEqual(self.changes()["never"], "not checked")

    def test_appending(self):
        again = "never,Bill,2024-03-02 09:00,Ann,900.20,Acme,s3\n"
        twice = "open,Pay,2024-04-11 09:00,Bob,50,Acme,s9\n" * 2
        self.write("may.csv", HEADER + again + twice)
        self.write("june.csv", HEADER + twice + again)
        self.write("bad.csv", "case,activity\n1,Bill\n")
        self.rules(Paid=PAID, Once='every case has "Pay" at most 1 time', Small=SMALL)
        self.check("--append", "may.csv")
        self.check("--append", "bad.csv", code=1)
        self.check("--append", "may.csv", code=1)
        self.check("--append", "june.csv", "--findings", "f.csv")
        self.assertEqual(
            picked(self.rows("f.csv"), "rule", "case"),
            [("Paid", "early"), LATE, NEVER, ("Once", "open"), ("Small", "never")],
        )
        self.assertIn("Pay 2 times", self.findings()["Once", "open"]["reason"])


if __name__ == "__main__":
    unittest.main()

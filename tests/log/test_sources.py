"""Zips, several files, case tables, and files of other kinds."""

import bz2
import gzip
import hashlib
import json
import lzma
import os
import subprocess
import unittest

import dltl
from sources import SourceTest, traces, values
from workbook_files import relationships, sheet, workbook, zipped

HEADER = "case,activity,time\n"
MAY = HEADER + "1,Order,2024-05-30 10:00\n2,Order,2024-05-31 10:00\n"
JUNE = "activity;time;case\nPay;2024-06-01 10:00;1\n"
BOTH = {"1": ["Order", "Pay"], "2": ["Order"]}
NAME = '<string key="concept:name" value="{}"/>'
XES = f"<log><trace>{NAME.format(1)}<event>{NAME.format('Prüfung')}</event></trace></log>"
BOOK = workbook(sheet(["case", "activity", "time"], [1, "Pay", (45444.5, 1)]), formats=[22])


class Kinds(SourceTest):
    def test_content_goes_before_the_name(self):
        for name, content in [
            ("log.xml", XES),
            ("log.csv", '<?xml version="1.0"?>\n<!-- An export -->' + XES),
            ("log.xes", ('<?xml version="1.0" encoding="UTF-16"?>' + XES).encode("utf-16")),
            ("log.xls", "case\tactivity\r\n1\tPrüfung\r\n".encode("utf-16")),
            ("log.txt", "\ufeffcase\tactivity\n1\tPrüfung".encode("utf-16-be")),
            ("log.dat", "activity,case\nPrüfung,1\n"),
            ("log.dat", "aE\n1,Prüfung\n"),
            ("log.csv", "<n>,case,activity\n5,1,Prüfung\n"),
            ("log.csv", workbook(sheet(["case", "activity"], [1, "Prüfung"]))),
        ]:
            with self.subTest(content=content[:40]):
                self.assertEqual(traces(self.load(content, name)), {"1": ["Prüfung"]})

    def test_other_kinds_are_named(self):
        office = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
        binary = {"_rels/.rels": relationships([("officeDocument", "xl/workbook.bin")])}
        for kind, content in [
            ("MXML", '<?xml version="1.0"?><WorkflowLog><Process/></WorkflowLog>'),
            ("JSON", gzip.compress(b'[{"case": 1}]')),
            ("an old .xls", office + "Workbook".encode("utf-16-le")),
            ("a password-protected workbook", office + "EncryptedPackage".encode("utf-16-le")),
            ("an OpenDocument", zipped({"mimetype": "", "content.xml": ""})),
            ("a binary .xlsb", zipped(binary)),
            ("a web page", "\r\n<TABLE border=1><tr><td>Caf\xe9".encode("latin-1")),
            ("a web page", "<!DOCTYPE html>\n<html>".encode("utf-16")),
            ("an Excel 2003", '<?xml version="1.0"?><?mso-application?><Workbook/>'),
            ("a PDF", b"%PDF-1.7\n\xe2\xe3"),
            ("a bzip2", bz2.compress(MAY.encode())),
            ("an xz", lzma.compress(MAY.encode())),
            ("a 7z", b"7z\xbc\xaf\x27\x1c"),
        ]:
            for name in ["log.csv", "log.xes", "log.xls", "log.other"]:
                with self.subTest(kind, name=name), self.refused(f"{name}: this is {kind}"):
                    self.load(content, name)

    def test_nothing_may_follow_a_gzip_stream(self):
        first, second = MAY.encode(), b"1,Pay,2024-06-01 10:00\n"
        log = self.load(gzip.compress(first) + gzip.compress(second), "log.csv.gz")
        self.assertEqual(traces(log), BOTH)
        for rest, message in [
            (second, "after its end"),
            (b"\0", "after its end"),
            (b"\x1f", "trunc"),
        ]:
            with self.refused(message):
                self.load(gzip.compress(first) + rest, "log.csv.gz")


class Zips(SourceTest):
    def test_the_log_is_found_among_other_files(self):
        others = {
            "__MACOSX/d/._log.csv": "\0",
            "d/README.txt": MAY,
            "notes.txt": "Made in May",
            "DATA.xml": "<metadata/>",
            "figure.png": "",
        }
        for name, content, expected in [
            ("d/log.csv", JUNE, "Pay"),
            ("log.txt", JUNE, "Pay"),
            ("log.xlsx", BOOK, "Pay"),
            ("log.xes.gz", gzip.compress(XES.encode()), "Prüfung"),
            ("log.mod", "aE\n1,a\n", "a"),
        ]:
            with self.subTest(name):
                log = self.load(zipped(others | {name: content}), "é.zip")
                self.assertEqual(traces(log), {"1": [expected]})

    def test_several_logs_are_one_or_are_named(self):
        self.assertEqual(traces(self.load(zipped({"5.csv": MAY, "6.csv": JUNE}), "a.zip")), BOTH)
        for other in [{"b.xes": XES}, {"b.csv": "case,Region\n1,North\n"}]:
            content = zipped({"a.csv": JUNE} | other)
            with self.refused("holds 'a.csv' and 'b.*sheet="):
                self.load(content, "a.zip")
            self.assertEqual(traces(self.load(content, "a.zip", sheet="a.csv")), {"1": ["Pay"]})

    def test_faults_name_the_file_inside(self):
        for members, message in [
            ({"a.csv": MAY + "1,2,3,4\n"}, r"a\.zip/a\.csv.*4"),
            ({"a.pdf": "%PDF-1.4"}, "a.pdf: this is a PDF"),
            ({"b.zip": zipped({"a.csv": MAY})}, "a zip inside a zip"),
            ({}, "holds no log"),
        ]:
            with self.subTest(message), self.refused(message):
                self.load(zipped(members), "a.zip")


class SeveralFiles(SourceTest):
    def both(self, first, second, name="june.csv", **options):
        return dltl.Log.load([self.write("may.csv", first), self.write(name, second)], **options)

    def test_cases_go_on_across_files(self):
        self.assertEqual(traces(self.both(MAY, JUNE)), BOTH)
        self.assertEqual(traces(self.both(MAY, BOOK, "june.xlsx")), BOTH)

    def test_no_event_is_doubled(self):
        with self.refused("given twice"):
            dltl.Log.load([self.write("may.csv", MAY), f"{self.folder}/./may.csv"])
        overlapping = JUNE + "Order;2024-05-31T10:00:00;2\n"
        with self.refused("overlap.*line 3 of june.csv.*drop_duplicates=True"):
            self.both(MAY, overlapping)
        self.assertEqual(traces(self.both(MAY, overlapping, drop_duplicates=True)), BOTH)
        row = "case,activity,time,Exported\n1,a,2024-05-30 10:00,{}\n"
        with self.refused("overlap"):
            self.both(row.format("x"), row.format("y"))
        rows = "Row,case,activity,Posting Date,V\n1,1,a,2024-05-{},5\n2,1,b,2024-05-{},{}\n"
        later = "Row,case,activity,Posting Date,V\n1,1,b,2024-05-21,{}\n2,1,c,2024-05-22,5\n"
        with self.refused("overlap"):
            self.both(rows.format(20, 21, 7), later.format(7))
        self.assert_reports(self.both(rows.format(20, 21, 7), later.format(9)), "may overlap")

    def test_files_that_write_things_differently(self):
        for first, second in [("007", "7"), ("4711", "4711.0")]:
            with self.refused(f"one case as '{first}' and '{second}'"):
                self.both(f"case,activity\n{first},a\n", f"case,activity\n{second},b\n")
        german = "case;activity;V\n1;a;1.200\n"
        with self.refused("decimals or thousands.*decimal="):
            self.both(german, "case,activity,V\n2,a,12.50\n")
        self.assertEqual(values(self.both(german, "case;activity;V\n2;a;2,5\n"), "V"), [1200, 2.5])

    def test_each_file_lists_the_newest_first(self):
        may = HEADER + "1,d,2024-05-14\n1,c,2024-05-14\n1,b,2024-05-13\n1,a,2024-05-12\n"
        june = HEADER + "1,f,2024-06-14\n1,e,2024-06-13\n"
        self.assertEqual(traces(self.both(may, june)), {"1": list("abcdef")})

    def test_faults_name_their_file(self):
        with self.refused(r"june\.csv.*3"):
            self.both(MAY, JUNE + "a;b;c;d\n")
        with self.refused("june.xes: only CSV files and workbooks"):
            self.both(MAY, XES, "june.xes")


class CaseTables(SourceTest):
    def join(self, table, log=MAY, name="log.csv", **options):
        return self.load(log, name, case_table=self.write("cases.csv", table), **options)

    def test_its_columns_belong_to_each_event(self):
        table = "Region;Case ID;Limit;Due\nNorth;1;2,5;2024-07-01\nSouth;9;7;2024-07-02\n"
        log = self.join(table, MAY + "1,Pay,2024-06-01 10:00\n", atom="case:Region")
        self.assertEqual(values(log, "case:Region"), ["North", "North", None])
        self.assertEqual(values(log, "case:Limit"), [2.5, 2.5, None])
        self.assertEqual(values(log, "case:Due"), [1719792000, 1719792000, None])
        self.assertEqual(log.atomics, {"Order", "Pay", "North"})
        self.assert_reports(log, "lacks 1 case, whose values are missing: '2'")
        self.assert_reports(log, "1 row for no case")

    def test_its_dates_and_people_are_read_as_the_logs_are(self):
        table = "case,Due,Sent,Created By\n1,1900-01-01,20240701,BOB\n2,2024-07-01,00000000,Al\n"
        log = self.join(table, "case,activity,user\n1,a,Bob\n2,a,Bob\n")
        self.assertEqual(values(log, "case:Due"), [None, 1719792000])
        self.assertEqual(values(log, "case:Sent"), [1719792000, None])
        self.assertEqual(values(log, "case:Created By"), ["Bob", "Al"])

    def test_with_xes_and_a_type(self):
        log = self.join("case,Code\n1,12\n", XES, "log.xes", type="case:Code=text")
        self.assertEqual(values(log, "case:Code"), ["12"])

    def test_types_go_to_their_own_table(self):
        log = self.join("case,V\n1,12\n", "case,activity,V\n1,a,5\n", type="case:V=text")
        self.assertEqual((values(log, "case:V"), values(log, "V")), (["12"], [5]))

    def test_ids_match_as_numbers_where_that_is_safe(self):
        events = "case,activity\n007,a\n08,a\n8,a\n9.0,a\n"
        log = self.join("case,V\n7,1\n8,2\n9,3\n", events)
        self.assertEqual(values(log, "case:V"), [1, None, 2, 3])

    def test_an_id_of_two_columns(self):
        events = "Order,Item,activity\n1,10,a\n1,20,a\n"
        log = self.join("Item,Order,V\n20,1,5\n10,1,6\n", events, case=["Order", "Item"])
        self.assertEqual(values(log, "case:V"), [6, 5])

    def test_on_another_sheet_of_the_log(self):
        sheets = {"Cases": sheet(["Case", "V"], [1, 5]), "Log": sheet(["Case", "Step"], [1, "a"])}
        log = self.load(workbook(sheets), case_table=self.folder / "log.xlsx")
        self.assertEqual(values(log, "case:V"), [5])

    def test_faults(self):
        for table, message in [
            ("case,V\n1,a\n2,b\n1,c\n", "repeated at line 4"),
            ("case,V\n8,a\n", "none of the log's cases"),
            ("Vendor,V\n1,a\n", "needs the case ids under 'case'"),
            ("case,W\n1,a\n", "'case:W', which the log has"),
        ]:
            with self.subTest(message), self.refused(f"cases.csv.*{message}"):
                self.join(table, "case,activity,case:W\n1,a,x\n")


class Console(SourceTest):
    def setUp(self):
        super().setUp()
        for name, text in [("may", MAY), ("june", JUNE), ("cases", "case,V\n1,5\n2,6\n")]:
            self.write(f"{name}.csv", text)
        options = {"log-file": ["june.csv"], "case-table": "cases.csv"}
        rules = [{"name": "r", "formula": "F Pay & x.(\"(x)x['case:V'] == 5\")"}]
        log = {"path": "may.csv", "options": options}
        self.write("w.dltlw", json.dumps({"version": 2, "log": log, "rules": rules}))

    def run_with(self, *flags):
        command = [os.environ["DLTL_MC"], "--workspace=w.dltlw", "--no-interactive", *flags]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        return done.stdout + done.stderr

    def test_another_log_replaces_all_files_but_the_case_table(self):
        self.assertIn("\n1,1,50.0,", self.run_with())
        self.assertIn("\n1,0,100.0,", self.run_with("--log-file=june.csv"))
        self.assertIn("\n0,2,0.0,", self.run_with("--log-file=may.csv"))
        self.assertIn("\n1,1,50.0,", self.run_with("--log-file=june.csv", "--log-file=may.csv"))

    def test_every_file_is_protected_and_in_the_report(self):
        (self.folder / "cases.csv").chmod(0o600)
        self.run_with("--report=r.html")
        report = self.folder / "r.html"
        for name in ["may.csv", "june.csv", "cases.csv"]:
            self.assertIn("would overwrite", self.run_with(f"--formula=_EXPORT {name}"))
            digest = hashlib.sha256((self.folder / name).read_bytes()).hexdigest()
            self.assertIn(digest, report.read_text("utf-8"))
        if os.name == "posix":
            self.assertEqual(report.stat().st_mode & 0o077, 0)


if __name__ == "__main__":
    unittest.main()

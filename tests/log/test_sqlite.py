"""Logs in SQLite files."""

import sqlite3
import unittest
from contextlib import closing

import dltl
from sources import SourceTest, column, console, traces


class Sqlite(SourceTest):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "a #1?.db"
        self.run_sql("""
            CREATE TABLE "the ""log"".1" (case_id, activity, timestamp, amount, zip, scan);
            INSERT INTO "the ""log"".1" VALUES
                (9007199254740993, 'Pay', '2024-03-02 10:00:00.000001', 1.234, '007', NULL),
                (9007199254740993, 'Order', '2024-03-01', NULL, '12', zeroblob(99)),
                (2, 'Örder', '2024-03-01', 5, NULL, NULL)""")

    def run_sql(self, script):
        with closing(sqlite3.connect(self.path)) as database:
            database.executescript(script)

    def test_the_only_table_is_read_with_its_types(self):
        log = dltl.Log.load(self.path, decimal="comma")
        self.assertEqual(traces(log), {"2": ["Örder"], "9007199254740993": ["Order", "Pay"]})
        self.assertEqual(column(log, "amount"), [5, None, 1.234])
        self.assertEqual(column(log, "zip"), [None, "12", "007"])
        self.assertEqual(column(log, "timestamp")[2], 1709373600.000001)
        self.assert_reports(log, "left out the binary data in 'scan'")

    def test_a_table_or_a_query_is_chosen(self):
        self.run_sql("CREATE VIEW Few AS SELECT 1 AS case_id, 'a;b' AS activity")
        with self.refused("has 'Few' and 'the \"log\".1'; choose one with table="):
            dltl.Log.load(self.path)
        self.assertEqual(traces(dltl.Log.load(self.path, table="few")), {"1": ["a;b"]})
        query = (
            "-- All; of it\n"
            "WITH q AS (SELECT * FROM few WHERE activity = 'a;b') SELECT * FROM q; -- done"
        )
        self.assertEqual(traces(dltl.Log.load(self.path, query=query)), {"1": ["a;b"]})
        for options, message in [
            ({"table": "Few; DROP TABLE x"}, "has no table"),
            ({"query": "SELECT nope"}, "no such column: nope"),
            ({"query": "SELECT * FROM few WHERE 0"}, "the log is empty"),
            ({"query": "SELECT 1", "table": "Few"}, "does not go with"),
        ]:
            with self.refused(message):
                dltl.Log.load(self.path, **options)

    def test_a_url_in_place_of_a_file_is_not_quoted(self):
        for flag, url in {
            "--graph": "odbc://u:s3cret@none",
            "--baseline": "mysql://u:s3cret/1@none/db",
            "--rules": "jdbc:sqlserver://none;password=s3cret",
            "--findings": "postgresql://u:s3cret@none/db",
        }.items():
            done = console("--log-file", self.path, "--strict", flag, url)
            self.assertTrue(done.stderr.startswith(f"Error: {flag} takes no URL"), done.stderr)
            self.assertNotIn("s3cret", done.stdout + done.stderr)

    def test_nothing_is_written(self):
        before = self.path.read_bytes()
        for query in [
            'DELETE FROM "the ""log"".1"',
            'WITH a AS (SELECT 1) DELETE FROM "the ""log"".1"',
            f"VACUUM INTO '{self.folder}/copy'",
            "SELECT 1); CREATE TABLE b (c",
        ]:
            with self.assertRaises(dltl.Error):
                dltl.Log.load(self.path, query=query)
        self.assertEqual(
            (self.path.read_bytes(), list(self.folder.iterdir())), (before, [self.path])
        )

    def test_a_fault_midway_gives_no_log(self):
        rows = (
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30000) "
            "SELECT i AS case_id, "
        )
        self.assertEqual(
            dltl.Log.load(self.path, query=rows + "'a' AS activity FROM n").n_events, 30000
        )
        with self.refused("malformed JSON"):
            dltl.Log.load(self.path, query=rows + "json(iif(i < 20000, 1, 'x')) AS activity FROM n")
        self.path.write_bytes(self.path.read_bytes()[:5000])
        with self.refused("truncated"):
            dltl.Log.load(self.path)


if __name__ == "__main__":
    unittest.main()

"""Logs on a real PostgreSQL server, by its own driver and through ODBC."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import unittest
from contextlib import suppress
from datetime import datetime

import dltl
import postgresql
from sources import SourceTest, column, console, outcomes, traces

SETUP = """
CREATE DOMAIN pause AS interval;
CREATE TABLE events (
    case_id bigint, activity char(9), timestamp timestamptz, plain timestamp, due date,
    amount numeric(12, 3), share real, fee money, urgent boolean, took pause,
    code text, uid uuid, tags int[], more jsonb, scan bytea, clock time);
INSERT INTO events VALUES (
    9007199254740993, 'Pay', '2024-10-27 02:30:00.000001+01', '2024-03-31 04:30', '2024-04-01',
    1.234, 0.1, 1200.5, true, '1 day 2 hours',
    '007', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{1,2}', '{"a": 1}', '\\x01ff', '14:30');
INSERT INTO events (case_id, activity, timestamp, due, share)
    VALUES (9007199254740993, 'Örder', '2024-10-27 02:45+02', 'infinity', 'NaN');
CREATE SCHEMA "My Schema";
CREATE VIEW "My Schema"."Log.1" AS SELECT 1 AS case_id, 'a' AS activity, 1 AS n;
CREATE VIEW many AS
    SELECT i / 5 AS case_id, 'step ' || i % 5 AS activity, date '2024-01-01' + i % 5 AS timestamp
    FROM generate_series(0, 199999) AS i;
CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM events RETURNING 1';
"""


def setUpModule():
    global server
    server = unittest.enterModuleContext(postgresql.running())
    server.sql(SETUP)


def instant(text):
    return datetime.fromisoformat(text).timestamp()


def odbc(port=None):
    return (
        f"odbc://ann:{postgresql.IN_URL}@?Driver=PostgreSQL Unicode&Server=127.0.0.1&"
        f"Port={port or server.port}&Database=postgres"
    )


def cutting_relay(test, most_bytes):
    """The port of a relay to the server, which hangs up after so much of the answer."""
    listener = test.enterContext(socket.create_server(("127.0.0.1", 0)))

    def copy(source, target, left):
        with suppress(OSError):
            while left > 0 and (data := source.recv(min(left, 65536))):
                target.sendall(data)
                left -= len(data)
            target.shutdown(socket.SHUT_RDWR)

    def serve():
        with (
            listener.accept()[0] as client,
            socket.create_connection(("127.0.0.1", server.port)) as other,
        ):
            threading.Thread(target=copy, args=(client, other, 1 << 30), daemon=True).start()
            copy(other, client, most_bytes)

    threading.Thread(target=serve, daemon=True).start()
    return listener.getsockname()[1]


class Reading(SourceTest):
    def test_types_and_nulls(self):
        log = dltl.Log.load(server.url, table="EVENTS", decimal="comma")
        self.assertEqual(traces(log), {"9007199254740993": ["Örder", "Pay"]})
        self.assertEqual(
            column(log, "timestamp"),
            [instant("2024-10-27 00:45Z"), instant("2024-10-27 01:30:00.000001Z")],
        )
        for name, value in {
            "plain": instant("2024-03-31 02:30Z"),
            "due": instant("2024-04-01 00:00+02"),
            "amount": 1.234,
            "share": 0.1,
            "fee": 1200.5,
            "urgent": True,
            "took": 93600,
            "code": "007",
            "uid": "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
            "tags": "{1,2}",
            "more": '{"a": 1}',
            "scan": "01ff",
            "clock": "14:30:00",
        }.items():
            self.assertEqual(column(log, name), [None, value], name)

    def test_hours_are_those_of_the_server_unless_a_zone_is_named(self):
        rule = 'every "Pay" happens between 02:00 and 03:00'
        self.assertEqual(outcomes(server.url, rule, "--table=events"), {"passed": 1})
        self.assertEqual(
            outcomes(server.url, rule, "--table=events", "--time-zone=UTC"), {"failed": 1}
        )

    def test_tables_and_queries(self):
        with self.refused("has 'My Schema.Log.1', 'events' and 'many'"):
            dltl.Log.load(server.url)
        with self.refused("in any order"):
            dltl.Log.load(server.url, table="My Schema.Log.1")
        self.assertEqual(
            traces(dltl.Log.load(server.url, table="My Schema.Log.1", order_by="n")), {"1": ["a"]}
        )
        query = (
            "SELECT 1 AS case_id, activity FROM events WHERE activity <> '?;%1' ORDER BY timestamp;"
        )
        self.assertEqual(traces(dltl.Log.load(server.url, query=query)), {"1": ["Örder", "Pay"]})
        self.assertEqual(dltl.Log.load(server.url, table="public.many").n_events, 200_000)
        with self.refused('column "nope" does not exist$'):
            dltl.Log.load(server.url, query="SELECT nope")

    def test_odbc(self):
        log = dltl.Log.load(odbc(), table="events")
        self.assertEqual(set(traces(log)["9007199254740993"]), {"Örder", "Pay"})
        self.assertEqual(set(column(log, "amount")), {1.234, None})
        self.assertEqual(set(column(log, "plain")), {instant("2024-03-31 04:30Z"), None})
        self.assertIn(instant("2024-10-27 02:30:00.000001Z"), column(log, "timestamp"))
        # This machine's clocks skipped that time.
        query = "SELECT 1 AS case_id, 'a' AS activity, timestamp '2024-03-31 02:30' AS timestamp"
        done = console(
            "--log-file",
            odbc(),
            "--query",
            query,
            "--format=json",
            '--formula=every "a" happens between 02:00 and 03:00',
            env=os.environ | {"TZ": "Europe/Rome"},
        )
        self.assertEqual(json.loads(done.stdout)["outcomes"]["passed"], 1)

    def test_nothing_is_written(self):
        for url in [server.url, odbc()]:
            for query in [
                "DELETE FROM events",
                "SELECT wipe()",
                "WITH gone AS (DELETE FROM events RETURNING *) SELECT * FROM gone",
                "SELECT 1) q; COMMIT; DELETE FROM events; SELECT * FROM (SELECT 1",
                "SELECT $$'$$; COMMIT; DELETE FROM events; SELECT $$'$$",
            ]:
                with self.assertRaises(dltl.Error):
                    dltl.Log.load(url, query=query)
                self.assertEqual(server.sql("SELECT count(*) FROM events"), "2", query)


class Interruptions(SourceTest):
    def test_a_lost_connection_gives_no_log(self):
        for most_bytes in [2_000, 40_000, 3_000_000]:
            for url in [
                lambda port: server.url.replace(str(server.port), str(port)),
                odbc,
            ]:
                with self.refused("cannot read the database"):
                    dltl.Log.load(url(cutting_relay(self, most_bytes)), table="many")
        ended = (
            "SELECT *, CASE WHEN case_id = 30000 THEN pg_terminate_backend(pg_backend_pid()) "
            "END AS ended FROM many"
        )
        with self.refused("cannot read the database"):
            dltl.Log.load(server.url, query=ended)

    def test_cancelling_stops_the_server_too(self):
        def wait_until_sleepers_are(count):
            for _ in range(600):
                if (
                    server.sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                    == count
                ):
                    return
                time.sleep(0.1)
            self.fail(f"there are never {count}")

        code = "import dltl, sys; dltl.Log.load(sys.argv[1], query='SELECT pg_sleep(3000)')"
        with subprocess.Popen(
            [sys.executable, "-c", code, server.url], stderr=subprocess.PIPE
        ) as loading:
            self.addCleanup(loading.kill)
            wait_until_sleepers_are("1")
            loading.send_signal(signal.SIGINT)
            self.assertIn(b"KeyboardInterrupt", loading.communicate(timeout=60)[1])
        wait_until_sleepers_are("0")


class Secrets(SourceTest):
    def test_no_output_has_the_password(self):
        for url in [
            server.url,
            f"{server.plain_url}?sslmode=disable&password={postgresql.IN_URL}",
            odbc(),
        ]:
            done = console(
                "--log-file",
                url,
                "--table=events",
                "--formula=F Pay & false",
                "--formula=_WRITE",
                "--report=r.html",
                "--findings=f.csv",
                "--strict",
                cwd=self.folder,
            )
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn("127.0.0.1", (self.folder / "r.html").read_text())
            self.assertNotIn(
                "s3cr",
                done.stdout
                + done.stderr
                + "".join(it.name + it.read_text(errors="replace") for it in self.folder.iterdir()),
            )
        self.assertNotIn("s3cr", dltl.Log.load(server.url, table="events").path)

    def test_no_error_has_it_either(self):
        start = f"127.0.0.1:{server.port}/postgres"
        for flags in [
            [f"postgresql://ann:s3cr@{start}"],
            [f"postgresql://ann:{postgresql.PASSWORD}@{start}"],
            [f"postgresql://ann:1/s3cr@{start}"],
            [f"postgresql://ann:1#s3cr@{start}"],
            [f"{server.plain_url}?sslpassword=s3cr"],
            ["odbc://?Driver=x;PWD=s3cr"],
            [server.url, "--case-table", server.url],
            [server.url, "--log-file", server.url],
        ]:
            done = console("--log-file", *flags)
            self.assertIn("Error", done.stderr)
            self.assertNotIn("s3cr", done.stdout + done.stderr)

    def test_a_url_of_another_kind_is_not_quoted(self):
        for scheme in ["postgresql+psycopg2", "mysql", "jdbc:postgresql"]:
            done = console("--log-file", f"{scheme}://u:s3cret@127.0.0.1:1/db")
            self.assertIn("must start with postgresql://", done.stderr)
            self.assertNotIn("s3cret", done.stdout + done.stderr)

    def test_only_the_outer_order_by_orders_rows(self):
        rows = "SELECT case_id, activity {} FROM many WHERE case_id < 2 {}"
        for inner, end in [(", rank() OVER (ORDER BY activity)", ""), ("", "-- order by")]:
            with self.refused("order"):
                dltl.Log.load(server.url, query=rows.format(inner, end))
        log = dltl.Log.load(server.url, query=rows.format("", "ORDER BY (activity) DESC"))
        self.assertEqual(traces(log)["0"][0], "step 4")

    def test_a_workspace_connects_only_with_consent(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        listener.setblocking(False)
        workspace = {
            "version": 2,
            "rules": [{"name": "paid", "formula": "F Pay"}],
            "log": {"options": {"table": "events"}},
        }
        workspace["log"]["url"] = f"postgresql://127.0.0.1:{listener.getsockname()[1]}/x"
        self.assertIn(
            "add --connect",
            console("--workspace", self.write("w.dltlw", json.dumps(workspace))).stderr,
        )
        self.assertRaises(BlockingIOError, listener.accept)
        theirs = workspace | {"log": {"path": "x.db", "options": {"query": "SELECT 1"}}}
        path = self.write("w.dltlw", json.dumps(theirs))
        done = console("--workspace", path, "--log-file", workspace["log"]["url"])
        self.assertIn("and run: SELECT 1; if you trust that, give it as the --query", done.stderr)
        self.assertRaises(BlockingIOError, listener.accept)
        workspace["log"]["url"] = server.plain_url
        done = console(
            "--workspace",
            self.write("w.dltlw", json.dumps(workspace)),
            "--connect",
            "--fail-on-violation",
            env=os.environ | {"PGPASSWORD": postgresql.PASSWORD},
        )
        self.assertEqual(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    unittest.main()

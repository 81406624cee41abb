"""The importable module, as a notebook uses it."""

import contextlib
import io
import pickle
import signal
import subprocess
import sys
import tempfile
import time
import types
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import dltl
from dltl import graph
from dltl.evaluator import Evaluator
from dltl.log import I_ATOM, I_POS, Log
from dltl.parser import parse_formula
from dltl.session import Session

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
ORDERS = EXAMPLES / "orders" / "orders.mod"


def session_on_orders(props=None):
    return Session(Log.load(ORDERS), props, out=io.StringIO(), err=io.StringIO())


class LogTest(unittest.TestCase):
    def test_describes_itself(self):
        log = Log.load(str(ORDERS.with_suffix("")))
        self.assertEqual((log.n_traces, log.n_events), (5, 18))
        self.assertEqual(log.sorted_ids, [f"order-{n}" for n in range(1, 6)])
        self.assertEqual(log.atomics, {"place", "approve", "pay", "ship", "cancel"})
        self.assertEqual(log.column_index, {"Hour": 2, "Clerk": 3, "Amount": 4, "Tags": 5})

    def test_has_a_graph(self):
        folder = EXAMPLES / "synthea"
        log = Log.load(folder / "clinic", ontology=folder / "concepts.ttl")
        props = types.SimpleNamespace(size=lambda event: len(graph.triples(event)))
        session = Session(log, props, out=io.StringIO(), err=io.StringIO())
        session.execute(f"_LOAD m {folder / 'propositions.rq'}")
        self.assertEqual(session.check_formula('F x.("(x)m.any_neoplasm(x)")')[0].yes, 9)
        self.assertEqual(session.check_formula('x.("(x)PROP.size(x) == 4")')[0].yes, 50)
        self.assertRaises(RuntimeError, graph.triples, "e:outside-a-check")
        self.assertRaises(dltl.Error, Log.load, ORDERS, graph=[folder / "missing.nq"])

    def test_events_are_tuples(self):
        trace = Log.load(ORDERS).traces["order-2"]
        self.assertEqual(trace[3], (4, {"ship"}, 41.0, "Ines", 950.0, {"fragile", "insured"}))
        self.assertEqual((trace[3][I_POS], trace[3][I_ATOM]), (4, {"ship"}))
        self.assertEqual(trace[3]["Clerk"], "Ines")
        self.assertEqual(pickle.loads(pickle.dumps(trace)), trace)

    def test_reads_csv_with_options(self):
        path = EXAMPLES / "purchase-to-pay" / "purchases.csv"
        self.assertEqual(Log.load(path).n_traces, 20)
        with self.assertRaisesRegex(dltl.Error, "Absent"):
            Log.load(path, case="Absent")

    def test_takes_the_settings_of_outcomes(self):
        def outcomes(formula, **settings):
            session = Session(Log.load(path, **settings), out=io.StringIO(), err=io.StringIO())
            return [
                [k for k, n in it.outcomes.items() if n] for it in session.check_formula(formula)
            ]

        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "log.csv")
            path.write_text(
                "case,activity,time\n1,Bill,2024-03-01T23:30Z\n1,Close,2024-03-09T00:00Z\n"
            )
            paid = "G (Bill -> F Pay)"
            self.assertEqual(outcomes(paid, closed_after="Close"), [["failed"]])
            self.assertEqual(
                outcomes(paid, closed_after="Close", as_of="2024-03-05"), [["pending"]]
            )
            self.assertEqual(outcomes("G !Bills"), [])
            self.assertEqual(outcomes("G !Bills", known_activity="Bills"), [["passed"]])
            saturday = 'x.("(x)weekday(x[time]) == 5")'
            self.assertEqual(outcomes(saturday), [["failed"]])
            self.assertEqual(outcomes(saturday, time_zone="Europe/Rome"), [["passed"]])

    def test_a_missing_file_raises(self):
        with self.assertRaises(FileNotFoundError):
            Log.load(EXAMPLES / "absent")


class SessionTest(unittest.TestCase):
    def test_summarises_each_formula_of_a_macro(self):
        session = session_on_orders()
        self.assertTrue(session.execute("_SET ?step pay, cancel"))
        summaries = session.check_formula("F ?step")
        self.assertEqual(
            [(each.formula, each.yes, each.no, each.pct) for each in summaries],
            [("F pay", 4, 1, 80.0), ("F cancel", 1, 4, 20.0)],
        )
        self.assertIsInstance(summaries[0].seconds, float)
        session.execute("_WHO")
        self.assertRegex(session.out.getvalue(), r"^4,1,80.0,.*\n1,4,20.0,.*\norder-5 \n$")
        self.assertFalse(session.execute("_BYE"))

    def test_replies_are_dicts(self):
        session = session_on_orders()
        (checked,) = session.ask("G (cancel -> O place)")
        self.assertEqual((checked["satisfied"], checked["vacuous"]), (5, 4))
        self.assertEqual(session.ask("F cancel")[0]["percent"], 20)
        self.assertEqual(
            session.ask("_WHO"), [{"command": "_WHO", "of": "F cancel", "ids": ["order-5"]}]
        )
        self.assertEqual(session.ask("_SET ?m a"), [])
        self.assertEqual(session.ask("F ("), [])
        self.assertIn("Syntax error", session.err.getvalue())
        self.assertEqual(session.out.getvalue(), "")

    def test_a_summary_is_what_was_printed(self):
        session = session_on_orders()
        (summary,) = session.check_formula("F pay")
        self.assertEqual(session.out.getvalue(), summary.line() + "\n")

    def test_runs_shell_lines(self):
        session = session_on_orders()
        session.execute("@echo hi")
        self.assertEqual(session.out.getvalue().strip(), "hi")
        self.assertEqual(
            session.ask("@exit 7"), [{"command": "@exit 7", "output": "", "exit_code": 7}]
        )
        self.assertEqual(session.err.getvalue(), "Error: the shell command exited with 7\n")

    def test_a_syntax_error_gives_no_summary(self):
        session = session_on_orders()
        self.assertEqual(session.check_formula("F ("), [])
        self.assertIn("Syntax error", session.err.getvalue())

    def test_results_are_columns(self):
        session = session_on_orders()
        session.execute("F cancel")
        session.execute("F cancel")
        verdicts = [False, False, False, False, True]
        self.assertEqual(
            session.trace_results(),
            {
                "case": session.log.sorted_ids,
                "events": [4, 4, 3, 4, 3],
                "F cancel": verdicts,
                "F cancel (2)": verdicts,
            },
        )

    def test_props_may_change_between_checks(self):
        props = types.SimpleNamespace(COLUMNS={})
        session = session_on_orders(props)
        for limit, expected in [(100, 2), (500, 4)]:
            props.is_small = lambda event, limit=limit: event[props.COLUMNS["Amount"]] < limit
            self.assertEqual(session.check_formula('x.("(x)PROP.is_small(x)")')[0].yes, expected)

    def test_threads_do_not_mix_up_columns(self):
        def is_one(event):
            time.sleep(0.001)  # Lets the other thread run.
            return event[props.COLUMNS["V"]] == 1

        def check(columns):
            trace = [(n, set(), *(int(name == "V") for name in columns)) for n in range(50)]
            index = {name: place for place, name in enumerate(columns, 2)}
            return Evaluator(index, props).eval_formula(formula, trace)

        props = types.SimpleNamespace(COLUMNS={}, is_one=is_one)
        formula = parse_formula('x.("(x)PROP.is_one(x)")')
        with ThreadPoolExecutor() as threads:
            self.assertEqual(list(threads.map(check, ["VW", "WV"])), [[True] * 50] * 2)

    def test_an_edited_log_is_refused(self):
        for edit in (lambda log: log.traces.pop("order-1"), lambda log: log.sorted_ids.pop()):
            session = session_on_orders()
            edit(session.log)
            with self.assertRaisesRegex(dltl.Error, "cannot be edited"):
                session.execute("place")

    def test_loads_a_file(self):
        session = session_on_orders()
        session.execute(f"_LOAD shop {ORDERS.with_name('policies.py')}")
        self.assertEqual(session.check_formula('x.("(x)shop.is_person(x[Clerk])")')[0].yes, 2)

    def test_ctrl_c_stops_a_check_and_keeps_the_session(self):
        def spin():
            signal.raise_signal(signal.SIGINT)
            while True:
                pass

        signal.signal(signal.SIGINT, signal.default_int_handler)
        session = session_on_orders(types.SimpleNamespace(spin=spin))
        with self.assertRaises(KeyboardInterrupt):
            session.execute('x.("(x)PROP.spin()")')
        self.assertEqual(session.check_formula("place")[0].yes, 5)


class EvaluatorTest(unittest.TestCase):
    def test_gives_a_bool_for_each_event(self):
        log = Log.load(ORDERS)
        evaluator = Evaluator(log.column_index)
        formula = parse_formula('x.(X F y.("(x,y)y[Clerk] == x[Clerk]"))')
        trace = log.traces["order-1"]
        self.assertEqual(evaluator.eval_formula(formula, trace), [True, False, False, False])
        for each in log.traces.values():
            self.assertEqual(
                evaluator.eval_formula(formula, each), evaluator.eval_formula(formula, list(each))
            )

    def test_props_may_change_between_calls(self):
        log = Log.load(ORDERS)
        props = types.SimpleNamespace()
        evaluator = Evaluator(log.column_index, props)
        formula = parse_formula('X x.("(x)PROP.f(x[Clerk])")')
        for clerk, expected in [("Web", [0, 1, 0, 0]), ("Ines", [0, 0, 1, 0])]:
            props.f = clerk.__eq__
            self.assertEqual(evaluator.eval_formula(formula, log.traces["order-2"]), expected)

    def test_takes_a_trace_that_no_log_holds(self):
        trace = [(1, {"a", "b"}, 1), (2, set(), "one"), (3, frozenset("b"), None)]
        truth = Evaluator({"V": 2}).eval_formula
        self.assertEqual(truth(parse_formula("b & !a"), trace), [False, False, True])
        self.assertEqual(truth(parse_formula('x.("(x)x[V] is None")'), trace), [False, False, True])
        with self.assertWarnsRegex(UserWarning, "TypeError"):
            truth(parse_formula('x.("(x)x[V] > 0")'), trace)
        with self.assertRaises(TypeError):
            truth(parse_formula("a"), [(1, {"a"})])

    def test_a_syntax_error_gives_no_formula(self):
        with contextlib.redirect_stderr(io.StringIO()) as printed:
            self.assertIsNone(parse_formula("a &"))
        self.assertIn("Syntax error", printed.getvalue())


class ConsoleTest(unittest.TestCase):
    def test_runs_as_a_module(self):
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "dltl", "--log-file", ORDERS, "--formula", "F pay"]
            output = subprocess.check_output(command, cwd=folder, text=True)
        self.assertIn("4,1,80.0,", output)


class SemanticDltlNamesTest(unittest.TestCase):
    """The values are those that SemanticDLTL 1.1.0 gives."""

    def test_a_session_shows_its_state(self):
        session, policies = session_on_orders(), ORDERS.with_name("policies.py")
        self.assertEqual(session.log.attrib_desc, ["aStep", "nHour", "sClerk", "nAmount", "@Tags"])
        lines = ["_SET ?a pay, ship\n", "_RANGE ?n 1,3", "F ?a", f"_LOAD m {policies}"]
        self.assertTrue(session.run(lines))
        self.assertEqual(session.macros, {"?a": ("pay", "ship"), "?n": ("1", "2", "3")})
        self.assertEqual(session.loaded_modules, {"m": str(policies)})
        self.assertFalse(session.run(["F cancel", "_BYE", "F place"]))
        self.assertEqual(session.checked_forms, ["F pay", "F ship", "F cancel"])

    def test_statistics_and_summaries(self):
        log = Log.load(ORDERS)
        truth = Evaluator(log.column_index).eval_formula(
            parse_formula("F pay"), log.traces["order-1"]
        )
        self.assertEqual(dltl.evaluator.results_statistics(truth), (1, 3, 1, 0.75))
        self.assertEqual(dltl.CheckSummary("f", 1, 2, 33.33, 0.0).line(), "1,2,33.33,0.0")

    def test_main_returns_the_exit_code(self):
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
            self.assertEqual(dltl.cli.main(["--log-file", str(ORDERS), "--formula", "F pay"]), 0)
            self.assertEqual(dltl.cli.main(["--log-file", "absent", "--formula", "true"]), 1)
            self.assertRaisesRegex(SystemExit, "2", dltl.cli.main, ["--unheard-of"])
        self.assertIn("\n4,1,80.0,", out.getvalue())

    def test_names_mean_the_same_in_a_slice_of_a_trace(self):
        log = Log.load(EXAMPLES / "purchase-to-pay/purchases.csv")
        evaluator, trace = Evaluator(log.column_index), log.traces["PO-001"]
        for text in ("F Pay_Invoice", 'x.(F y.("(x,y)y[time] - x[time] > 5 * DAY"))'):
            whole = evaluator.eval_formula(parse_formula(text), trace)
            self.assertTrue(whole[1])
            for part in (trace[1:], list(trace)[1:], [tuple(it) for it in trace[1:]]):
                self.assertEqual(evaluator.eval_formula(parse_formula(text), part), whole[1:])


if __name__ == "__main__":
    unittest.main()

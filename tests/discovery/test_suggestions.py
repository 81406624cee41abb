"""--suggest, on seeded logs with planted rules and on noise. DLTL_SEEDS makes it a soak test."""

import os
import random
import unittest
from pathlib import Path

import planted
from discovering import ConsoleCase

SEEDS = int(os.environ.get("DLTL_SEEDS", "3"))
SHARED = Path(os.environ.get("DLTL_SHARED_DIR", Path(__file__).resolve().parents[3] / "shared"))


def sentences(suggestions):
    return [it["sentence"] for it in suggestions]


class SuggestionsTest(ConsoleCase):
    def plant(self, seed=0, cases=1500):
        made = planted.Planted(seed, cases)
        planted.write(self.log, made.rows)
        return made

    def assert_true_to_their_counts(self, *flags):
        suggestions = self.objects("--suggest", *flags)
        counts = [it["outcomes"] for it in suggestions]
        self.assertGreater(len(counts), 5)
        self.assertEqual(
            [it["outcomes"] for it in self.check(sentences(suggestions), *flags)], counts
        )
        text = self.run_console("--suggest", *flags).stdout
        (self.folder / "found.rules").write_text(text, encoding="utf-8")
        checked = self.objects("--rules", self.folder / "found.rules")
        self.assertEqual([it["outcomes"] for it in checked], counts)
        self.assertIn(f"\n# {counts[0]['passed']:,} passed, ", text)
        has_none = [it["failed"] == 0 for it in counts]
        self.assertEqual(has_none, sorted(has_none))
        return suggestions

    def test_nine_in_ten_planted_rules_are_among_the_first_25(self):
        found = []
        for seed in range(SEEDS):
            made = self.plant(seed)
            first = self.objects("--suggest")[:25]
            exceptions = self.failed_cases(sentences(first))
            self.assertEqual(len({frozenset(it) for it in exceptions}), len(exceptions))
            self.assertGreaterEqual(len({it["kind"] for it in first}), 8)
            for rule, cases in made.broken.items():
                found.append(
                    (rule, any(len(cases & it) >= 0.8 * len(cases | it) for it in exceptions))
                )
        self.assertEqual(len(found), 15 * SEEDS)
        missed = [rule for rule, is_found in found if not is_found]
        self.assertLessEqual(10 * len(missed), len(found), missed)

    def test_the_sentences_are_the_planted_ones(self):
        made = self.plant()
        expected = {
            'every "Ask" is followed by "Answer"',
            'every "Ship" is preceded by "Pack"',
            'every case has "Sign" at most 1 time',
            'every case starts with "Open"',
            'every case ends with "Close"',
            f'every "Send" is followed by "Receive" within {made.limit} days',
            'no "Grant" is preceded by "Request" with the same resource',
            'every "Return" is preceded by "Borrow" with the same resource',
            'every "Charge" is preceded by "Quote" with the same Amount',
            'every "Refund" is preceded by "Claim" with Amount >= Amount of the trigger',
            f'every "Order" with Amount > {made.threshold} is preceded by "Approve"',
            'every "Post" happens on a working day',
            'every "Post" happens between 08:00 and 18:00',
            'for each Vendor, no "Bill" is preceded by "Bill" with the same Amount',
            'for each [Invoice No], no "Bill" is preceded by "Bill"',
        }
        found = set(sentences(self.assert_true_to_their_counts()))
        self.assertEqual(expected - found, set())
        self.assertNotIn('every "Send" is followed by "Receive"', found)

    def test_noise_gives_none(self):
        for seed in range(4 * SEEDS):
            planted.write(self.log, planted.noise(seed))
            self.assertEqual(sentences(self.objects("--suggest")), [], seed)

    def test_settings_in_force_are_stated_and_others_only_proposed(self):
        self.plant(cases=600)
        text = self.run_console("--suggest").stdout
        self.assertIn('\n# a case is closed after "Close"\n', text)
        flags = ["--closed-after", "Close", "--working-hours", "Monday to Friday 08:00 to 18:00"]
        found = sentences(self.assert_true_to_their_counts(*flags, "--as-of", "2024-12-01"))
        self.assertIn('every "Post" happens in working hours', found)
        self.assertNotIn("# a case is closed", self.run_console("--suggest", *flags).stdout)

    def test_the_hours_of_the_log_are_proposed(self):
        rows = [row for row in planted.Planted(0).rows if row["activity"] == "Post"]
        planted.write(self.log, rows)
        self.assertIn(
            "\n# working hours Monday to Friday 08:00 to 18:00\n",
            self.run_console("--suggest").stdout,
        )

    def test_own_rules_are_left_out_in_any_form(self):
        self.plant()
        before = set(sentences(self.objects("--suggest")))
        own = self.folder / "own.rules"
        own.write_text(
            'every "Send" is followed by "Receive" within 90 days\n'
            "Precedence[Pack, Ship]\nG (Ask -> F Answer)\n",
            encoding="utf-8",
        )
        gone = before - set(sentences(self.objects("--suggest", "--rules", own)))
        self.assertEqual({it.split('"')[1] for it in gone}, {"Send", "Ship", "Ask"})

    def test_an_own_formula_without_exceptions_is_left_out(self):
        self.plant()
        kept = [it for it in self.objects("--suggest") if it["kind"] == "order"][-1]
        self.assertEqual(kept["outcomes"]["failed"], 0)
        (self.folder / "own.rules").write_text(kept["formula"], encoding="utf-8")
        found = self.objects("--suggest", "--rules", self.folder / "own.rules")
        self.assertNotIn(kept["sentence"], sentences(found))

    def test_smooth_delays_give_no_deadline(self):
        rng = random.Random(1)
        for gap in (lambda: 3600 * rng.paretovariate(1.2), lambda: 86400 * rng.gauss(5, 1)):
            rows = []
            for case in range(1000):
                time = planted.after(planted.START, rng.uniform(0, 3e7))
                for activity in "ABCD":
                    rows.append(
                        {
                            "case": case,
                            "activity": activity,
                            "time": (time := planted.after(time, gap())),
                        }
                    )
            planted.write(self.log, rows)
            kinds = {it["kind"] for it in self.objects("--suggest")}
            self.assertEqual(kinds & {"order", "deadline"}, {"order"})

    def test_the_threads_make_no_difference(self):
        self.plant(cases=500)
        self.assertEqual(*(self.run_console("--suggest", "--threads", n).stdout for n in "13"))

    def test_names_stay_text(self):
        rows = planted.Planted(0, 500).rows
        odd = {"Ask": 'A "*" # ?x', "Answer": "line\nbreak: [b]", "Pack": "*"}
        planted.write(
            self.log, [{**it, "activity": odd.get(it["activity"], it["activity"])} for it in rows]
        )
        found = sentences(self.assert_true_to_their_counts())
        self.assertIn(r'every "Ship" is preceded by "\u{2a}"', found)
        self.assertTrue(any("break" in it and "#" in it for it in found))

    def test_flags_that_ask_for_a_check_are_refused(self):
        self.plant(cases=30)
        for flags in (["--formula", "true"], ["--findings", "f.csv"], ["--format", "csv"]):
            self.assertIn("--suggest", self.run_console("--suggest", *flags, code=2).stderr)

    @unittest.skipUnless(SHARED.is_dir() or os.environ.get("DLTL_REQUIRE_SHARED"), "no shared data")
    def test_public_logs(self):
        for name, known in [
            (
                "sepsis.xes.gz",
                'every "ER Registration" with Infusion = true is followed by "IV Antibiotics"',
            ),
            ("receipt.csv.gz", "every event happens on a working day"),
            ("helpdesk.xes.gz", 'every case ends with "Closed"'),
            (
                "road-traffic-100.xes",
                'every "Insert Fine Notification" is followed by "Add penalty" within 60 days',
            ),
        ]:
            self.log = SHARED / "logs" / name
            self.assertIn(known, sentences(self.assert_true_to_their_counts())[:25])


if __name__ == "__main__":
    unittest.main()

"""Random sentences on random logs: the console against plain loops, and against itself.

DLTL_SEEDS=200 makes it a soak test. Each seed is one log.
"""

import json
import os
import random
import tempfile
import unittest
from collections import Counter, defaultdict
from pathlib import Path

from console import OUTCOMES, in_order, run, write_rules
from plain_loops import FAILED, NOT_APPLICABLE, PASSED, Loops
from random_logs import KINDS, random_log
from random_sentences import Writer

SEEDS = max(int(os.environ.get("DLTL_SEEDS", "0")), len(KINDS))


def draw(seed):
    dice = random.Random(seed)
    log = random_log(dice, KINDS[seed % len(KINDS)])
    writer = Writer(dice, log)
    return log, [writer.sentence() for _ in range(60 if log.has("long") else 120)], writer


def allows(judgements, outcome, count):
    return judgements.count({outcome}) <= count <= sum(outcome in it for it in judgements)


def difference(result, cases, triggers):
    """How a result departs from the loops' judgements, if it does."""
    if not result or not cases:  # A scope that leaves no case is an error.
        return "refused" if cases else "not refused" if result else None
    judgements, counts = list(cases.values()), [result["outcomes"][it] for it in OUTCOMES]
    if sum(counts) != len(cases) or not all(allows(judgements, *it) for it in enumerate(counts)):
        wanted = Counter(" or ".join(OUTCOMES[n] for n in sorted(it)) for it in judgements)
        return f"{result['outcomes']}, not {dict(wanted)}"
    failed = result["violating_activations"]
    if triggers is not None and (failed is None or not allows(triggers, FAILED, failed)):
        return f"{failed} failed triggers, not {triggers.count({FAILED})}"
    return None


def findings_in(path):
    """By the rule's name."""
    found = defaultdict(list)
    for row in map(json.loads, path.read_text().splitlines()):
        found[row["rule"]].append(row)
    return found


def figures(result, keys=("outcomes", "activations", "violating_activations")):
    return result and {key: result[key] for key in keys}


class AgainstLoops(unittest.TestCase):
    def check(self, folder, log, sentences):
        """Returns the judgements of all cases."""
        path, settings, loops = log.save(folder), log.settings(), Loops(log)
        rules = write_rules(folder / "sentences.rules", settings, sentences)
        listed = folder / "findings.jsonl"
        objects, messages = run(path, "--rules", rules, "--findings", listed)
        findings = findings_in(listed)
        results = in_order(objects, sentences)
        naive = in_order(run(path, "--rules", rules, "--engine", "naive")[0], sentences)

        formulas = [it and it["formula"] for it in results]
        typed = folder / "typed.txt"
        typed.write_text("".join(f"{it['sentence']}\n_WHO_NOT\n" for it in results if it))
        rules = write_rules(folder / "formulas.rules", settings, formulas)
        objects, _ = run(path, "--rules", rules, "--formula-file", typed, "--findings", listed)
        findings_of_formulas = findings_in(listed)
        as_formulas = in_order(objects, sentences)
        read_back = [it for it in objects if "rule" not in it]
        self.assertEqual(len(read_back), 2 * sum(map(bool, results)))

        judgements = []
        for n, (sentence, result) in enumerate(zip(sentences, results, strict=True)):
            cases, triggers = loops.check(sentence)
            judgements += cases.values()
            again, who = (read_back.pop(0), read_back.pop(0)) if result else (None, None)
            with self.subTest(sentence.text):
                self.assertIsNone(difference(result, cases, triggers), None if result else messages)
                self.assertEqual(figures(naive[n]), figures(result), "the naive engine")
                # A formula on a .mod log has no pending or unknown of its own.
                keys = [("satisfied", "violated")] if log.has("mod") else []
                self.assertEqual(
                    figures(as_formulas[n], *keys), figures(result, *keys), formulas[n]
                )
                if result:
                    self.check_findings(findings[result["rule"]], result, triggers)
                    self.check_findings(findings_of_formulas[result["rule"]], as_formulas[n])
                    keys = ("sentence", "formula", "outcomes")
                    self.assertEqual(figures(again, keys), figures(result, keys), "read back")
                    for case, judgement in cases.items():
                        is_listed = {it not in (NOT_APPLICABLE, PASSED) for it in judgement}
                        self.assertIn(case in who["ids"], is_listed, case)
        return judgements

    def check_findings(self, rows, result, triggers=None):
        """Each case has the outcome of its worst finding."""
        worst = {
            row["case"]: row["outcome"]
            for row in sorted(rows, key=lambda it: OUTCOMES.index(it["outcome"]))
        }
        unmet = {it: result["outcomes"][it] for it in ("pending", "unknown", "failed")}
        self.assertEqual(Counter(worst.values()), +Counter(unmet))
        self.assertEqual(len({row["id"] for row in rows}), len(rows))
        for row in rows:
            self.assertRegex(row["reason"] or "", r"\w.*\.$", row)
        if triggers is not None:
            for outcome in unmet:
                count = sum(row["outcome"] == outcome for row in rows)
                self.assertTrue(allows(triggers, OUTCOMES.index(outcome), count), outcome)

    def test_an_unknown_trigger_has_not_failed_though_its_case_surely_has(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "log.csv").write_text("case,activity,n\n1,a,\n1,a,1\n1,a,1\n")
        rule = 'x.(G (a -> X "(x)x[n] > 0"))'
        (result,), _ = run(folder / "log.csv", "--formula", rule)
        self.assertEqual((result["activations"], result["violating_activations"]), (3, 1))

    def test_random_sentences(self):
        offered, taken, judgements = set(), set(), []
        for seed in range(SEEDS):
            log, sentences, writer = draw(seed)
            offered |= writer.offered
            taken |= writer.taken
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                judgements += self.check(Path(folder), log, sentences)
        self.assertEqual(offered - taken, set(), "forms that were never tried")
        sure = Counter(OUTCOMES[min(it)] for it in judgements if len(it) == 1)
        for outcome in OUTCOMES:
            self.assertGreater(sure[outcome], len(judgements) / 100, outcome)
        self.assertGreater(sure.total(), 0.97 * len(judgements), "too much is left open")


if __name__ == "__main__":
    unittest.main()

"""Runs the manual's commands and formulas, by the language that each code block names.

console  `$ ` starts a command, `DLTL -> ` its input, and the other lines must be in its output
sh       commands that must succeed
dltl     statements that must run without a warning on one of the examples
rules    a rules file that must run without a warning on the purchases
text     nothing to run
"""

import gzip
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import manual

BUILD = Path(os.environ["DLTL_MC"]).parents[1]
WITH_FRAMES = manual.ROOT / "build/test-venv/bin/python"
PURCHASES = "--log-file examples/purchase-to-pay/purchases.csv"
ORDERS = "--log-file examples/orders/orders.mod"
CLINIC = (
    "--log-file examples/synthea/clinic.mod --ontology examples/synthea/concepts.ttl "
    "--propositions examples/synthea/propositions.rq"
)
STARTERS = ["purchase-to-pay", "order-to-cash", "service-desk", "clinical-pathway"]
COMPLAINT = re.compile(r".*\b(?:error|warning):.*", re.IGNORECASE)
SENTENCE = re.compile(r"(every|no|for each|in cases) ")
# These build, install, or need another checker. Each has its reason, or what runs it instead.
NOT_RUN = {
    "packaging/": "packaging/linux/try-on-clean-debian, or the workflow",
    "sudo apt install": "packaging/linux/try-on-clean-debian",
    "pip install": "packaging/linux/try-on-clean-debian, or it needs the network",
    "cmake --": "packaging/quickstart and tests/package",
    "cpack ": "packaging/quickstart",
    "tests/bench/run": "it takes many minutes",
    "tests/cross/soak.py": "cross/against_naive runs a sample",
    "tests/rules/soak.py": "rules/against_naive runs a sample",
    "semanticdltl": "only the benchmark installs it",
    "autfilt": "it belongs to Spot",
}


def is_run(command):
    return not any(mark in command for mark in NOT_RUN)


def without_seconds(text):
    return re.sub(r"^(\d+,\d+,[\d.]+),[\d.]+$", r"\1", text, flags=re.MULTILINE)


def statements_of(block):
    """An indented line continues the one before it."""
    return re.sub(r"\n +", " ", block.text).splitlines()


def steps_of(transcript):
    """Each command, with its input and its output."""
    for part in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        command, rest = re.split(r"(?<![\\|])\n", part, maxsplit=1)
        lines = rest.splitlines()
        typed = [line.removeprefix("DLTL -> ") for line in lines if line.startswith("DLTL -> ")]
        shown = [line for line in lines if not line.startswith("DLTL -> ")]
        yield command, "".join(line + "\n" for line in typed), "\n".join(shown)


class Manual(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(manual.ROOT / "examples", self.folder / "examples")
        (self.folder / "build").mkdir()
        for name in ("bin", "python"):
            (self.folder / "build" / name).symlink_to(BUILD / name)

    def shell(self, command, typed=""):
        path = f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", command],
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=self.folder,
            env={**os.environ, "PATH": path, "PYTHONDONTWRITEBYTECODE": "1"},
        )

    def output_of(self, command, typed=""):
        done = self.shell(command, typed)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}")
        self.assertEqual(COMPLAINT.findall(done.stdout), [], command)
        return done.stdout

    def generate(self, starter):
        script = f"examples/starters/{starter.replace('-', '_')}.py"
        return self.output_of(f"'{sys.executable}' {script}")

    def some_blocks(self, language, pages=manual.PAGES):
        found = manual.blocks(language, pages)
        self.assertTrue(found)
        return found

    def test_every_block_says_what_it_is(self):
        here = {"console", "sh", "dltl", "python", "text"}
        files = {"rules", "sparql", "decl", "mod", "json"}
        in_package_test = {"cpp", "cmake"}
        for block in manual.blocks():
            self.assertIn(block.language, here | files | in_package_test, block.place)
            if block.language in in_package_test:
                self.assertIn("library.md", block.place)
            if block.language in ("text", "console"):
                self.assertNotRegex(block.text, r"\A(dltl-|DLTL ->)", block.place)
        for page in manual.PAGES:
            self.assertNotRegex(manual.prose(page), r"\n\n    ", f"{page} has an indented block")

    def test_transcripts(self):
        for block in self.some_blocks("console"):
            for command, typed, shown in steps_of(block.text):
                if is_run(command):
                    with self.subTest(block.place):
                        output = self.output_of(command, typed).replace("DLTL -> ", "")
                        self.assertTrue(shown)
                        self.assertIn(
                            f"\n{without_seconds(shown)}\n", "\n" + without_seconds(output)
                        )

    def test_commands(self):
        for block in self.some_blocks("sh"):
            for command in filter(is_run, re.split(r"(?<![\\|])\n", block.text.rstrip())):
                with self.subTest(block.place):
                    self.output_of(command)

    def test_formulas(self):
        for block in self.some_blocks("dltl"):
            statements = "\n".join(statements_of(block)) + "\n"
            runs = [
                self.shell(f"dltl-mc {log} --no-interactive --strict", statements)
                for log in (PURCHASES, ORDERS, CLINIC)
            ]
            with self.subTest(block.place):
                self.assertTrue(
                    any(run.returncode == 0 and not COMPLAINT.search(run.stdout) for run in runs),
                    "".join(run.stdout for run in runs),
                )

    def test_the_cookbook_names_the_cases_that_fail(self):
        rules = self.some_blocks("dltl", [manual.ROOT / "docs/cookbook.md"])
        self.assertGreaterEqual(len(rules), 20)
        for block in rules:
            with self.subTest(block.place):
                self.assertRegex(block.paragraph_before, r"Fails:|No\scase\sfails")
                named = re.findall(r"PO-\d+", block.paragraph_before)
                statements = statements_of(block)
                are_sentences = [bool(SENTENCE.match(each)) for each in statements]
                self.assertIn(are_sentences, ([True, False], [False]))
                for statement in statements:
                    output = self.output_of(f"dltl-mc {PURCHASES}", f"{statement}\n_WHO_NOT\n")
                    self.assertEqual(re.findall(r"PO-\d+", output), named, statement)

    def test_the_examples_sentences_and_formulas_agree(self):
        for log, name in [(PURCHASES, "purchase-to-pay"), (ORDERS, "orders")]:
            lines = (self.folder / "examples" / name / "rules.txt").read_text().splitlines()
            macros = [line for line in lines if line.startswith("_SET")]
            pairs = [pair for pair in itertools.pairwise(lines) if SENTENCE.match(pair[0])]
            self.assertTrue(pairs)
            self.output_of(f"dltl-mc {log} --strict --formula-file examples/{name}/rules.txt")
            for pair in pairs:
                command = f"dltl-mc {log} --no-interactive --strict 2>/dev/null"
                sentence, formula = (
                    without_seconds(self.output_of(command, "\n".join([*macros, rule, "_WHO_NOT"])))
                    for rule in pair
                )
                self.assertEqual(sentence, formula, pair)

    def test_the_starter_rules_find_what_was_planted(self):
        for name in STARTERS:
            with self.subTest(name):
                stem = f"examples/starters/{name}"
                output = self.output_of(
                    f"dltl-mc --log-file {stem}.csv.gz --rules {stem}.rules --strict --format json"
                )
                results = [json.loads(line) for line in output.splitlines() if line[:1] == "{"]
                self.assertGreaterEqual(len(results), 10)
                for result in results:
                    codes = {it["code"] for it in result["warnings"]}
                    self.assertLessEqual(codes, {"uncertain_scope"})
                    self.assertLess(result["outcomes"]["failed"], result["outcomes"]["passed"])
                    self.assertGreater(result["outcomes"]["failed"], 0, result["rule"])
                failed = {result["rule"]: result["outcomes"]["failed"] for result in results}
                planted = self.generate(name).splitlines()
                self.assertTrue(planted)
                for rule, cases in (line.split(": ") for line in planted):
                    self.assertEqual(failed[rule], len(cases.split()), rule)

    def test_the_starter_logs_are_what_their_generators_write(self):
        for name in STARTERS:
            log = f"examples/starters/{name}.csv.gz"
            (self.folder / log).unlink()
            self.generate(name)
            # The packed bytes depend on the version of zlib.
            written, committed = (
                gzip.decompress((root / log).read_bytes()) for root in (self.folder, manual.ROOT)
            )
            self.assertTrue(written == committed, log)

    def test_python(self):
        for block in self.some_blocks("python"):
            with self.subTest(block.place):
                output = self.output_of(f"PYTHONPATH=build/python '{WITH_FRAMES}' -", block.text)
                promised = re.findall(r"(?:^print\(.*  #|# Prints) (.*)", block.text, re.MULTILINE)
                self.assertEqual(
                    list(map(without_seconds, output.splitlines())),
                    list(map(without_seconds, promised)),
                )

    def test_files(self):
        clinic = "--log-file examples/synthea/clinic.mod"
        for language, name, flags in [
            ("mod", "shown.mod", "--log-file shown.mod --formula true"),
            ("json", "shown.dltlw", "--workspace shown.dltlw"),
            ("decl", "shown.decl", f"{PURCHASES} --rules shown.decl"),
            ("rules", "shown.rules", f"{PURCHASES} --rules shown.rules"),
            ("sparql", "shown.rq", f"{clinic} --propositions shown.rq --formula true"),
        ]:
            for block in self.some_blocks(language):
                text = block.text
                if text.startswith("ASK"):  # As the SPARQL editor reads it.
                    loaded = (self.folder / "examples/synthea/propositions.rq").read_text()
                    text = f"{loaded}\nDEFINE shown(EVENT $event)\n{text}"
                (self.folder / name).write_text(text, encoding="utf-8")
                with self.subTest(block.place):
                    self.assertRegex(self.output_of(f"dltl-mc {flags} --strict"), r"\n\d+,\d+,")

    def test_formulas_in_the_prose_parse(self):
        starts = re.compile(r"!?(W?[XY]\d*|[FGOH]\d*) [\w(!']|[a-z] (U|S|W|R|->|<->|&) |x\.\(")
        shown_as_wrong = {"F20 W a", "X Y F G O H U S true false"}
        formulas = [
            span
            for page, span in manual.code_spans()
            if starts.match(span)
            and not re.search(r"\.\.\.|\?", span)
            and span not in shown_as_wrong
        ]
        self.assertGreater(len(formulas), 40)
        # PER needs its attribute even to be read, and only the purchases have a Vendor.
        for log, by_vendor in [(ORDERS, False), (PURCHASES, True)]:
            typed = "".join(f"{each}\n" for each in formulas if ("[Vendor]" in each) == by_vendor)
            output = self.shell(f"dltl-mc {log} --strict", typed)
            self.assertEqual(re.findall(r"(?i).*\berror:.*\n.*", output.stdout), [])
            self.assertEqual(output.returncode, 0)

    def test_flags_and_commands_in_the_prose_exist(self):
        helps = self.output_of("for each in build/bin/dltl-*; do $each --help; done")
        helps += self.output_of(f"dltl-mc {ORDERS} --formula _HELP")
        word = re.compile(r"(?<![\w-])(?:--[a-z][a-z-]+|_[A-Z][A-Z_]+\b)")
        known = {*word.findall(helps), "--log", "_FOO"}  # An abbreviation, an unknown command.
        for page, span in manual.code_spans():
            if span.startswith(("-", "_", "dltl-")):
                self.assertEqual(set(word.findall(span)) - known, set(), page)

    def test_links(self):
        for page in manual.PAGES:
            for path, anchor in re.findall(
                r"\]\((?!https:)([^)#]*)#?([^)]*)\)", manual.prose(page)
            ):
                target = page.parent / path if path else page
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, manual.anchors(target))

    def test_the_readme_lists_every_page(self):
        readme = manual.prose(manual.ROOT / "README.md")
        for page in manual.ROOT.glob("docs/*.md"):
            self.assertIn(f"(docs/{page.name})", readme)


if __name__ == "__main__":
    unittest.main()

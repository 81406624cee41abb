"""Input past each limit of docs/limits.md is refused by name, under a cap on memory and work."""

import gzip
import itertools
import os
import resource
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "log"))
from workbook_files import sheet, workbook_parts, zipped  # noqa: E402

BIN = Path(os.environ["DLTL_MC"]).parent
MB = 1 << 20
MEMORY_CAP = 1024 * MB
CPU_SECONDS_CAP = 60  # It ends a program that works through the input instead of refusing it.
LONG = "a" * (16 * MB + 1)
TRIPLE = "<e:s> <e:p> <e:o> .\n"
XES = '<log><trace><event><string key="concept:name" value="a"/>{}</event></trace></log>'


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))


class Limits(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("log.mod", "aE,sEvent\nt,a&<e:g>\n")

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def write_packed(self, name, start, piece, megabytes):
        """A small archive that unpacks to that much."""
        member = gzip.compress((piece * (MB // len(piece) + 1)).encode())
        (self.folder / name).write_bytes(gzip.compress(start.encode()) + member * megabytes)
        return name

    def write_endless(self, name, start, line):
        os.mkfifo(self.folder / name)
        script = 'exec > "$0"; echo "$1"; exec yes "$2"'
        writer = subprocess.Popen(["sh", "-c", script, self.folder / name, start, line])
        self.addCleanup(writer.wait)
        self.addCleanup(writer.kill)
        return name

    def refused(self, message, *arguments, program="dltl-mc"):
        done = subprocess.run(
            [BIN / program, *arguments],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            preexec_fn=capped,
        )
        with self.subTest(message):
            self.assertIn(message, done.stderr[:2000])
            self.assertGreater(done.returncode, 0)
            self.assertLess(len(done.stderr), 2000)

    def in_console(self, message, *arguments, log="log.mod"):
        self.refused(message, "--log-file", log, "--strict", "--threads", "2", *arguments)

    def in_statements(self, message, *lines, log="log.mod"):
        self.in_console(message, "--formula-file", self.write("f.txt", "\n".join(lines)), log=log)

    def test_formulas(self):
        for opening, closing in [("(", ")"), ("!", ""), ("x.(", ")"), ("a U ", "")]:
            self.in_statements("limit of 1,000", opening * 500_000 + "a" + closing * 500_000)
        for opening, closing in [("(", ")"), ("-", ""), ("[", "]"), ("1+", "")]:
            self.in_statements("limit of 1,000", f'"(){opening * 500_000}1{closing * 500_000}"')
        self.in_statements("limit of 16 MB", LONG)
        self.in_statements("limit of 1,000,000,000", "X1000000001 a")
        self.in_statements("limit of 1,000,000", f'"()1 in [{"1," * 2_000_000}]"')
        self.in_statements("32 MB", "\"()'a' * 10**10\"")

    def test_sentences(self):
        self.write("log.csv", "case,activity,time,n\nt,a,2024-01-01,1\n")
        for message, ending in [
            ("1 MB", "has n is one of " + "1, " * MB + "1"),
            ("100", "has " + "(" * 100_000 + "n > 1" + ")" * 100_000),
            ("100", "has " + "not " * 100_000 + "n > 1"),
            ("100", "has " + "n + " * 100_000 + "n > 1"),
            ("100,000", 'is followed by "a" within 100001 working days'),
            ("1,000", 'is followed by "a" within 1001 years'),
        ]:
            self.in_statements(message, f'every "a" {ending}', log="log.csv")

    def test_macros(self):
        self.in_statements("limit of 100,000", "_RANGE ?n 1,10000000000")
        ranges = [f"_RANGE ?{name} 1,1000" for name in "abcd"]
        self.in_statements("limit of 100,000", *ranges, "X?a X?b X?c X?d a")
        self.in_statements("limit of 256 MB", "_RANGE ?n 1,100000", "X?n " + "a" * MB)
        doubling = [f"_SET ?m{i:02} ?m{i + 1:02} & ?m{i + 1:02}" for i in range(40)]
        self.in_statements("limit of", *doubling, "_SET ?m40 a", "?m00")

    def test_logs(self):
        for name, start in [
            ("a.mod.gz", "aE\nt,"),
            ("a.csv.gz", "case,activity\nt,"),
            ("b.csv.gz", 'case,activity\nt,"\n'),
            ("a.xes.gz", '<log><trace><event><string key="k" value="'),
        ]:
            self.in_console("16 MB", log=self.write_packed(name, start, "a", 4000))
        columns = [f"c{i}" for i in range(5001)]
        wide = f"case,activity,{','.join(columns)}\nt,a{',1' * 5001}\n"
        self.in_console("limit of 5,000", log=self.write("wide.csv", wide))
        keys = "".join(f'<int key="{name}" value="1"/>' for name in columns)
        self.in_console("5,000", log=self.write("wide.xes", XES.format(keys)))
        nested = '<list key="k">' * 100_000 + "</list>" * 100_000
        self.in_console("limit of 1,000", log=self.write("deep.xes", XES.format(nested)))
        sparse = keys[: keys.index('<int key="c4900"')] + "</event><event>" * 250_000
        self.in_console("1,000,000,000", log=self.write("sparse.xes", XES.format(sparse)))

    def test_models(self):
        endless = "<place id='i'/><transition id='a'/><arc source='a' target='i'/>"
        net = self.write("n.pnml", f"<pnml><net>{endless}</net></pnml>")
        self.refused("limit of 5,000,000 states", "--model", net, "--strict", "--formula", "G a")
        self.refused("limit of 5,000 parts", "--model", net, "--strict", "--formula", "X999999 a")
        self.refused("too large for HOA", "--model", net, "--hoa", program="dltl-gen")
        many = ["--traces", "30000000", "--out", "x"]
        self.refused("limit of 20,000,000", "--model", net, *many, program="dltl-gen")
        final = "<place idref='o'><text>1</text></place>"
        never = f"<finalmarkings><marking>{final}</marking></finalmarkings>"
        stuck = self.write("s.pnml", f"<pnml><net>{endless}<place id='o'/>{never}</net></pnml>")
        self.refused("2,000,010 random steps", "--model", stuck, "--out", "x", program="dltl-gen")
        marking = "<initialMarking><text>1000000001</text></initialMarking>"
        full = self.write(
            "f.pnml", f"<pnml><net><place id='p'>{marking}</place>{endless}</net></pnml>"
        )
        self.refused("1,000,000,000", "--model", full)
        large = self.write_packed("n.pnml.gz", "<pnml>", " ", 4000)
        self.refused("limit of 32 MB", "--model", large)
        self.in_statements("limit of 1,000", "_PROB " + "!" * 500_000 + "T")

    def test_archives(self):
        self.in_console(
            "limit of 200 times", log=self.write_packed("a.mod.gz", "aE\n", " \n", 9000)
        )

    def test_zips(self):
        def archive(name, member, start, piece, megabytes):
            with (
                zipfile.ZipFile(
                    self.folder / name, "w", zipfile.ZIP_DEFLATED, compresslevel=1
                ) as it,
                it.open(member, "w") as file,
            ):
                file.write(start)
                for _ in range(megabytes):
                    file.write(piece * (MB // len(piece)))
            return name

        self.in_console(
            "limit of 200 times", log=archive("a.zip", "a.csv", b"case,activity\n", b"\n", 140)
        )
        varied = b"".join(b"%200d" % number for number in range(1000))
        self.in_console("512 MB", log=archive("b.zip", "a.xlsx", b"PK\3\4", varied, 560))

    def test_workbooks(self):
        header = ["case", "activity"]
        shared = '<c t="s"><v>0</v></c>'
        for parts in [
            workbook_parts(sheet(header, ["1", LONG])),
            workbook_parts(sheet(header, ["1", shared]), strings=f"<si><t>{LONG}</t></si>"),
        ]:
            (self.folder / "a.xlsx").write_bytes(zipped(parts))
            self.in_console("limit of 16 MB", log="a.xlsx")

    def test_json(self):
        for start in [
            '{"objectTypes": [], "eventTypes": [], "events": [',
            '{"resourceType": "Bundle", "entry": [',
        ]:
            self.write("a.json", start + " " * MB)
            os.truncate(self.folder / "a.json", 1025 * MB)
            self.in_console("limit of 1024 MB", log="a.json")

    def test_state_spaces(self):
        header = 'HOA: v1 Start: 0 AP: 41 "alive" ' + " ".join(f'"p{n}"' for n in range(40))
        header += " Acceptance: 1 Inf(0) --BODY-- "
        choices = "&".join(f"({n}|!{n})" for n in range(41))
        for message, body in [
            ("below 1,000,002", "State: 2000000"),
            ("nested more than 50", "State: 0 [" + "(" * 100_000),
            ("labels multiply out", f"State: 0 [{choices}] 0"),
        ]:
            self.refused(message, "--model", self.write("m.hoa", header + body))
        self.write("m.hoa", header + " " * MB)
        os.truncate(self.folder / "m.hoa", 513 * MB)
        self.refused("limit of 512 MB", "--model", "m.hoa")

    def test_what_outgrows_memory_before_its_limit(self):
        self.in_console("out of memory", log=self.write_endless("a.mod", "aE", "t,a"))
        quads = self.write_endless("a.nq", "", "<e:s> <e:p> <e:o> <e:g> .")
        self.in_console("out of memory", "--graph", quads)

    def test_small_files(self):
        def large(suffix):
            return self.write(f"large.{suffix}", "#" * (4 * MB + 1))

        self.in_console("limit of 4 MB", "--workspace", large("dltlw"))
        self.in_console("limit of 4 MB", "--rules", large("decl"))
        self.in_console("limit of 4 MB", "--rules", large("rules"))
        self.in_console("limit of 4 MB", "--propositions", large("rq"))
        self.in_console("limit of 4 MB", "--propositions", large("py"))
        self.refused("limit of 4 MB", "--model", large("json"), "--out", "a", program="dltl-gen")
        self.refused("limit of 4 MB", "-F", large("txt"), program="dltl-grind")

    def test_templates(self):
        many = self.write("many.mod", "aE\n" + "".join(f"t,a{i}\n" for i in range(1000)))
        self.in_statements("limit of 100,000", "_RULE Response[any, any]", log=many)
        self.in_statements("limit of 100", "_RULE Existence101[a]")

    def test_graphs(self):
        # Varied, so that it stays within the limit of archives.
        triples = "".join(f"{TRIPLE * 5}# {number}\n" for number in range(1000))
        turtle = self.write_packed("a.ttl.gz", "", triples, 600)
        self.in_console("512 MB", "--ontology", turtle)
        self.in_console("16 MB", "--graph", self.write_packed("a.nq.gz", "<e:", "a", 4000))
        for message, body in [
            ("64 variables", " ".join(f"{{ ?v{i} <e:p> <e:o> }}" for i in range(65))),
            ("64 triples", TRIPLE * 65),
            ("500", "{" * 100_000 + "}" * 100_000),
            ("500", "FILTER" + "(" * 100_000 + "1" + ")" * 100_000),
        ]:
            query = self.write("p.rq", f"DEFINE p(EVENT $x) ASK {{ GRAPH $x {{ {body} }} }}")
            self.in_console(message, "--propositions", query)

    def test_flags(self):
        self.refused("from 1 to 1024", "--log-file", "log.mod", "--threads", "1025")
        pairs = itertools.pairwise("abcdefghijkl")
        formula = " & ".join(f"({a} U {b})" for a, b in pairs)
        self.refused("limit of 64 MB", "-f", formula, "-m", "6", program="dltl-grind")
        for flags in [["--formulas", "1000001"], ["--formulas", "1", "--size", "201"]]:
            self.refused("the limits are", "--log-file", "log.mod", *flags, program="dltl-gen")


if __name__ == "__main__":
    unittest.main()

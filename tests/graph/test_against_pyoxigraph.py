"""The console's answers against pyoxigraph's. DLTL_SEEDS=200 makes it a soak test."""

import gzip
import json
import os
import random
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import random_sparql
from pyoxigraph import RdfFormat, Store, parse, serialize

SEEDS = int(os.environ.get("DLTL_SEEDS", "4"))
EVENTS = 24
QUERIES = 150
DECLARATIONS = {"$e": "EVENT", "$f": "EVENT", "$iri": "IRI <http://e/n>", "$text": "LITERAL"}
ARGUMENTS = {"$e": "x[Own]", "$f": "x[Other]", "$iri": "x[Node]", "$text": "x[Text]"}


def parameters_of(query):
    return [name for name in DECLARATIONS if re.search(re.escape(name) + r"\b", query)]


class Setting:
    """A log with one event in each trace, its graphs, and an ontology."""

    def __init__(self, dice):
        names = [f"<http://e/g{number}>" for number in range(EVENTS)]
        self.events = [
            {"$e": name, "$f": dice.choice(names[2:]), "$iri": dice.randrange(6), "$text": text}
            for name in names
            for text in [dice.choice(["a", "Ab", "b"])]
        ]
        # The nodes are in every graph, since pyoxigraph lets no path of no steps end outside it.
        self.ontology = [f"{node} <http://e/is> {node}" for node in random_sparql.NODES]
        self.ontology += [
            t for t in random_sparql.triples(dice, dice.choice([0, 4])) if "_:" not in t
        ]
        self.quads = [(triple, "") for triple in random_sparql.triples(dice, 5)]
        for name in names[2:]:
            own = random_sparql.triples(dice, dice.choice([0, 3, 6, 10, 50]))
            for key in "ab":
                item = dice.choice([*random_sparql.LITERALS, random_sparql.NODES[0], "_:b"])
                own.append(f"{name} <http://e/{key}> {item}")
            self.quads += [(triple, name) for triple in own]
        dice.shuffle(self.quads)

    def expected(self, queries):
        store = Store()
        shared = [(triple, name) for name in {n for _, n in self.quads} for triple in self.ontology]
        store.load(lines_of(self.quads + shared), RdfFormat.N_QUADS)

        def holds(query, event):
            terms = {
                **event,
                "$iri": f"<http://e/n{event['$iri']}>",
                "$text": f'"{event["$text"]}"',
            }
            text = re.sub(r"\$(e|f|iri|text)\b", lambda match: terms[match[0]], query)
            # pyoxigraph passes over an unknown graph that has no pattern of its own.
            return any(name == event["$e"] for _, name in self.quads) and bool(store.query(text))

        return [[str(n) for n, event in enumerate(self.events) if holds(q, event)] for q in queries]

    def actual(self, queries, dice, folder):
        rows = [f"{n},{'&'.join(map(str, event.values()))}" for n, event in enumerate(self.events)]
        (folder / "log.mod").write_text("\n".join(["sOwn,sOther,nNode,sText", *rows]))
        definitions, formulas = [], []
        for number, query in enumerate(queries):
            used = parameters_of(query)
            declared = ", ".join(f"{DECLARATIONS[name]} {name}" for name in used)
            definitions.append(f"DEFINE q{number}({declared}) {query}")
            formulas.append(
                f'x.("(x)PROP.q{number}({", ".join(ARGUMENTS[n] for n in used)})")\n_WHO'
            )
        (folder / "queries.rq").write_text("\n".join(definitions), encoding="utf-8")

        graph = saved(self.quads, dice.choice(["nq", "trig"]), folder / "graph", dice)
        shared = [(triple, "") for triple in self.ontology]
        ontology = saved(shared, dice.choice(["ttl", "nt", "rdf"]), folder / "ontology", dice)
        command = [os.environ["DLTL_MC"], "--log-file", "log.mod", "--propositions", "queries.rq"]
        command += [
            "--graph",
            graph,
            "--ontology",
            ontology,
            "--format",
            "json",
            "--safe",
            "--strict",
        ]
        done = subprocess.run(
            command, input="\n".join(formulas), cwd=folder, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, re.findall(r"Error.*\n.*\n.*", done.stderr) or done.stderr
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        return [sorted(reply["ids"], key=int) for reply in replies if "command" in reply]


def lines_of(quads):
    return "".join(f"{triple} {name} .\n" for triple, name in quads)


def saved(quads, suffix, stem, dice):
    """As pyoxigraph writes that format."""
    read = parse(lines_of(quads), RdfFormat.N_QUADS)
    data = serialize(read, format=RdfFormat.from_extension(suffix), prefixes={"e": "http://e/"})
    is_packed = dice.random() < 0.5
    path = stem.with_suffix(f".{suffix}.gz" if is_packed else f".{suffix}")
    path.write_bytes(gzip.compress(data) if is_packed else data)
    return path


class AgainstPyoxigraphTest(unittest.TestCase):
    def compare(self, make_query):
        undecided = 0
        for seed in range(SEEDS):
            dice = random.Random(seed)
            setting, maker = Setting(dice), random_sparql.Queries(dice)
            queries = [make_query(maker) for _ in range(QUERIES)]
            with tempfile.TemporaryDirectory() as folder:
                actual = setting.actual(queries, dice, Path(folder))
            for query, ours, theirs in zip(queries, actual, setting.expected(queries), strict=True):
                with self.subTest(seed=seed, query=query):
                    self.assertEqual(ours, theirs)
                undecided += 0 < len(theirs) < EVENTS - 2
        self.assertGreater(undecided, SEEDS * QUERIES / 5, "too few queries tell events apart")

    def test_patterns(self):
        self.compare(random_sparql.Queries.algebra)

    def test_filters(self):
        self.compare(random_sparql.Queries.filtering)


if __name__ == "__main__":
    unittest.main()

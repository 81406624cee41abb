"""Seeded random graphs, and random queries in the SPARQL that propositions may use."""

import re

XSD = "http://www.w3.org/2001/XMLSchema#"
NODES = [f"<http://e/n{number}>" for number in range(5)]
PREDICATES = [f"<http://e/p{number}>" for number in range(3)]
STRINGS = ['""', '"a"', '"Ab"', '"éa b"', '"a"@en', '"Ab"@en-gb', '"a\\n"', '"12"']
# Canonical, since pyoxigraph stores other spellings as these.
VALUES = [
    f'"{text}"^^<{XSD}{kind}>'
    for text, kind in [
        ("0", "integer"),
        ("2", "integer"),
        ("-3", "integer"),
        ("900000000000207008", "integer"),
        ("900000000000207009", "integer"),
        ("2.5", "decimal"),
        ("2", "double"),
        ("0.1", "float"),
        ("0.1", "decimal"),
        ("true", "boolean"),
        ("false", "boolean"),
        ("2024-01-01T10:00:00Z", "dateTime"),
        ("2024-01-01T11:00:00+01:00", "dateTime"),
        ("2024-01-03T00:00:00", "dateTime"),
        ("2024-01-02", "date"),
        ("2024-01-03", "date"),
    ]
] + ['"x"^^<http://e/type>', '"y"^^<http://e/type>']
LITERALS = STRINGS + VALUES
# pyoxigraph does not order truth values, and lets any term be at most itself.
ORDERED = [literal for literal in LITERALS if "boolean" not in literal and "type" not in literal]
PATTERNS = ['"a"', '"^A"', '"a$"', '"[b-z]+"', '"\\\\w \\\\w"', '"(a|É)(.)"', '"\\\\d"']


def triples(dice, count):
    def node():
        return "_:b" if dice.random() < 0.05 else dice.choice(NODES)

    def item():
        return dice.choice(LITERALS) if dice.random() < 0.3 else node()

    return [f"{node()} {dice.choice(PREDICATES)} {item()}" for _ in range(count)]


class Queries:
    """Each has the parameters $e and $f, which are events, $iri and $text."""

    def __init__(self, dice):
        self.dice = dice

    def variable(self):
        return "?" + self.dice.choice("abcd")

    def triple(self):
        pick, roll = self.dice.choice, self.dice.random
        subject = self.variable() if roll() < 0.8 else pick([*NODES, "$iri", "[]"])
        item = self.variable() if roll() < 0.7 else pick([*NODES, pick(LITERALS), "$iri", "$text"])
        verb = self.variable() if roll() < 0.1 else pick(PREDICATES) + pick(["", "", "", "*", "+"])
        if verb.endswith("*") and (subject == "$iri" or not (item in NODES or item[0] == "?")):
            verb = verb[:-1] + "+"  # pyoxigraph lets no path of no steps end outside the graph.
        return f"{subject} {verb} {item} ."

    def text(self, depth):
        pick = self.dice.choice
        if depth == 0 or self.dice.random() < 0.4:
            return pick([self.variable(), self.variable(), pick(STRINGS), "$text"])
        one, two = self.text(depth - 1), self.text(depth - 1)
        return pick(
            [
                f"{pick(['STR', 'LANG', 'UCASE', 'LCASE', 'ENCODE_FOR_URI'])}({one})",
                f"{pick(['STRBEFORE', 'STRAFTER', 'CONCAT'])}({one}, {two})",
                f"SUBSTR({one}, {pick('123')}{pick(['', ', 0', ', 1', ', 9'])})",
                f'REPLACE({one}, {pick(PATTERNS)}, "{pick(["", "Ab", "[$0]"])}")',
            ]
        )

    def value(self, depth):
        pick = self.dice.choice
        plain = [self.variable(), self.variable(), pick(LITERALS), pick(NODES), self.text(depth)]
        return pick([*plain, f"STRLEN({self.text(0)})", f"DATATYPE({self.variable()})"])

    def condition(self, depth):
        pick = self.dice.choice
        if depth > 0 and self.dice.random() < 0.4:
            one, two = self.condition(depth - 1), self.condition(depth - 1)
            return pick([f"!({one})", f"({one} && {two})", f"({one} || {two})"])
        one, two, text = self.value(1), self.value(1), self.text(2)
        return pick(
            [
                f"{one} {pick(['=', '!='])} {two}",
                f"{one} {pick(['<', '<=', '>', '>='])} {pick([f'STR({two})', pick(ORDERED)])}",
                f"BOUND({self.variable()})",
                f"{pick(['isIRI', 'isBlank', 'isLiteral', 'isNumeric'])}({one})",
                f"({pick([pick(VALUES), f'STR({one})', f'STRLEN({text})'])})",
                f"sameTerm({one}, {two})",
                f"{one} {pick(['IN', 'NOT IN'])} ({two}, {self.value(0)})",
                f"{pick(['CONTAINS', 'STRSTARTS', 'STRENDS'])}({text}, {self.text(1)})",
                f"REGEX({text}, {pick(PATTERNS)}{pick(['', ', ' + repr('i')])})",
                f"langMatches(LANG({self.variable()}), {pick(['en', 'EN-GB', '*'])!r})",
            ]
        )

    def group(self, depth):
        parts = []
        for _ in range(self.dice.randint(1, 3)):
            kind = self.dice.choice("ttttfoumgG" if depth > 0 else "tttf")
            if kind == "t":
                parts.append(self.triple())
            elif kind == "f":
                parts.append(f"FILTER({self.condition(1)})")
            elif kind == "u":
                parts.append(f"{self.group(depth - 1)} UNION {self.group(depth - 1)}")
            else:
                keyword = {"o": "OPTIONAL", "m": "MINUS", "g": "", "G": "GRAPH $f"}[kind]
                parts.append(f"{keyword} {self.group(depth - 1)}")
        return "{ " + " ".join(parts) + " }"

    def algebra(self):
        return f"ASK {{ GRAPH $e {self.group(3)} {self.dice.choice(['', '', self.group(1)])} }}"

    def filtering(self):
        """Each event has one ?a and one ?b, so that no other solution hides a wrong answer."""
        condition = re.sub(r"\?c", "?a", self.condition(2))
        return f"ASK {{ GRAPH $e {{ $e <http://e/a> ?a ; <http://e/b> ?b FILTER({condition}) }} }}"

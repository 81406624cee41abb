"""The knowledge graph of the log being checked, for Python propositions."""

from typing import Any

from dltl._runtime import graph_source
from dltl.log import Event

__all__ = ["IRI", "BlankNode", "Literal", "ask", "triples"]


class IRI(str):
    """Without angle brackets."""

    __slots__ = ()


class BlankNode(str):
    """Its label, which means nothing outside the loaded graph."""

    __slots__ = ()


class Literal(str):
    """Its text. `language` and `datatype` are empty for a plain string."""

    language = ""
    datatype = ""


Term = IRI | BlankNode | Literal


def ask(query: str, /, **arguments: Any) -> bool:
    """Answers a SPARQL ASK query, with each `$name` bound to the argument of that name.

    An argument that follows GRAPH is an event or the IRI of its graph. Any other is a literal,
    unless it is an `IRI`.
    """
    iris = {name for name, value in arguments.items() if isinstance(value, IRI)}
    plain = {name: _plain(value) for name, value in arguments.items()}
    return graph_source.current()[0](query, plain, iris)


def triples(event: Event | str) -> list[tuple[Term, Term, Term]]:
    """The subjects, predicates and objects of the event's own graph, without the ontology."""
    found = graph_source.current()[1](_plain(event))
    return [(_term(*subject), _term(*verb), _term(*item)) for subject, verb, item in found]


def _plain(value: Any) -> Any:
    if isinstance(value, BlankNode) or (
        isinstance(value, Literal) and (value.language or value.datatype)
    ):
        raise TypeError("only IRIs and plain literals can be passed on; convert it with str()")
    if isinstance(value, IRI):
        return f"<{value.removeprefix('<').removesuffix('>')}>"
    return str(value) if isinstance(value, Literal) else value


def _term(kind: int, text: str, language: str, datatype: str) -> Term:
    if kind < 2:
        return BlankNode(text) if kind == 1 else IRI(text)
    literal = Literal(text)
    literal.language, literal.datatype = language, datatype
    return literal

"""Propositions that ask pyoxigraph who reports to whom. Both programs load this same file."""

from typing import Any

from dltl.log import I_ATOM, I_POS
from dltl.propositions import IN_DIC
from pyoxigraph import RdfFormat, Store

COLUMNS: dict[str, int] = {}

STAFF = Store()
STAFF.load(
    "".join(f"<urn:clerk{n}> <urn:reportsTo> <urn:clerk{n // 2}> .\n" for n in range(2, 21)),
    RdfFormat.N_TRIPLES,
)


def is_above(boss: str, clerk: str) -> bool:
    return bool(STAFF.query(f"ASK {{ <urn:{clerk}> <urn:reportsTo>+ <urn:{boss}> }}"))


def oversees(approval: tuple[Any, ...], order: tuple[Any, ...]) -> bool:
    clerk = COLUMNS["Clerk"]
    return "approve" in approval[I_ATOM] and is_above(approval[clerk], order[clerk])


def is_late_rush(event: tuple[Any, ...]) -> bool:
    return bool(event[I_POS] > 10 and IN_DIC(event[COLUMNS["Extra"]], "rush", True))

"""A shop's policies, as propositions. docs/propositions.md explains this file."""

from dltl.log import I_ATOM, Event

COLUMNS: dict[str, int] = {}  # The checker fills it in.

LIMITS = {"Web": 0, "Omar": 500, "Ines": 5000}


def is_person(clerk: str) -> bool:
    """Whether the clerk is a person, and not the web shop."""
    return clerk != "Web"


def within_limit(event: Event) -> bool:
    """Whether the event's clerk may approve its amount."""
    return bool(event[COLUMNS["Amount"]] <= LIMITS[event[COLUMNS["Clerk"]]])


def settles(payment: Event, order: Event) -> bool:
    """Whether the first event pays the whole amount of the second."""
    amount = COLUMNS["Amount"]
    return "pay" in payment[I_ATOM] and bool(payment[amount] == order[amount])

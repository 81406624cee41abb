"""Reading a formula for an Evaluator."""

import sys

from dltl import _native


class Formula:
    """Make one with `parse_formula`."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return f"<Formula {self._text}>"


def parse_formula(text: str) -> Formula | None:
    """After a syntax error, which goes to standard error, the result is None."""
    if fault := _native.syntax_fault(text):
        print(fault, file=sys.stderr)
        return None
    return Formula(text)

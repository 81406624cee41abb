"""Reading a formula for an Evaluator."""

import sys
from typing import NamedTuple

from dltl import _native


class Formula(NamedTuple):
    text: str


def parse_formula(text: str) -> Formula | None:
    """After a syntax error, which goes to standard error, the result is None."""
    if fault := _native.syntax_fault(text):
        print(fault, file=sys.stderr)
        return None
    return Formula(text)

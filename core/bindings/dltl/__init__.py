"""Checks event logs against rules in DLTL."""

from dltl import _native
from dltl._native import Error
from dltl.evaluator import Evaluator
from dltl.log import I_ATOM, I_POS, Log
from dltl.parser import parse_formula
from dltl.session import CheckSummary, Session

__all__ = [
    "I_ATOM",
    "I_POS",
    "CheckSummary",
    "Error",
    "Evaluator",
    "Log",
    "Session",
    "parse_formula",
]
__version__ = _native.version

"""Checks event logs against rules in English or in DLTL. Start with `dltl.check`."""

from dltl import _native
from dltl._native import Error
from dltl.checking import check, suggest
from dltl.evaluator import Evaluator, results_statistics
from dltl.log import I_ATOM, I_POS, Log
from dltl.parser import parse_formula
from dltl.progress import show_progress
from dltl.result import Result
from dltl.session import CheckSummary, Session

__all__ = [
    "I_ATOM",
    "I_POS",
    "CheckSummary",
    "Error",
    "Evaluator",
    "Log",
    "Result",
    "Session",
    "check",
    "parse_formula",
    "results_statistics",
    "show_progress",
    "suggest",
]
__version__ = _native.version

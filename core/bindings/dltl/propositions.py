"""The functions of the default PROP, for proposition files to import."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from dltl.log import I_ATOM, I_POS

__all__ = [
    "COLUMNS",
    "IN_DIC",
    "IN_DIC_2",
    "I_ATOM",
    "I_POS",
    "SAME_KEY_VALUE",
    "check_patt",
    "check_patt_f",
    "diff_att_geq",
    "diff_pos",
    "has_f_value",
    "near",
    "quote",
]

COLUMNS: dict[str, int] = {}


def IN_DIC(d: Mapping[Any, Any], k: object, v: object) -> bool:
    """Whether d has the key k with the value v."""
    return k in d and d[k] == v


def IN_DIC_2(event: Any, col: int | str, k: object, v: object) -> bool:
    """Whether event[col] has the key k with the value v."""
    return IN_DIC(event[col], k, v)


def SAME_KEY_VALUE(d1: Mapping[Any, Any], d2: Mapping[Any, Any], k: object) -> bool:
    """Whether both have the key k, with equal values."""
    return k in d1 and k in d2 and d1[k] == d2[k]


def check_patt(s: str, regex: str) -> bool:
    """Whether the pattern is found in s."""
    return re.search(regex, s) is not None


def check_patt_f(regex: str) -> Callable[[str], bool]:
    """A function that tells whether the pattern is found in a text, in any letter case."""
    return lambda s: re.search(regex, s, re.IGNORECASE) is not None


def diff_att_geq(a: float, b: float, v: float) -> bool:
    """Whether b is at least v more than a."""
    return b - a >= v


def diff_pos(x: Any, y: Any, k: int) -> bool:
    """Whether the event y comes exactly k positions after x."""
    return bool(y[I_POS] - x[I_POS] == k)


def has_f_value(event: Any, col: int | str, v: float, epsilon: float = 1e-6) -> bool:
    """Whether event[col] is within epsilon of v."""
    return bool(abs(event[col] - v) <= epsilon)


def near(x: Any, y: Any, dist: float) -> bool:
    """Whether y is no later than x, and their `pos` columns differ by at most dist."""
    return bool(y["time"] - x["time"] <= 1e-6 and abs(y["pos"] - x["pos"]) <= dist)


def quote(s: str) -> str:
    """s with a double quote on each side."""
    return '"' + s + '"'

"""The keywords of `Log.load` and `check`. Each is the console's flag of that name."""

import datetime
import difflib
import errno
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from dltl import _native

Path = str | os.PathLike[str]
Paths = Path | Sequence[Path]
Texts = str | Sequence[str]
Day = str | datetime.date


class LoadOptions(TypedDict, total=False):
    """How a file or a frame becomes a log. What is not given is worked out from it."""

    case: Texts
    activity: str
    timestamp: str
    date_format: str
    decimal: str
    separator: str
    encoding: str
    classifier: str
    lifecycle: str
    time_zone: str
    as_of: Day
    start: str
    time_of_day: str
    resource: str
    lifecycle_column: str
    order_by: str
    order: str
    sheet: str
    table: str
    query: str
    object_type: str
    type: Texts
    case_table: Path
    exact_names: bool
    drop_duplicates: bool
    merge_overlap: bool
    skip_bad_rows: bool
    atom: Texts
    graph: Paths
    ontology: Paths
    closed_after: Texts
    known_activity: Texts


class CheckOptions(LoadOptions, total=False):
    """The keywords of `check`: those for loading, and the settings that rules depend on."""

    scope: str
    amount: str
    working_hours: Texts
    holidays: Day | os.PathLike[str] | Sequence[Day]
    show_column: Texts


def texts_of(given: object) -> list[str]:
    """As the values of a flag."""
    if given is None or isinstance(given, bool):
        return ["yes"] if given else []
    if isinstance(given, os.PathLike):
        return [os.path.expanduser(given)]
    if isinstance(given, Iterable) and not isinstance(given, str):
        return [text for each in given for text in texts_of(each)]
    return [str(given)] if given != "" else []


def require_files(names: Iterable[str]) -> None:
    for name in names:
        is_there = any(os.path.exists(name + suffix) for suffix in ("", ".mod", ".mod.gz"))
        if not is_there and "://" not in name:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)


def split(
    given: Mapping[str, Any], allowed: frozenset[str]
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The import options by their flags, and the other keywords."""
    flags, others = {}, {}
    for name, value in given.items():
        if name not in allowed:
            near = difflib.get_close_matches(name, allowed, 1) or sorted(allowed)
            raise TypeError(f"unexpected keyword argument {name!r}; try {', '.join(near)}")
        texts = texts_of(value)
        if name == "holidays":  # pandas keeps a day as its midnight.
            texts = [it.partition(" 00:00:00")[0] for it in texts]
        if len(texts) > 1 and name not in _SEVERAL:
            raise TypeError(f"{name}= takes one value")
        if (flag := name.replace("_", "-")) in _native.flags:
            flags[flag] = texts
        else:
            others[name] = texts
    require_files(flags.get("case-table", []))
    return flags, others


_SEVERAL = {name for name, kind in CheckOptions.__annotations__.items() if "Sequence" in str(kind)}

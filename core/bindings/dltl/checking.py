"""From a data frame or a file, and some rules, to a result."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from dltl import _native, options
from dltl._frames import Source
from dltl.log import Log
from dltl.result import Result

Rules = str | os.PathLike[str] | Mapping[str, str] | Iterable[str]

_RULE_FILES = (".rules", ".rules.txt", ".decl", ".dltlw")


def check(
    data: object,
    rules: Rules,
    *,
    props: object = None,
    trusted: bool = False,
    **given: Unpack[options.CheckOptions],
) -> Result:
    """Checks each case of a log against each rule.

    `data` is a frame of pandas, Polars, pyarrow or DuckDB, a path, a list of paths, or a `Log`.
    `rules` is one rule, a list of them, a dict of them by name, or a .rules, .decl or .dltlw file.
    A rule is a sentence, a formula or a Declare constraint. The other keywords are the console's
    flags, which `dltl.options.CheckOptions` lists. These are the common ones:

    case, activity, timestamp, resource  the columns, where they are not recognised
    time_zone     such as "Europe/Rome": where days begin, and what hour it is
    as_of         the day or time at which the log was taken; later events are left out
    closed_after  the activities that close a case
    working_hours, holidays  such as "Monday to Friday 09:00 to 17:00", and a list of dates
    amount        the column with the money at stake in a finding
    order="file"  trusts the order of the rows, also where their times are equal

    `props` is a module or object that takes the place of PROP. Python in a file of rules runs only
    with `trusted=True`. Raises dltl.Error, which says where, if the log or any rule is at fault.
    """
    file, named = _file_or_rules(rules)
    native, log = _prepare(data, file, given)
    for message in native.run(named, props, trusted):
        warnings.warn(message, stacklevel=2)
    if not native.names():
        raise _native.Error("there is no rule to check")
    return Result(native, log)


def suggest(data: object, **given: Unpack[options.CheckOptions]) -> Any:
    """A table of the sentences that the log nearly always obeys, the best first.

    The arguments are those of `check`, to which its column `sentence` can be given as the rules.
    """
    native, log = _prepare(data, "", given)
    native.run([], None, False)
    return Result(native, log).suggestions


def _file_or_rules(rules: Rules) -> tuple[str, list[tuple[str, str]]]:
    if isinstance(rules, os.PathLike) or (
        isinstance(rules, str) and rules.lower().endswith(_RULE_FILES)
    ):
        file = os.path.expanduser(rules)
        options.require_files([file])
        if not file.lower().endswith(_RULE_FILES):
            raise _native.Error(f"a file of rules ends in .rules, .decl or .dltlw, unlike {file!r}")
        return file, []
    if rules is None or hasattr(rules, "columns"):
        raise TypeError(
            "rules are texts or a file; of a table, give one column, such as `sentence`"
        )
    if isinstance(rules, Mapping):
        named = [(str(name), text) for name, text in rules.items()]
    else:
        several = [rules] if isinstance(rules, str) else rules
        named = [("", text) for text in getattr(several, "to_pylist", lambda: several)()]
    for _, text in named:
        if not isinstance(text, str):
            raise TypeError(f"a rule is text, not {type(text).__name__}")
    return "", named


def _prepare(data: object, file: str, given: Mapping[str, Any]) -> tuple[_native.Check, Log]:
    flags, others = options.split(given, options.CheckOptions.__optional_keys__)
    if isinstance(data, Log):
        data._require_unedited()
        native = _native.Check(file, flags, others)
        native.adopt(data._native)
        return native, data
    source = Source(data)
    native = _native.Check(file, {**flags, "log-file": source.paths[1:]}, others)
    return native, Log(native.load(*source.native()), source)

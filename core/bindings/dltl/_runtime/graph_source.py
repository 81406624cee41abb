"""The graph of the check that is running on this thread."""

import threading
from collections.abc import Callable
from typing import Any

TermParts = tuple[int, str, str, str]  # The kind, the text, the language and the datatype.
Source = tuple[
    Callable[[str, dict[str, Any], set[str]], bool],
    Callable[[Any], list[tuple[TermParts, TermParts, TermParts]]],
]

_state = threading.local()


def use(source: Source | None) -> Source | None:
    """Returns the one that it replaces."""
    earlier: Source | None = getattr(_state, "source", None)
    _state.source = source
    return earlier


def current() -> Source:
    source: Source | None = getattr(_state, "source", None)
    if source is None:
        raise RuntimeError("the graph can be used only by a proposition that a check calls")
    return source


def as_function(name: str, native: Callable[..., bool]) -> Callable[..., bool]:
    """So that leaving it uncalled, or naming an argument, fails as it does for any function."""

    def function(*arguments: object) -> bool:
        return native(*arguments)

    function.__name__ = function.__qualname__ = name
    return function

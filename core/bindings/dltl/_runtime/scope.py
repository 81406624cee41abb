"""The names that data expressions see."""

import warnings
from collections.abc import Callable
from typing import Any

from dltl import propositions
from dltl.log import FIRST_ATTR_INDEX

EXPRESSION_FILE = "<data expression>"


class Scope:
    def __init__(self, names: dict[str, Any], columns: list[str], modules: dict[str, Any]) -> None:
        self._globals = {"PROP": propositions, **modules, **names}
        self._columns = {name: index for index, name in enumerate(columns, FIRST_ATTR_INDEX)}
        self._modules = [propositions, *modules.values()]

    def fill_columns(self) -> None:
        """Before each check, since a module may serve several logs."""
        for module in self._modules:
            known = getattr(module, "COLUMNS", NotImplemented)
            if isinstance(known, dict):  # In place, for code that holds on to it.
                known.clear()
                known.update(self._columns)
            elif known is not NotImplemented:
                module.COLUMNS = dict(self._columns)

    def compile(self, source: str) -> Callable[..., Any] | str:
        """The function that a lambda's source makes, or the message of its syntax error."""
        try:
            # Such as of '\d', which the language allows.
            with warnings.catch_warnings(action="ignore"):
                code = compile(source, EXPRESSION_FILE, "eval", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return f"Python cannot read this expression: {getattr(error, 'msg', error)}"
        function: Callable[..., Any] = eval(code, self._globals)
        return function

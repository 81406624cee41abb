"""The names that data expressions see."""

import warnings
from collections.abc import Callable
from types import CoroutineType, FunctionType, GeneratorType
from typing import Any

from dltl import propositions
from dltl._runtime import helpers
from dltl.log import FIRST_ATTR_INDEX


def truth(value: object) -> bool:
    """Python finds these always true, which would hide a slip behind a verdict."""
    if isinstance(value, CoroutineType):
        value.close()
        raise TypeError("an async function cannot be a condition")
    if isinstance(value, GeneratorType):
        raise TypeError("a generator is no condition; put any() or all() around it")
    if isinstance(value, FunctionType):
        raise TypeError(f"the function {value.__name__} is no condition; call it")
    return bool(value)


class Scope:
    def __init__(self, names: dict[str, Any], columns: list[str], modules: dict[str, Any]) -> None:
        self._globals = {"_dltl_truth": truth, "PROP": propositions, **modules, **names}
        self._columns = {name: index for index, name in enumerate(columns, FIRST_ATTR_INDEX)}
        self._loaded = {name: module for name, module in modules.items() if name != "PROP"}
        self._modules = [propositions, *modules.values()]

    def activate(self) -> None:
        """Before each check, since one Python may serve several sessions and logs."""
        helpers.share(self._loaded)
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
                code = compile(source, "<data expression>", "eval", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return f"Python cannot read this expression: {getattr(error, 'msg', error)}"
        function: Callable[..., Any] = eval(code, self._globals)
        return function

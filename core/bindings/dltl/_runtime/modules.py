"""Running a user's file as a module."""

import functools
import inspect
import os
import sys
from types import ModuleType
from typing import Any, NamedTuple

from dltl import propositions
from dltl._runtime import helpers
from dltl._runtime.faults import describe, printable


class Loaded(NamedTuple):
    module: ModuleType
    functions: list[tuple[str, str, str, int]]  # Name, parameters, docstring and line.
    names: list[str] | None
    files: list[str]
    fault: str
    lacks_module: bool  # Whether the fault is a module that is not installed.


def load(name: str, path: str, source: bytes) -> Loaded:
    helpers.start_afresh(name, os.path.dirname(path))
    # Under a name of its own, or a module called json would replace Python's.
    module = ModuleType(f"_dltl_{name}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    fault, lacks_module = "", False
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        fault = describe(error, error.__traceback__)
        lacks_module = isinstance(error, ModuleNotFoundError)
    imported = helpers.imported()
    own = {module.__name__, propositions.__name__, *imported}
    functions = [
        _summary(key, value, path)
        for key, value in list(vars(module).items())
        if not fault and key.isidentifier() and key[0] != "_" and _is_function_of(value, own)
    ]
    late = helpers.imported_late([path, *imported.values()], os.path.dirname(path))
    files = [path, *imported.values(), *late]
    return Loaded(module, functions, names_of(module), files, fault, lacks_module)


def names_of(module: object) -> list[str] | None:
    return None if hasattr(module, "__getattr__") else list(filter(str.isidentifier, dir(module)))


def _is_function_of(value: Any, modules: set[str]) -> bool:
    if not callable(value) or isinstance(value, type):
        return False
    return isinstance(value, functools.partial) or getattr(value, "__module__", None) in modules


def _summary(name: str, function: Any, path: str) -> tuple[str, str, str, int]:
    try:
        signature = inspect.signature(function)
        plain = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
        parameters = str(inspect.Signature(plain))
    except (TypeError, ValueError):
        parameters = "(...)"
    inner = inspect.unwrap(getattr(function, "func", function))
    code = getattr(inner, "__code__", None)
    line = code.co_firstlineno if code is not None and code.co_filename == path else 0
    return name, printable(parameters), printable(inspect.getdoc(inner) or ""), line

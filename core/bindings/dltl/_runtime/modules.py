"""Running a user's file as a module."""

import functools
import importlib
import inspect
import os
import sys
from types import ModuleType
from typing import Any, NamedTuple

from dltl import propositions
from dltl._runtime.faults import describe, is_users_file


class Loaded(NamedTuple):
    module: ModuleType
    functions: list[tuple[str, str, str, int]]  # Name, parameters, docstring and line.
    names: list[str] | None
    files: list[str]
    fault: str


_added_folders: list[str] = []  # To sys.path; the latest file's comes first.
_helper_names: set[str] = set()


def load(name: str, path: str, source: bytes) -> Loaded:
    _start_afresh(os.path.dirname(path))
    # Under a name of its own, or a module called json would replace Python's.
    module = ModuleType(f"_dltl_{name}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    imported_before = set(sys.modules)
    fault = ""
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        fault = describe(error, error.__traceback__)
    finally:
        helpers = _helpers(os.path.dirname(path), imported_before)
        _helper_names.update(helpers)
    own = {module.__name__, propositions.__name__, *helpers}
    functions = [
        _summary(key, value, path)
        for key, value in list(vars(module).items())
        if not fault and not key.startswith("_") and _is_function_of(value, own)
    ]
    return Loaded(module, functions, names_of(module), [path, *helpers.values()], fault)


def names_of(module: object) -> list[str] | None:
    return None if hasattr(module, "__getattr__") else dir(module)


def _helpers(folder: str, imported_before: set[str]) -> dict[str, str]:
    """The paths of the user's own modules that a file imported from beside itself."""
    paths = {
        name: getattr(sys.modules[name], "__file__", None)
        for name in sys.modules.keys() - imported_before
    }
    return {
        name: path
        for name, path in paths.items()
        if isinstance(path, str)
        and path.startswith(os.path.join(folder, ""))
        and path.endswith(".py")
        and is_users_file(path)
    }


def _start_afresh(folder: str) -> None:
    """So that an edit to a helper counts too, and another folder's namesake is not taken."""
    while _helper_names:
        sys.modules.pop(_helper_names.pop(), None)
    others = [entry for entry in sys.path if entry not in _added_folders]
    if folder not in others:
        _added_folders[:] = [folder, *(each for each in _added_folders if each != folder)]
    # Last, so that a random.py in the folder cannot hide Python's own.
    sys.path[:] = others + _added_folders
    importlib.invalidate_caches()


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
    return name, parameters, inspect.getdoc(inner) or "", line

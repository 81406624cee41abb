"""The user's own modules, which a file of propositions imports: loaded ones, and its neighbours."""

import ast
import importlib.util
import os
import sys
import warnings
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from dltl._runtime.faults import is_users_file

_folders: list[str] = []  # Of the files loaded; the latest comes first.
_added_to_path: set[str] = set()
_shared: dict[str, ModuleType] = {}
_not_ours = {"__main__", *sys.modules}  # What a notebook had imported already stays as it is.


def share(modules: dict[str, ModuleType | None]) -> None:
    """Lets `import m` find the file that was loaded as m, unless a library has that name."""
    if modules == _shared:
        return
    while _shared:
        sys.modules.pop(_shared.popitem()[0], None)
    for name, module in modules.items():
        if module is not None and not _is_taken(name):
            sys.modules[name] = _shared[name] = module


def _is_taken(name: str) -> bool:
    if name in sys.modules:
        return name not in imported()
    found = importlib.util.find_spec(name)
    return found is not None and found.origin is not None and not is_users_file(found.origin)


def start_afresh(name: str, folder: str) -> None:
    """So that an edit to a helper counts too, and another folder's namesake is not taken."""
    _folders[:] = [folder, *(each for each in _folders if each != folder)]
    share({key: module for key, module in _shared.items() if key != name})
    for helper in imported():
        del sys.modules[helper]
    others = [entry for entry in sys.path if entry not in _added_to_path]
    _added_to_path.update(each for each in _folders if each not in others)
    # Last, so that a random.py in the folder cannot hide Python's own.
    sys.path[:] = others + [each for each in _folders if each not in others]
    importlib.invalidate_caches()


def imported() -> dict[str, str]:
    """The paths of those that Python now holds, by name."""
    prefixes = tuple(os.path.join(folder, "") for folder in _folders)
    return {
        name: path
        for name in sys.modules.keys() - _not_ours - _shared.keys()
        if isinstance(path := getattr(sys.modules[name], "__file__", None), str)
        and not name.startswith("_dltl_")
        and path.startswith(prefixes)
        and path.endswith(".py")
        and is_users_file(path)
    }


def imported_late(paths: Iterable[str], folder: str) -> list[str]:
    """The paths of those that the functions in these files import when they are called."""
    names = {name for path in paths for name in _names_imported_in_functions(path)}
    return [found for name in sorted(names) if (found := _find(name, folder))]


def clash(path: str, other_paths: list[str]) -> str:
    """Why these files cannot be loaded together, or nothing. Python holds one module of a name."""
    for other in other_paths:
        for importer, elsewhere in [(path, other), (other, path)]:
            for name in sorted(_names_imported_in_functions(importer)):
                own, namesake = (_find(name, os.path.dirname(f)) for f in (importer, elsewhere))
                if own and namesake and own != namesake:
                    return (
                        f"a function in {importer} imports {name}, and could get {namesake}; "
                        "move that import to the top of the file"
                    )
    return ""


def _find(name: str, folder: str) -> str:
    paths = [os.path.join(folder, name + ".py"), os.path.join(folder, name, "__init__.py")]
    return next(filter(os.path.isfile, paths), "")


def _names_imported_in_functions(path: str) -> set[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(Path(path).read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return set()  # Running it reports that.
    names: set[str] = set()
    for function in ast.walk(tree):
        for node in ast.walk(function) if isinstance(function, ast.FunctionDef) else ():
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.add(node.module)
    return {name.partition(".")[0] for name in names}

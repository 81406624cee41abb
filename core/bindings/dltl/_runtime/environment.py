"""The packages of a virtual environment."""

import os
import re
import site
import sys
import sysconfig
from pathlib import Path

VERSION = sysconfig.get_python_version()

_current = ("", "")  # The folder, and why it is of no use.
_added: list[str] = []


def use(folder: str) -> str:
    """Makes its packages importable, in place of the last one's. Returns why not, or nothing."""
    global _current
    if folder != _current[0] or _current[1]:
        sys.path[:] = [entry for entry in sys.path if entry not in _added]
        _added.clear()
        _current = "", "it was interrupted"
        fault = _fault_of(Path(folder)) if folder else ""
        if folder and not fault:
            _add(_packages_in(Path(folder)))
        _current = folder, fault
    return _current[1]


def _packages_in(folder: Path) -> Path:
    if (windows := folder / "Lib" / "site-packages").is_dir():  # MSYS2's Python has the other form.
        return windows
    return Path(sysconfig.get_path("purelib", "venv", vars={"base": str(folder)}))


def _fault_of(folder: Path) -> str:
    settings = folder / "pyvenv.cfg"
    text = settings.read_text(encoding="utf-8", errors="replace") if settings.is_file() else ""
    versions = re.findall(r"^version(?:_info)?\s*=\s*(\d+\.\d+)", text, re.MULTILINE) or [
        path.parent.name.removeprefix("python")
        for path in folder.glob("lib/python3*/site-packages")
    ]
    if versions and VERSION not in versions:
        python = sys.executable if Path(sys.executable).exists() else f"python{VERSION}"
        return (
            f"the environment is for Python {versions[0]}, and this program runs {VERSION}: "
            f"make one with {python} -m venv, in place of {folder}"
        )
    return "" if _packages_in(folder).is_dir() else f"{folder} is not a Python environment"


def _add(packages: Path) -> None:
    """After our own package and Python's library, and before the packages of the system."""
    before = list(sys.path)
    site.addsitedir(os.fspath(packages))
    _added.extend(entry for entry in sys.path if entry not in before)
    system = {*site.getsitepackages(), site.getusersitepackages()}
    place = next((i for i, entry in enumerate(before) if entry in system), len(before))
    sys.path[:] = before[:place] + _added + before[place:]

"""The console, with the packages of this Python's environment."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

_PACKAGE = Path(__file__).resolve().parent
QT_PLUGINS = str(_PACKAGE / "plugins")  # Only a wheel has that folder.
_WRONG_USAGE = 2

# It gets a Python of its own, set up as the program's is. Standard input holds the statements still
# to come, which the input() of a proposition must not take.
_START = """
import io, os, sys
sys.path.insert(0, sys.argv[1])
from dltl import _console
sys.stdin = io.StringIO()
sys.exit(_console.run([b"dltl-mc", *map(os.fsencode, sys.argv[3:])], sys.argv[2]))
"""


def command(arguments: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """What starts the console, and the environment for that."""
    environment = {"PYTHONHASHSEED": "0", **os.environ}  # Sets, and so verdicts, keep their order.
    if sys.prefix != sys.base_prefix:
        environment["VIRTUAL_ENV"] = sys.prefix
    python = [sys.executable, "-BPu", "-c", _START, str(_PACKAGE.parent), QT_PLUGINS]
    return [*python, *arguments], environment


def main(argv: Sequence[str] | None = None) -> int:
    """Runs `dltl-mc` with these arguments, or else with the program's, and returns its exit code.

    It uses `sys.stdin`, `sys.stdout` and `sys.stderr`. As argparse does, it raises SystemExit after
    wrong usage, `--help` and `--version`.
    """
    arguments = list(sys.argv[1:] if argv is None else argv)
    words, environment = command(arguments)
    has_statements = any(it.startswith(("--formula", "formula-file")) for it in arguments)
    sys.stdout.flush()
    done = subprocess.run(
        words,
        env=environment,
        input=None if sys.stdin is sys.__stdin__ else "" if has_statements else _text_of(sys.stdin),
        stdout=None if sys.stdout is sys.__stdout__ else subprocess.PIPE,
        stderr=None if sys.stderr is sys.__stderr__ else subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    sys.stdout.write(done.stdout or "")
    sys.stderr.write(done.stderr or "")
    if done.returncode == _WRONG_USAGE or {"-h", "--help", "--version"} & set(arguments):
        raise SystemExit(done.returncode)
    return done.returncode


def _text_of(stream: TextIO) -> str:
    """A test runner's stand-in for standard input may refuse to be read."""
    return stream.read() if stream.readable() else ""

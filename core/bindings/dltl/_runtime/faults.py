"""Exceptions in words."""

import os
import site
import sysconfig
from functools import cache
from types import TracebackType

LONGEST_MESSAGE = 500


@cache
def is_users_file(path: str) -> bool:
    """As opposed to one of Python, of an installed package, or of ours."""
    libraries = [sysconfig.get_path("stdlib"), os.path.dirname(os.path.dirname(__file__))]
    return not (
        not os.path.isabs(path)
        or not {"site-packages", "dist-packages"}.isdisjoint(path.split(os.sep))
        or any(path.startswith(folder + os.sep) for folder in libraries + site.getsitepackages())
    )


def describe(error: BaseException, traceback: TracebackType | None) -> str:
    """Its type and message, and the last line of the user's own that ran."""
    place = ""
    while traceback is not None:
        if is_users_file(path := traceback.tb_frame.f_code.co_filename):
            place = f", in {os.path.basename(path)}, line {traceback.tb_lineno}"
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError) and error.filename and is_users_file(error.filename):
        place = f", in {os.path.basename(error.filename)}, line {error.lineno}"
    message = " ".join(_message_of(error).split())[:LONGEST_MESSAGE]
    return printable(f"{type(error).__name__}{': ' if message else ''}{message}{place}")


def printable(text: str) -> str:
    """UTF-8 has no lone surrogates."""
    return text.encode(errors="backslashreplace").decode()


def _message_of(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "the code called sys.exit()" if error.code is None else f"sys.exit({error.code!r})"
    try:
        return error.msg if isinstance(error, SyntaxError) and error.msg else str(error)
    except Exception:  # Its own __str__ is at fault too.
        return ""

"""The standard streams of an embedded Python."""

import io
import sys
from collections.abc import Callable

from dltl._runtime.faults import printable


class _Forwarder(io.TextIOBase):
    encoding = "utf-8"
    target: Callable[[str], None] | None = None

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if self.target is not None:
            self.target(printable(text))
        return len(text)


# One for good, since a logging handler keeps the stream that it first saw.
_forwarder = _Forwarder()


def send_to(target: Callable[[str], None] | None) -> None:
    _forwarder.target = target
    if target is not None:
        sys.stdout = sys.stderr = _forwarder


def close_input() -> None:
    """Standard input holds the statements still to come, which input() must not take."""
    sys.stdin = io.StringIO()

"""What shows while a load or a check takes long."""

import sys
from collections.abc import Callable

Listener = Callable[[str, float | None], object]

_listener: Listener | bool | None = None


def show_progress(how: Listener | bool | None = True) -> None:
    """Turns the line of progress on or off. By default (None) it shows at a terminal or in IPython.

    A function gets, on another thread, a label and the share that is done; and at the end, None.
    """
    global _listener
    _listener = how


def _tell(label: str, share: float | None) -> None:
    if callable(_listener):
        _listener(label, share)
    elif _listener or (_listener is None and (sys.stderr.isatty() or "IPython" in sys.modules)):
        line = "" if share is None else f"{label}... {share:.0%}"
        print(f"\r{line:20}", end="" if line else "\r", file=sys.stderr, flush=True)

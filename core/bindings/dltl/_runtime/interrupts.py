"""Stopping users' code when its check is cancelled."""

import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

SIGNALS_OF_GRACE = 50  # About a second, for the code's `finally` to run.


def listen(number: int, count_so_far: Callable[[], int]) -> None:
    """The program sends this signal again and again, until the cancelled code has stopped.

    `count_so_far` is 0 while the running check is not cancelled, and then grows with each call.
    """

    def stop_at_next_line(_frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line" and count_so_far() > 0:
            raise KeyboardInterrupt
        return stop_at_next_line

    def stop(_number: int, frame: FrameType | None) -> None:
        count = count_so_far()
        if count == 1:
            raise KeyboardInterrupt
        if count > SIGNALS_OF_GRACE:  # An `except:` has swallowed the interruption.
            sys.settrace(stop_at_next_line)
            while frame is not None:
                frame.f_trace = stop_at_next_line
                frame = frame.f_back
            raise KeyboardInterrupt

    signal.signal(number, stop)

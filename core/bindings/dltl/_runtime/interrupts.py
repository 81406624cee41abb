"""Stopping users' code when its check is cancelled."""

import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any


def listen(number: int, is_cancelled: Callable[[], bool]) -> None:
    """The program sends this signal again and again, until the code has stopped."""

    def stop_at_next_line(_frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line" and is_cancelled():
            raise KeyboardInterrupt
        return stop_at_next_line

    count = 0

    def stop(_number: int, frame: FrameType | None) -> None:
        nonlocal count
        count = count + 1 if is_cancelled() else 0
        if count == 0:
            return
        # For a loop whose `except:` swallows the interruption. Not at first, so that well-behaved
        # code gets to run its `finally`.
        while frame is not None and count % 25 == 0:
            sys.settrace(stop_at_next_line)
            frame.f_trace = stop_at_next_line
            frame = frame.f_back
        raise KeyboardInterrupt

    signal.signal(number, stop)

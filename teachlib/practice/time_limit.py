"""Stop a student's function that does not end, without blaming it for a busy machine."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

CPU_SECONDS = 3  # of this thread's own work
WALL_SECONDS = 30  # for a loop that sleeps, and so does no work


class NeverEnds(BaseException):
    """Not an Exception, so that a student's own `except Exception` lets it through."""


@contextmanager
def time_limit(function: Callable[..., Any]) -> Iterator[None]:
    """Raise NeverEnds inside `function` once its time is up. Importing a module is free."""
    earlier_tracer = sys.gettrace()
    sys.settrace(Stopwatch(function).watch)  # the one way to stop a loop on every system
    try:
        yield
    finally:
        sys.settrace(earlier_tracer)


class Stopwatch:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.own_globals = getattr(function, "__globals__", None)
        self.cpu_start, self.wall_start = time.thread_time(), time.monotonic()
        self.import_start: tuple[float, float] | None = None

    def watch(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if self.import_start:
            return None
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            self.import_start = time.thread_time(), time.monotonic()
            return self._wait_for_import
        # A loop written on one line never reaches another, so watch its every instruction.
        frame.f_trace_opcodes = frame.f_globals is self.own_globals
        if self._time_is_up():
            raise NeverEnds
        return self.watch

    def _wait_for_import(self, _frame: FrameType, event: str, _argument: Any) -> Any:
        if event == "return" and self.import_start:  # a failed import returns too
            cpu, wall = self.import_start
            self.cpu_start += time.thread_time() - cpu
            self.wall_start += time.monotonic() - wall
            self.import_start = None
        return self._wait_for_import

    def _time_is_up(self) -> bool:
        waited = time.monotonic() - self.wall_start
        if waited < CPU_SECONDS:  # the CPU clock is slow to read, and cannot be ahead
            return False
        return waited > WALL_SECONDS or time.thread_time() - self.cpu_start > CPU_SECONDS

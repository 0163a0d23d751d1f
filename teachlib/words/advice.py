"""Advice that fits where the reader stands: in Python, or on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_on_command_line = ContextVar("on_command_line", default=False)


def advice(in_python: str, in_command: str) -> str:
    return in_command if _on_command_line.get() else in_python


@contextmanager
def on_command_line() -> Iterator[None]:
    token = _on_command_line.set(True)
    try:
        yield
    finally:
        _on_command_line.reset(token)

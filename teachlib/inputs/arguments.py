"""Refuse an argument that cannot be right, by name."""

from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import Any


def require_one_of(what: str, value: Any, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"Unknown {what} {value!r}. Choose from: {', '.join(choices)}.")


def require_whole(what: str, value: Any, least: int = 1) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(f"{what} must be a whole number, at least {least}; it is {value!r}.")


def require_cut(rows: int, k: Any, height: Any) -> None:
    if (k is None) == (height is None):
        raise ValueError("Give either the number of groups, cut(3), or cut(height=2.5).")
    if k is not None:
        require_whole("k", k)
        if k > rows:
            raise ValueError(f"{rows} rows cannot be cut into k = {k} groups.")
    elif not isinstance(height, Real) or not float(height) >= 0:
        raise ValueError(f"height must be a number, at least 0; it is {height!r}.")


def require_tied_pair(pair: Any, tied: list[Any]) -> None:
    if not isinstance(pair, tuple | list) or not (tuple(pair) in tied or tuple(pair)[::-1] in tied):
        raise ValueError(f"choose must return one of the tied pairs it is given, not {pair!r}.")


def read_ks(ks: Any) -> list[int]:
    if not isinstance(ks, Iterable) or not (ks := list(ks)):
        raise ValueError("ks must list the numbers of clusters to try, such as range(1, 9).")
    for k in ks:
        require_whole("k", k)
    return ks

"""Compare any two things that a function takes or gives, and write them out briefly."""

import math
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

MOST_SHOWN, MOST_CHARACTERS = 16, 600


def are_same(a: Any, b: Any, tolerance: float) -> bool:
    """By their contents, at any depth. A list, a tuple and an array can be the same."""
    waiting, met = [(a, b)], {}
    while waiting:
        a, b = waiting.pop()
        if a is b or (id(a), id(b)) in met:
            continue
        met[id(a), id(b)] = a, b  # kept alive, so that their ids are not used again
        a, b = _contents(a), _contents(b)
        if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
            waiting += [(a[key], b[key]) for key in a]
        elif isinstance(a, list | tuple) and isinstance(b, list | tuple) and len(a) == len(b):
            waiting += zip(a, b, strict=True)
        elif isinstance(a, dict | list | tuple) or not _are_equal(a, b, tolerance):
            return False
    return True


def _contents(value: Any) -> Any:
    """An array as lists, and an object as its attributes, less those that are only caches."""
    if isinstance(value, type):
        return value
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value) if field.compare}
    if type(value).__eq__ is object.__eq__ and value is not None and not callable(value):
        public = {k: v for k, v in getattr(value, "__dict__", {}).items() if not k.startswith("_")}
        return {"class": type(value).__name__, **public}
    return value


def _are_equal(a: Any, b: Any, tolerance: float) -> bool:
    if isinstance(a, int | float) and isinstance(b, int | float):
        if a == b or (a != a and b != b):  # only NaN differs from itself
            return True
        is_huge = max(abs(a), abs(b)) > 1e308
        return not is_huge and math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance**2)
    return type(a) is type(b) and bool(a == b)


def in_short(value: Any) -> str:
    """Short and plain, with none of NumPy's wrapping."""
    text = _written(value)
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + " ..."


def _written(value: Any) -> str:
    if hasattr(value, "__array__") and not isinstance(value, type):
        value = np.asarray(value).tolist()
    if isinstance(value, dict):
        return "{" + _listed([f"{k!r}: {_written(v)}" for k, v in value.items()]) + "}"
    if isinstance(value, list | tuple):
        inside = _listed(list(map(_written, value[: MOST_SHOWN + 1])))
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)[:200]


def _listed(texts: list[str]) -> str:
    return ", ".join(texts[:MOST_SHOWN]) + ", ..." * (len(texts) > MOST_SHOWN)

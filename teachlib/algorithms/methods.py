"""The linkage methods. Each is one row of this table, and `linkage.update` applies it.

The two clusters that merge have `p` and `q` members and are `h` apart.
Another cluster, with `r` members, is `a` from the first and `b` from the second.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ..words import phrase


@dataclass(frozen=True)
class Method:
    title: str
    coefficients: Callable[..., tuple]  # α₁, α₂, β, γ, and the number that divides all four
    formula: Callable[..., str]  # the same rule as a caption writes it out
    on_squares: bool = False  # the rule is about means, and holds for squared Euclidean distances


METHODS = {
    "single": Method(
        title=phrase("single"),
        coefficients=lambda p, q, r: (1, 1, 0, -1, 2),
        formula=lambda a, b, h, p, q, r: f"min({a}, {b})",
    ),
    "complete": Method(
        title=phrase("complete"),
        coefficients=lambda p, q, r: (1, 1, 0, 1, 2),
        formula=lambda a, b, h, p, q, r: f"max({a}, {b})",
    ),
    "average": Method(
        title=phrase("average"),
        coefficients=lambda p, q, r: (p, q, 0, 0, p + q),
        formula=lambda a, b, h, p, q, r: f"({p}×{a} + {q}×{b}) / {p + q}",
    ),
    "centroid": Method(
        title=phrase("centroid"),
        coefficients=lambda p, q, r: (p * (p + q), q * (p + q), -p * q, 0, (p + q) ** 2),
        formula=lambda a, b, h, p, q, r: (
            f"√(({p}×{a}² + {q}×{b}²) / {p + q} − {p * q}×{h}² / {p + q}²)"
        ),
        on_squares=True,
    ),
    "ward": Method(
        title=phrase("Ward"),
        coefficients=lambda p, q, r: (p + r, q + r, -r, 0, p + q + r),
        formula=lambda a, b, h, p, q, r: (
            f"√(({p + r}×{a}² + {q + r}×{b}² − {r}×{h}²) / {p + q + r})"
        ),
        on_squares=True,
    ),
}

"""Seeded point clouds, each made to show one strength or weakness of a method."""

import numpy as np
import pandas as pd

from ..inputs.arguments import require_one_of, require_whole

# Each shape's parts, as shares of the points.
SHAPES = {
    "blobs": (1, 1, 1),
    "rings": (1, 2),
    "moons": (1, 1),
    "bridge": (5, 5, 2),
    "unequal": (8, 1, 1),
    "outlier": (1, 1, 0),  # every part gets at least one point
    "uniform": (1,),
}


def make_points(shape: str = "blobs", n: int = 200, seed: int = 0) -> pd.DataFrame:
    """`n` points, as columns "x" and "y", with the true "group" of each.

    `shape` is "blobs", "rings", "moons", "bridge", "unequal", "outlier" or "uniform".
    """
    require_one_of("shape", shape, SHAPES)
    shares = np.array(SHAPES[shape])
    require_whole("n", n, least=len(shares))
    require_whole("seed", seed, least=0)
    sizes = 1 + (n - len(shares)) * shares // shares.sum()
    sizes[0] += n - sizes.sum()
    rng = np.random.default_rng(seed)
    points = np.concatenate([_part(shape, part, size, rng) for part, size in enumerate(sizes)])
    groups = pd.Categorical(np.repeat(np.arange(len(sizes)), sizes))
    return pd.DataFrame({"x": points.real, "y": points.imag, "group": groups})


def _part(shape: str, part: int, size: int, rng: np.random.Generator) -> np.ndarray:
    """The points of one group, as complex numbers x + yi, which makes circles short to write."""
    noise = rng.normal(size=size) + 1j * rng.normal(size=size)
    along = (np.arange(size) + 0.5) / size
    match shape:
        case "blobs":
            return (0, 6 + 1j, 2.5 + 5j)[part] + 0.8 * noise
        case "rings":
            return (1.5, 4)[part] * np.exp(2j * np.pi * along) + 0.13 * noise
        case "moons":
            return (0, 3 + 1.3j)[part] + (3, -3)[part] * np.exp(1j * np.pi * along) + 0.15 * noise
        case "bridge":
            return 1 + 5 * along + 0.04 * noise if part == 2 else 7 * part + 0.7 * noise
        case "unequal":
            return (0, 7 + 1.3j, 7 - 1.3j)[part] + (1.5, 0.3, 0.3)[part] * noise
        case "outlier":
            return (0, 5, 14 + 9j)[part] + 0.6 * noise
        case _:
            return 10 * (rng.random(size) + 1j * rng.random(size))

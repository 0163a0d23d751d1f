"""Clustering, one step at a time: the library behind the teachlib course.

Each name is imported on first use, so that matplotlib and the widgets load only if needed.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "tables.datasets": ["load", "data_path"],
    "tables.shapes": ["make_points"],
    "tables.table": ["read_table"],
    "tables.matrix": ["read_distances"],
    "tables.writing": ["save_table"],
    "algorithms.scaling": ["scale"],
    "algorithms.distances": ["distance_matrix", "Distances"],
    "algorithms.linkage": ["linkage_steps", "linkage"],
    "algorithms.kmeans": ["kmeans_steps", "kmeans"],
    "algorithms.starts": ["central_members"],
    "algorithms.quality": ["silhouette", "choose_k"],
    "draw.figures": ["plot_points", "plot_distances", "plot_tree", "plot_silhouette"],
    "draw.source": ["show_source"],
    "widgets.recording": ["play"],
    "widgets.stepper": ["Stepper"],
    "widgets.explorers": ["explore_distances", "explore_linkage", "explore_kmeans"],
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"teachlib.{module}"), name)
            return globals()[name]
    raise AttributeError(f"teachlib has no {name!r}. It has: {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return sorted(__all__)

"""`teachlib cluster`: from a file to groups, in words and as saved results."""

import io
import re
from argparse import Namespace
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .algorithms.distances import Distances
from .algorithms.kmeans import kmeans, kmeans_steps
from .algorithms.linkage import METHODS, linkage
from .algorithms.points import require_one_of
from .algorithms.scaling import SCALINGS, scale
from .files import write_whole
from .tables.grid import naming, read_grid, tell
from .tables.matrix import distances_from, holds_distances
from .tables.table import table_from
from .tables.writing import save_table
from .words import listing, say

TOLD_IN_FULL, TOLD_OF_MANY, MOST_NAMES = 200, 30, 200
ARGUMENTS = "sheet|encoding|delimiter|decimal|header|names|columns|keep_totals|metric|method"


def cluster_file(options: Namespace) -> None:
    try:
        _cluster(options)
    except ValueError as error:
        raise ValueError(_for_command(str(error))) from None


def _for_command(words: str) -> str:
    """The library's advice names Python arguments; here they are options."""
    words = re.sub(
        rf'\b({ARGUMENTS})=(")?', lambda m: f"--{m[1].replace('_', '-')}" + ' "' * bool(m[2]), words
    )
    words = words.replace("use read_distances", "add --distances").replace(
        "use read_table", "leave out --distances"
    )
    return words.replace(" with `table.dropna()`", "").replace(", such as table.sample(2000),", "")


def _cluster(options: Namespace) -> None:
    require_one_of("method", options.method, [*METHODS, "kmeans"])
    require_one_of("scaling", options.scale or "none", [*SCALINGS, "none"])
    by_kmeans, language = options.method == "kmeans", options.language
    if by_kmeans and options.metric not in (None, "euclidean", "sqeuclidean"):
        raise ValueError(f"k-means works with Euclidean distance only, not {options.metric}.")
    if options.init and not by_kmeans:
        raise ValueError("--init is for --method kmeans.")
    names = [
        "membership.csv",
        "passes.csv" if by_kmeans else "merges.csv",
        "figure.png",
        "steps.html",
    ]
    targets = [options.out / name for name in names] if options.out else []
    for target in (target for target in targets if target.exists()):
        if not options.overwrite or target.samefile(options.file):
            raise ValueError(f"{target} exists already. Choose another --out, or add --overwrite.")

    raw = _read(options)
    measured = not isinstance(raw, Distances)
    if not measured and (by_kmeans or options.metric or options.scale not in (None, "none")):
        raise ValueError("The file holds distances, so --scale, --metric and kmeans cannot apply.")
    scaling, metric = (
        options.scale or ("zscore" if measured else "none"),
        options.metric or "euclidean",
    )
    data = raw if scaling == "none" else scale(raw, scaling)
    k = min(3, len(raw)) if options.k is None else options.k
    result: Any
    if by_kmeans:
        init = options.init or "k-means++"
        result = kmeans(data, k, init)
        labels, steps = result.labels, lambda: kmeans_steps(data, k, init, result.seed)
    else:
        result = linkage(data, options.method, metric)
        labels, steps = result.cut(k), lambda: iter(result.merges)

    settings = {
        "method": options.method,
        "metric": metric if measured else "as_given",
        "scaling": scaling,
    }
    print(
        "\n"
        + say(language, "settings", **{name: say(language, key) for name, key in settings.items()})
    )
    _tell_steps(steps(), by_kmeans, len(raw), language)
    rows = np.array(raw.names if isinstance(raw, Distances) else raw.index, dtype=str)
    print()
    for group in range(k):
        members = listing(language, rows[labels == group].tolist(), MOST_NAMES, "comma")
        print(say(language, "group_line", name=group, n=(labels == group).sum(), members=members))
    if targets:
        options.out.mkdir(parents=True, exist_ok=True)
        _save_tables(targets, raw, labels, steps() if by_kmeans else None, result)
        _save_pictures(targets, data, k, result, steps(), language)
        saved = ", ".join(target.name for target in targets if target.exists())
        print("\n" + say(language, "saved", files=saved, folder=options.out))


def _read(options: Namespace) -> pd.DataFrame | Distances:
    choices = options.header, options.names, options.columns, options.keep_totals
    with naming(options.file):
        grid = read_grid(options.file, options.sheet, options.encoding, options.delimiter)
        data: pd.DataFrame | Distances
        if options.distances or (not options.columns and holds_distances(grid)):
            data, note = distances_from(grid, options.decimal)
        else:
            data, note = table_from(grid, options.decimal, *choices)
    tell(options.file, _for_command(note))
    return data


def _tell_steps(steps: Iterable[Any], by_kmeans: bool, n: int, language: str) -> None:
    if by_kmeans or n <= TOLD_IN_FULL:
        for step in steps:
            print(step.describe(language))
        return
    print(say(language, "last_only", shown=TOLD_OF_MANY, n=n - 1))
    for merge in deque(steps, maxlen=TOLD_OF_MANY):
        print(merge.describe(language, brief=True))


def _save_tables(targets: list[Path], raw: Any, labels: np.ndarray, passes: Any, tree: Any) -> None:
    table = pd.DataFrame(index=list(raw.names)) if isinstance(raw, Distances) else raw.copy()
    table.insert(0, "cluster", labels, allow_duplicates=True)
    if passes:
        lines = [(s.passes, s.phase, s.changed, s.inertia) for s in passes if s.phase != "start"]
        schedule = pd.DataFrame(lines, columns=["pass", "phase", "changed", "inertia"]).set_index(
            "pass"
        )
    else:
        schedule = tree.schedule()
    for target, frame in zip(targets, (table, schedule), strict=False):
        save_table(frame, target, overwrite=True)


def _save_pictures(
    targets: list[Path], data: Any, k: int, result: Any, steps: Any, language: str
) -> None:
    from matplotlib.figure import Figure

    from .draw.figures import plot_points, plot_tree
    from .widgets.recording import play

    figure = Figure(figsize=(9, 6), layout="constrained")
    if hasattr(result, "merges"):
        plot_tree(result, k, ax=figure.subplots(), language=language)
    else:
        plot_points(data, result.labels, ax=figure.subplots(), language=language)
    figure.savefig(picture := io.BytesIO(), format="png", dpi=150)
    write_whole(targets[2], picture.getvalue())
    try:
        play(steps, language=language).save(targets[3])
    except ValueError:
        targets[3].unlink(missing_ok=True)  # one from an earlier run would no longer fit
        print(
            f"{targets[3].name} is left out: a recording holds a tree of 2 to 400 rows, "
            "or 400 steps of k-means with k up to 84."
        )

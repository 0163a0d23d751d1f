"""A student who follows one step in a debugger should soon reach the bottom."""

import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import teachlib as tl
from teachlib.algorithms.methods import METHODS


def functions_run(steps, count):
    """Each of our functions that runs during the next so many steps, as (file, name)."""
    run, package = set(), str(Path(tl.__file__).parent)

    def note(frame, event, _):
        code = frame.f_code
        if (
            event == "call"
            and code.co_filename.startswith(package)
            and code.co_name != "<listcomp>"
        ):
            run.add((code.co_filename, code.co_name))

    sys.setprofile(note)
    try:
        assert len(list(islice(steps, count))) == count
    finally:
        sys.setprofile(None)
    return run


@pytest.mark.parametrize("rows", [100, 2000])
@pytest.mark.parametrize("algorithm", [*METHODS, "kmeans"])
def test_a_merge_or_a_pass_runs_at_most_ten_functions_in_three_files(algorithm, rows):
    x = np.random.default_rng(0).random((rows, 2))
    steps = tl.kmeans_steps(x, 8) if algorithm == "kmeans" else tl.linkage_steps(x, algorithm)
    next(steps)
    run = functions_run(steps, 4)
    assert 3 <= len(run) <= 10 and len({file for file, _ in run}) <= 3

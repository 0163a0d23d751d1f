"""What an assignment needs besides its notebook: data files beside it, and things elsewhere."""

import json
import os
import re
from importlib.util import find_spec
from pathlib import Path

from . import names, regions
from .assignment import Homework
from .regions import HIDDEN_TESTS

# A file may be named between quotation marks or brackets, or as a bare word.
ENCLOSED = re.compile(r"""(?=["'`(]([^"'`()\n]+)["'`)])""")
WORD = re.compile(r"[\w./-]*\w", flags=re.ASCII)


def handed_out_files(homework: Homework, roster: Path) -> dict[str, Path]:
    """The files that the student's copy names, and those listed in the notebook's metadata.

    The rest of the folder stays behind, since it may hold solutions, marks or the roster.
    """
    folder = homework.path.parent
    metadata = json.loads(homework.path.read_bytes()).get("metadata", {})
    listed = [
        path.relative_to(folder).as_posix()
        for pattern in metadata.get("teachlib", {}).get("files", [])
        for path in folder.glob(pattern)
    ]
    files = _beside(folder, [*listed, *_mentioned(homework.blank_sources)], roster)
    return {name: path for name, path in files.items() if not _holds_a_solution(path)}


def files_for_marking(homework: Homework, roster: Path) -> dict[str, Path]:
    """Hidden tests may read files of their own."""
    hidden = [part for code in homework.code for part in regions.contents(code, HIDDEN_TESTS)]
    for_tests = _beside(homework.path.parent, _mentioned(hidden), roster)
    return handed_out_files(homework, roster) | for_tests


def paths_elsewhere(homework: Homework) -> list[Path]:
    """Where the packages that it imports are, and the data that it reads by a full path."""
    paths = [Path(text) for text in _mentioned(homework.code) if os.path.isabs(text)]
    paths = [path for path in paths if len(path.parts) > 2]
    modules = {name for code in homework.code for name in names.imported_modules(code)}
    packages = {"teachlib", "teachlib.data"} | {name.split(".")[0] for name in modules}
    for spec in filter(None, map(find_spec, packages)):
        paths += map(Path, spec.submodule_search_locations or [])
    return paths


def _holds_a_solution(path: Path) -> bool:
    return path.suffix == ".py" and b"BEGIN SOLUTION" in path.read_bytes()


def _mentioned(sources: list[str]) -> list[str]:
    text = "\n".join(sources)
    modules = re.findall(r"^\s*(?:from|import) +(\w+)", text, flags=re.MULTILINE)
    return [*ENCLOSED.findall(text), *WORD.findall(text), *(f"{name}.py" for name in modules)]


def _beside(folder: Path, candidates: list[str], roster: Path) -> dict[str, Path]:
    files = {}
    for name in map(Path, dict.fromkeys(candidates)):
        path = folder / name
        is_inside = not name.is_absolute() and ".." not in name.parts
        if is_inside and os.path.isfile(path) and name.suffix != ".ipynb":
            files[name.as_posix()] = path
    return {name: path for name, path in files.items() if not path.samefile(roster)}

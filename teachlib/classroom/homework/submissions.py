"""Match the files in a folder to the roster, and flag whatever a teacher should look at."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from .assignment import ID_LINE, Homework, read_notebook
from .roster import Student, mentioned


@dataclass
class Submission:
    student: Student
    path: Path | None
    notes: list[str] = field(default_factory=list)


def id_in(notebook: NotebookNode) -> str | None:
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return found[-1][1].strip() if (found := ID_LINE.findall(code)) else None


def collect(
    folder: Path, students: list[Student], homework: Homework
) -> tuple[list[Submission], list[str]]:
    """One submission for each student, and the files that belong to nobody."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. If it is a zip file, unpack it first.")
    files: dict[Student, list[tuple[Path, list[str]]]] = defaultdict(list)
    strays = []
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        name = path.relative_to(folder)
        if any(part.startswith(".") or part == "__MACOSX" for part in name.parts):
            continue
        named, notes = mentioned(str(name).replace(homework.name, " "), students), []
        if not named and _is_notebook(path):
            with suppress(ValueError):
                inside = id_in(read_notebook(path))
                named = [student for student in students if student.id == inside]
                notes.append(f"{name} names nobody: matched by the ID inside it")
        elif len(named) > 1 and named[0].id not in str(name):
            notes.append(f"{name} could also be from {named[1].id} {named[1].name}")
        if named:
            files[named[0]].append((path, notes))
        else:
            strays.append(str(name))
    return [_choose(student, files[student]) for student in students], strays


def _is_notebook(path: Path) -> bool:
    return ".ipynb" in path.name.lower()  # browsers and platforms add .json or .txt


def _choose(student: Student, files: list[tuple[Path, list[str]]]) -> Submission:
    notebooks = [(path, notes) for path, notes in files if _is_notebook(path)]
    if not notebooks:
        sent = "".join(f"; {path.name} is not a notebook" for path, _ in files[:1])
        return Submission(student, None, [f"missing{sent}"])
    # A file that names the student beats one that only carries their ID, which may be a copy.
    path, notes = max(notebooks, key=lambda file: (not file[1], file[0].stat().st_mtime, file[0]))
    if len(notebooks) > 1:
        others = ", ".join(other.name for other, _ in notebooks if other != path)
        notes.append(f"duplicate: marked {path.name}, not {others}")
    return Submission(student, path, notes)

"""`teachlib exam`: from the command's options to papers and keys."""

from argparse import Namespace
from typing import Any

from .classroom.homework.exams.own import OwnQuestion, own_question
from .classroom.homework.exams.record import RECORD, exam_in
from .classroom.homework.exams.writing import write_exam
from .classroom.homework.roster import read_roster
from .cluster_command import as_options, read_input
from .practice.drills.page import fill
from .words.advice import on_command_line

MOST_VERSIONS = 1000
SHORT_SEED = 12  # characters


def make_exam(options: Namespace) -> None:
    out, asked = options.out, _settings(options)
    students = {s.id: s.name for s in read_roster(options.roster)} if options.roster else {}
    is_new, before = not (out / RECORD).exists(), set(out.glob("papers/*"))
    exam = exam_in(out, asked, students)
    count = write_exam(exam, out)

    papers, keys = out / "papers", out / "keys"
    print(
        fill("Papers: {count}. To print them, open {page}.", count=count, page=papers / "all.html")
    )
    print(fill("Keep {keys} to yourself: it has the answers and the seed.", keys=keys))
    if not is_new:
        print(
            fill("This folder's seed was used again, so no earlier paper has changed its numbers.")
        )
        for path in sorted(set(out.glob("papers/*")) - before):
            print(fill("New: {path}", path=path))
    if is_new and len(exam.seed) < SHORT_SEED:
        print(fill("A short seed can be guessed. For a real exam, leave out --seed."))
    if students and (gone := [who for who in exam.students if who not in students]):
        print(fill("No longer on the roster, but kept: {ids}.", ids=", ".join(gone)))


def _settings(options: Namespace) -> dict[str, Any]:
    """Those that were given. A folder that holds an exam supplies the rest."""
    if options.versions is not None and not 1 <= options.versions <= MOST_VERSIONS:
        raise ValueError(f"--versions must be from 1 to {MOST_VERSIONS}; it is {options.versions}.")
    settings = {
        "topics": options.topics,
        "own": _own(options),
        "versions": 0 if options.roster else options.versions,
        "title": options.title,
        "seed": options.seed,
    }
    return {name: value for name, value in settings.items() if value is not None}


def _own(options: Namespace) -> OwnQuestion | None:
    if not options.file:
        if options.method or options.metric or options.k is not None:
            raise ValueError("--method, --metric and -k are for a question from --file.")
        return None
    try:
        with on_command_line():
            k = 2 if options.k is None else options.k
            return own_question(read_input(options), options.method or "single", options.metric, k)
    except ValueError as error:
        raise ValueError(as_options(str(error))) from None

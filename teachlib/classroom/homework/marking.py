"""Run one student's notebook, and turn what happened into marks, flags and notices."""

import re
from pathlib import Path

from . import names
from .assignment import Homework
from .cells import Cell, read_cells
from .gradebook.record import MISSING
from .inbox.submissions import Submission
from .keys import Keys
from .plan import Plan, TooManyCells
from .questions import Question
from .results import Mark, Result
from .sandbox.runner import GraderFailure
from .sandbox.steps import TEXT, Outcome, Outputs, text_of
from .vetting import cell_named
from .written import Piece, belongs_to, gathered, pieces_of

MOST_PROBLEMS, MOST_NUMBERS = 10, 6000


def mark_submission(keys: Keys, ids: set[str], out: Path, submission: Submission) -> Result:
    """`ids` are those of the whole class."""
    questions, student, chosen = keys.homework.questions, submission.student, submission.chosen
    result = Result({}, {q.name: q.points for q in questions}, flags=list(submission.flags))
    if not chosen or not submission.path:
        result.marks = {q.name: Mark(None if q.is_manual else 0, "Not marked.") for q in questions}
        problem = f"{chosen.file.name} could not be marked. {chosen.problem}" if chosen else ""
        result.flags.insert(0, problem or MISSING)
        result.notices.append(problem or "No file was found for you.")
        return result
    result.file, result.digest = chosen.file.name, chosen.digest
    if keys.homework.has_versions and (inside := chosen.id_inside) != student.id:
        result.flags.append(f"carries another ID: {inside}" if inside else "carries no ID")
        carried = f'the ID "{inside}"' if inside else "no ID"
        if inside in ids:
            carried = "another ID"  # a classmate's is for the teacher's eyes alone
        result.notices.append(
            f"Your notebook carries {carried}. It was marked with the numbers for {student.id}."
        )
    try:
        Marking(keys, read_cells(submission.path).cells, student.id, result).finish(out)
    except TooManyCells as error:
        result.marks = {question.name: Mark(None) for question in questions}
        result.flags.append(f"not run, so mark it yourself: {error}")
    return result


class Marking:
    """The marking of one notebook. It fills in `result`."""

    def __init__(self, keys: Keys, cells: list[Cell], student_id: str, result: Result) -> None:
        self.homework, self.keys, self.student_id = keys.homework, keys, student_id
        self.cells, self.result = cells, result
        self.plan: Plan = keys.planner.plan(cells, student_id)
        self.outcomes = keys.runner.run(self.plan.steps)
        for place, step in self.plan.setup.items():
            if (problem := self.outcomes[step].problem) and not keys.proof.of_cell(place).problem:
                # None of the student's code had run yet.
                where = cell_named(self.homework.cells, place)
                raise GraderFailure(f"The homework's {where} fails for {student_id}: {problem}")
        self.pieces = pieces_of(self.homework, cells, self.plan, self.outcomes)

    def finish(self, out: Path) -> None:
        for question in self.homework.questions:
            mark = self._gather(question, out) if question.is_manual else self._check(question)
            self.result.marks[question.name] = mark
        self._tell_of_failed_cells()
        self._flag_work_out_of_place()
        if self._has_lost_points() or any(mark.answer for mark in self.result.marks.values()):
            # No point is taken off until the key has earned it with this student's numbers.
            outputs = self.keys.run_to_last_check(self.student_id, keep=TEXT).outputs
            self.result.numbers = _numbers(self.homework, outputs)

    def _tell(self, words: str) -> None:
        self.result.flags.append(words)
        self.result.notices.append(words)

    def _check(self, question: Question) -> Mark:
        outcome = self.outcomes[self.plan.checks[question.name]]
        if outcome.points is None:
            self.result.flags.append(
                f"{question.title} could not be checked, so mark it yourself: {outcome.problem}"
            )
            return Mark(None, answer="\n\n".join(p.cell.source for p in self._answers(question)))
        mark = Mark(outcome.points, outcome.comment, outcome.mistake, outcome.hint)
        if outcome.problem:
            mark = Mark(0, f"The check failed: {outcome.problem}", "check failed", outcome.problem)
        self.result.flags += [f"{question.title} tried to {action}" for action in outcome.refused]
        if outcome.was_stopped:
            self.result.flags.append(f"{question.title}: its check was {outcome.problem}")
        if outcome.points and (changed := self._given_names_changed(question)):
            self.result.flags.append(f"{question.title} passes with the given {changed} changed")
        if mark.mistake and (problem := self._problem_behind(question)):
            mark.comment += f"\nThe cell with this answer failed: {problem}"
        final = self.outcomes[self.plan.last_checks[question.name]].points or 0
        if final > outcome.points:
            self._tell(
                f"{question.title} earns {outcome.points:g} where its check stands, "
                f"but would earn {final:g} at the end of the notebook"
            )
        return mark

    def _given_names_changed(self, question: Question) -> str:
        """Among shared variables, a student who replaces the data is checked against their own."""
        planner, code = self.keys.planner, self.homework.code
        if planner.apart:
            return ""
        given = {name for place in planner.given for name in names.set_by(code[place])}
        given = given & planner.uses[question.name] - set(planner.answers[question.place])
        check = self.plan.checks[question.name]
        earlier = [p for p in self.pieces if self.plan.cells.get(p.number - 1, check) < check]
        theirs = {name for piece in earlier for name in names.set_by_student(piece.text)}
        return ", ".join(sorted(given & theirs - {"STUDENT_ID"}))

    def _answers(self, question: Question) -> list[Piece]:
        """The student's cells that mention an answer which the question's check uses."""
        answers = self.keys.planner.answers[question.place]
        used = self.keys.planner.uses[question.name] & set(answers)
        return [
            piece
            for piece in self.pieces
            if piece.cell.kind == "code" and used & set(re.findall(r"\w+", piece.cell.source))
        ]

    def _outcome_of(self, piece: Piece) -> Outcome:
        step = self.plan.cells.get(piece.number - 1)
        return Outcome() if step is None else self.outcomes[step]

    def _problem_behind(self, question: Question) -> str:
        problems = (self._outcome_of(piece).problem for piece in self._answers(question))
        return next(filter(None, problems), "")

    def _gather(self, question: Question, out: Path) -> Mark:
        pieces = [piece for piece in self.pieces if belongs_to(self.homework, piece, question)]
        if added := [piece.number for piece in pieces if piece.origin is None]:
            self.result.flags.append(f"{question.title} is shown with added {_cells(added)}")
        return gathered(pieces, out)

    def _tell_of_failed_cells(self) -> None:
        given = set(self.homework.blank_sources)
        problems = []
        for place, step in self.plan.cells.items():
            outcome = self.outcomes[step]
            is_as_given = self.cells[place].source.rstrip() in given
            is_meant = is_as_given and "raises-exception" in self.cells[place].tags
            is_expected = is_meant or outcome.error == "NotImplementedError"  # as a blank raises
            where = self._where(place)
            if outcome.refused and not is_as_given:
                actions = ", or to ".join(outcome.refused)
                problems.append(f"{where} was not allowed to {actions}")
            elif outcome.problem and not is_expected:
                problems.append(f"{where}: {outcome.problem}")
        for problem in problems[:MOST_PROBLEMS]:
            self._tell(problem)

    def _where(self, place: int) -> str:
        """One of the student's cells, and the question that it stands under."""
        near = [piece.place for piece in self.pieces if piece.number == place + 1]
        titles = [q.title for q in self.homework.questions if near and near[0] in q.section]
        return f"cell {place + 1}" + (f" ({titles[0]})" if titles else "")

    def _flag_work_out_of_place(self) -> None:
        manual = [question for question in self.homework.questions if question.is_manual]
        added = []
        for piece in self.pieces:
            is_code = piece.cell.kind == "code"
            is_gathered = any(belongs_to(self.homework, piece, question) for question in manual)
            # Scratch code has been run, so it hides nothing from someone with full marks.
            is_harmless = is_code and not piece.pictures and not self._has_lost_points()
            was_code = piece.origin is not None and self.homework.cells[piece.origin].kind == "code"
            if piece.origin is None and not is_gathered and not is_harmless:
                added.append(piece.number)
            elif was_code and not is_code:
                self._tell(f"cell {piece.number} is no longer a code cell, so it was not run")
        if added:
            self.result.flags.append(f"added {_cells(added)} may hold work that was not marked")

    def _has_lost_points(self) -> bool:
        checked = (question for question in self.homework.questions if not question.is_manual)
        return any(self.result.marks[q.name].points != q.points for q in checked)


def _cells(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:MOST_PROBLEMS]))
    if len(numbers) > MOST_PROBLEMS:
        listed += ", …"
    return f"cell {listed}" if len(numbers) == 1 else f"cells {listed}"


def _numbers(homework: Homework, outputs: Outputs) -> str:
    """What the key printed, each cell cut to its share of the room."""
    texts = [
        text_of(shown)
        for cell, shown in zip(homework.cells, outputs, strict=True)
        if shown and cell.role in ("given", "answer")
    ]
    most = MOST_NUMBERS // max(len(texts), 1)
    return "\n\n".join(text if len(text) <= most else text[:most] + " …" for text in texts)

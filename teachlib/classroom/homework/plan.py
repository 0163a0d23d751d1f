"""The order in which a student's cells and the teacher's are run.

The student's cells run from top to bottom, and each check runs where the student's copy of it
stands. By default the teacher's cells run *apart*, among variables of their own, so that a student
who has changed the given data is still checked against the real data. Some tests need to see all
that the student's cells did. Those run among the student's variables, as in nbgrader.
"""

from dataclasses import dataclass, field, replace

from . import names
from .assignment import Homework
from .cells import ID_LINE, Cell, with_id
from .questions import Question
from .sandbox.steps import FIGURES, Step

MOST_CELLS = 500


class TooManyCells(ValueError):
    pass


@dataclass
class Plan:
    """The steps, and for each thing of interest the number of the step that does it."""

    steps: list[Step] = field(default_factory=list)
    setup: dict[int, int] = field(default_factory=dict)  # by the place of the teacher's cell
    cells: dict[int, int] = field(default_factory=dict)  # by the place of the student's cell
    checks: dict[str, int] = field(default_factory=dict)  # by the question's name
    last_checks: dict[str, int] = field(default_factory=dict)  # the same, after every cell has run

    def add(self, step: Step) -> int:
        self.steps.append(step)
        return len(self.steps) - 1


def origins(homework: Homework, cells: list[Cell]) -> list[int | None]:
    """For each of a student's cells, the place of the homework's cell that it began as."""
    by_name = {cell.name: i for i, cell in enumerate(homework.cells) if cell.name}
    by_id = {cell.id: i for i, cell in enumerate(homework.cells) if cell.id}
    sources = [with_id(source, "").strip() for source in homework.blank_sources]
    by_source = {source: i for i, source in enumerate(sources) if sources.count(source) == 1}
    by_source.pop("", None)

    def origin(cell: Cell) -> int | None:
        source = with_id(cell.source, "").strip()
        return by_name.get(cell.name, by_id.get(cell.id, by_source.get(source)))

    return [origin(cell) for cell in cells]


class Planner:
    def __init__(self, homework: Homework, apart: bool) -> None:
        self.homework, self.apart = homework, apart
        self.checks = [question for question in homework.questions if not question.is_manual]
        self.given = [
            place
            for place, cell in enumerate(homework.cells)
            if cell.role == "given" and homework.code[place]
        ]
        self.first_asked = min(i for i, cell in enumerate(homework.cells) if cell.role != "given")
        self.answers = self._answers_at_each_place()
        # A check may rely on an import that the key makes in an answer cell.
        self.imports = "\n".join(
            names.imports(code)
            for cell, code in zip(homework.cells, homework.code, strict=True)
            if cell.role in ("answer", "manual")
        )

    def _answers_at_each_place(self) -> list[tuple[str, ...]]:
        """The names that were last set by an answer cell, and not by one of the teacher's."""
        current: set[str] = set()
        found = []
        for place, cell in enumerate(self.homework.cells):
            found.append(tuple(sorted(current)))
            if cell.role == "given":
                current -= set(names.set_by(self.homework.code[place]))
            current |= set(self.homework.answers[place])
        return found

    def plan(self, cells: list[Cell], student_id: str, keep: tuple[str, ...] | None = None) -> Plan:
        """`keep` is the outputs wanted of every cell. By default, just figures for the marker."""
        if sum(cell.kind == "code" for cell in cells) > MOST_CELLS:
            raise TooManyCells(f"it has over {MOST_CELLS} code cells")
        plan, began_as = Plan(), origins(self.homework, cells)
        waiting = list(self.given) if self.apart else []

        def run_given_cells(before: int) -> None:
            while waiting and waiting[0] < before:
                place = waiting.pop(0)
                step = plan.add(self._teachers(place, student_id))
                if place < self.first_asked:
                    plan.setup[place] = step

        def run_check(question: Question) -> None:
            run_given_cells(before=question.place)
            step = self._teachers(question.place, student_id)
            plan.checks[question.name] = plan.add(
                replace(step, points=question.points, keep=keep or ())
            )

        run_given_cells(before=self.first_asked)
        if self.apart and self.imports.strip():
            plan.add(Step(self.imports, is_teachers=True, answers=()))
        stops = {question.name: self._stop(question, cells, began_as) for question in self.checks}
        for i, (cell, origin) in enumerate(zip(cells, began_as, strict=True)):
            due = [question for question in self.checks if stops[question.name] == i]
            source = self._source(cell, origin, student_id)
            step = Step(source, keep=self._figures(origin) if keep is None else keep)
            runs_first = source and not self._is_just_a_check(cell, origin)
            if runs_first:
                plan.cells[i] = plan.add(step)
            for question in due:
                run_check(question)
            if source and not runs_first and self.apart and _sets(source):
                plan.add(Step(source))  # the student's later cells may use what it sets
        for question in self.checks:
            if question.name not in plan.checks:
                run_check(question)
        for name, number in list(plan.checks.items()):
            plan.last_checks[name] = plan.add(replace(plan.steps[number], keep=(), retries=number))
        return plan

    def _teachers(self, place: int, student_id: str) -> Step:
        source = with_id(self.homework.code[place], student_id)
        return Step(source, is_teachers=True, answers=self.answers[place] if self.apart else None)

    def _stop(
        self, question: Question, cells: list[Cell], began_as: list[int | None]
    ) -> int | None:
        """The student's cell at which to check: their copy of the check, or else their answer."""
        copies = [i for i, origin in enumerate(began_as) if origin == question.place]
        as_given = self.homework.blank_sources[question.place]
        if unchanged := [i for i in copies if cells[i].source.rstrip() == as_given]:
            return unchanged[-1]
        if copies:
            return copies[0]
        used = names.used_by(self.homework.code[question.place])
        asked = [i for i in range(question.place) if used & set(self.homework.answers[i])]
        if not asked or not set(asked) <= set(began_as):
            return None
        return max(i for i, origin in enumerate(began_as) if origin in asked)

    def _source(self, cell: Cell, origin: int | None, student_id: str) -> str:
        """Among shared variables, a locked cell runs as the teacher wrote it."""
        if not self.apart and origin in self.given and origin is not None:
            code = self.homework.code[origin]
            is_locked = self.homework.cells[origin].flags.get("locked")
            if (is_locked or "HIDDEN TESTS" in code) and not ID_LINE.search(code):
                return code
        return cell.source.strip("\n") if cell.kind == "code" else ""

    def _is_just_a_check(self, cell: Cell, origin: int | None) -> bool:
        """A student may have typed the answer into the check's cell, and then that runs first."""
        if origin is None or self.homework.cells[origin].role != "check":
            return False
        is_edited = cell.source.rstrip() != self.homework.blank_sources[origin]
        return not (is_edited and _sets(cell.source) & set(self.answers[origin]))

    def _figures(self, origin: int | None) -> tuple[str, ...]:
        manual = [question for question in self.homework.questions if question.is_manual]
        is_wanted = any(origin is None or origin in question.section for question in manual)
        return FIGURES if is_wanted else ()


def _sets(source: str) -> set[str]:
    try:
        return set(names.set_by(source)) | names.imported_modules(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()

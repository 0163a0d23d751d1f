"""Whose a file is, by all the evidence: who sent it, what it is called, and the ID inside it."""

import re
from collections import defaultdict
from dataclasses import dataclass

from .clues import ID, NAME, Clues, Mention, name_words
from .roster import Student

# Where each platform says who sent a file. What follows is whatever the student called it.
MOODLE = re.compile(r"(?:^|/)(?P<sender>[^/]+)_(?P<number>\d+)_assignsubmission_")
BLACKBOARD = re.compile(r"_(?P<sender>[^/_]+)_attempt_[-\d]{10,}")
BRIGHTSPACE = re.compile(r"(?:^|/)\d+-\d+ - (?P<sender>[^/]+?) - \w+\.? \d+, \d{4} \d+")
NBGRADER = re.compile(r"(?:^|/)(?P<sender>[^/+]+)\+[^/+]+\+\d{4}-[^/]*")
CANVAS = re.compile(r"(?:^|/)(?P<sender>[^/_ \d]+)(?:_LATE|_late)?_(?P<number>\d+)_\d+_")
DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T_-]\d\d[:_-]\d\d[:_-]\d\d)?")
# Weights, beside those of `clues`. A clue to the sender counts ten times over.
INSIDE, PLATFORMS_NUMBER, IN_ORDER, SENDER = 2, 25, 0.5, 10


@dataclass(frozen=True)
class Verdict:
    likeliest: list[Student]  # several if nothing tells them apart
    rivals: list[Student]  # others who might have sent it
    is_named: bool  # by the path, and not just by the ID inside


class Owners:
    def __init__(self, students: list[Student]) -> None:
        self.by_id = {student.id: student for student in students}
        self.clues = Clues(students)

    def of(self, path: str, id_inside: str | None) -> Verdict:
        senders, numbered, rest = self._split(path)
        others = self.clues.mentions(DATE.sub(" ", rest))
        scores: dict[Student, float] = defaultdict(float)
        for student, mention in senders.items():
            scores[student] += SENDER * (mention.id + mention.name) + IN_ORDER * mention.in_order
        for student, mention in others.items():
            scores[student] += mention.id + mention.name + IN_ORDER * mention.in_order / 2
        for student in numbered:
            scores[student] += PLATFORMS_NUMBER
        named = set(scores)
        if insider := self.by_id.get(id_inside or ""):
            scores[insider] += INSIDE
        best = max(scores.values(), default=0)
        likeliest = [student for student, score in scores.items() if score == best]
        if len(likeliest) != 1:
            return Verdict(likeliest, [], bool(named))
        owner, mentions = likeliest[0], senders or others
        has_id = owner in numbered or any(
            m.get(owner, Mention()).id == ID for m in (senders, others)
        )
        rivals = [
            student
            for student, mention in mentions.items()
            if student != owner and _is_rival(student, mention, owner, mentions, has_id, insider)
        ]
        return Verdict(likeliest, rivals, owner in named)

    def _split(self, path: str) -> tuple[dict[Student, Mention], list[Student], str]:
        """Whom the platform names as the sender, whom its number fits, and the rest of the path."""
        for layout in (MOODLE, BLACKBOARD, BRIGHTSPACE, NBGRADER, CANVAS):
            if found := layout.search(path):
                senders = self.clues.mentions(found["sender"], surname_first=layout is CANVAS)
                number = found.groupdict().get("number", "")
                numbered = self.clues.with_id("Participant " * (layout is MOODLE) + number)
                if senders or numbered:
                    return senders, numbered, path[found.end() :]
                if layout is not CANVAS:  # whose layout is plain enough to turn up by chance
                    return {}, [], path[: found.start()] + "/" + path[found.end() :]
        parts = path.split("/")
        for depth, folder in enumerate(parts[:-1], 1):
            name = folder.removesuffix(".zip")
            if self.clues.is_just_a_student(name):
                return self.clues.mentions(name), [], "/".join(parts[depth:])
        return {}, [], path


def _is_rival(
    student: Student,
    mention: Mention,
    owner: Student,
    mentions: dict[Student, Mention],
    has_id: bool,
    insider: Student | None,
) -> bool:
    """A namesake is no rival once the owner's own ID has settled the matter."""
    if mention.id == ID or sorted(name_words(student)) != sorted(name_words(owner)):
        return max(mention.id, mention.name) >= NAME
    fits_as_well = mentions.get(owner, Mention()).in_order >= mention.in_order
    return not (has_id or (insider == owner and fits_as_well))

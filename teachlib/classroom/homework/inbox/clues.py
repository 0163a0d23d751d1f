"""Find the students that a piece of text names, by ID or by name, however it is spelled."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ..roster import Student

WORD = re.compile(r"\d+|[\u2e80-\u2fff\u3040-\ud7ff]|[^\W\d_\u2e80-\ud7ff]+")
PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
LONGEST = 12  # words in a name or an ID; each Chinese character is a word
ID, NAME, DOUBTFUL = 4, 3, 1  # how much each kind of clue weighs


@dataclass
class Mention:
    id: int = 0
    name: int = 0
    in_order: bool = False  # "Wei Li" fits Li Wei too, but it fits Wei Li better


class Clues:
    def __init__(self, students: list[Student]) -> None:
        self.index: dict[str, list[tuple[Student, str, int]]] = defaultdict(list)
        for student in students:
            for clue, kind, weight in _clues(student):
                self.index[clue].append((student, kind, weight))

    def mentions(self, text: str, surname_first: bool = False) -> dict[Student, Mention]:
        text = re.sub(r"(?<![A-Za-z\d])([A-Za-z]+)\d\d?(?![A-Za-z\d])", self._without_count, text)
        words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
        hits = [
            (start, end)
            for start in range(len(words))
            for end in range(start + 1, min(start + LONGEST, len(words)) + 1)
            if joined(words[start:end]) in self.index
        ]
        found: dict[Student, Mention] = defaultdict(Mention)
        for start, end in hits:
            if any(a <= start and end <= b and (a, b) != (start, end) for a, b in hits):
                continue  # as 张三 lies within 张三丰
            clue = joined(words[start:end])
            for student, kind, weight in self.index[clue]:
                mention = found[student]
                setattr(mention, kind, max(weight, getattr(mention, kind)))
                mention.in_order |= clue == joined(name_words(student, surname_first))
        return dict(found)

    def _without_count(self, found: re.Match[str]) -> str:
        """The 1 of "hw1" is nobody's ID, though "s1" may be."""
        is_an_id = any(found[0].casefold()[start:] in self.index for start in range(len(found[1])))
        return found[0] if is_an_id else f"{found[1]} "

    def with_id(self, text: str) -> list[Student]:
        """Those whose ID, or one of whose platform's IDs, is all of the text."""
        entries = self.index.get(joined(words_of(text)), [])
        return [student for student, kind, weight in entries if weight == ID]

    def is_just_a_student(self, text: str) -> bool:
        """Whether the text is an ID, a name or both, and nothing else."""
        words = words_of(text)
        halves = ((joined(words[:i]), joined(words[i:])) for i in range(len(words)))
        return any(
            last in self.index and (not first or first in self.index) for first, last in halves
        )


def words_of(text: str) -> list[str]:
    """In lower case and without accents, as platforms write names."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(PLAIN))
    return WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))


def joined(words: list[str]) -> str:
    """Platforms run the words of a name together. Two numbers stay apart."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def name_words(student: Student, surname_first: bool = False) -> list[str]:
    surname, comma, given = student.name.partition(",")
    if comma:
        return words_of(student.name if surname_first else f"{given} {surname}")
    words = words_of(student.name)
    return words[-1:] + words[:-1] if surname_first and student.name.isascii() else words


def _clues(student: Student) -> Iterator[tuple[str, str, int]]:
    """A very short ID or name, or an ID that has lost its zeros, could be anything in a path."""
    for code in (student.id, *student.aliases):
        for form in {code, code.partition("@")[0]}:
            clue = joined(words_of(form))
            yield clue, "id", ID if len(clue) > 2 else DOUBTFUL
    if len(bare := student.id.lstrip("0")) > 2:
        yield joined(words_of(bare)), "id", DOUBTFUL
    words = name_words(student)
    orders = [words]
    if not re.search("[\u2e80-\u9fff]", student.name):
        orders += [words[i:] + words[:i] for i in range(len(words))] + [words[::-1]]
        orders += [[words[0], words[-1]], [words[-1], words[0]]] if len(words) > 2 else []
    else:
        orders.append(words_of("".join(reversed(student.name.split()))))
    for clue in set(map(joined, orders)):
        yield clue, "name", NAME if len(clue) > 1 else DOUBTFUL

"""What an exam's folder remembers, so that the keys to printed papers are never lost."""

import json
import secrets
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from ....files import write_whole
from ....inputs.arguments import require_one_of
from ....practice.drills.problem import Problem
from ....practice.drills.topics import TOPICS
from ....tables.draws import Draws
from .own import OwnQuestion

FORMAT = 1  # what it gives is pinned in the tests. To change a topic's numbers, add a format
RECORD = Path("keys", "exam.json")
OPTIONS = {
    "seed": "--seed",
    "topics": "--topics",
    "own": "--file, --method, --metric or -k",
    "versions": "--versions or --roster",
    "title": "--title",
}


@dataclass(frozen=True)
class Exam:
    # 80 bits, so that no student can find it by trying seeds until their own paper appears.
    seed: str = field(default_factory=lambda: secrets.token_hex(10))
    topics: list[str] = field(default_factory=list)
    own: OwnQuestion | None = None
    versions: int = 1  # 0 if each student has a paper of their own
    title: str = "Clustering exam"
    students: dict[str, str] = field(default_factory=dict)  # names, by ID
    format: int = FORMAT

    def __post_init__(self) -> None:
        for topic in self.topics:
            require_one_of("topic", topic, TOPICS)
        if not self.topics and not self.own:
            raise ValueError(f"Give --file, or --topics from: {', '.join(TOPICS)}.")

    def drills(self, paper: str) -> list[Problem]:
        """The questions for a version's number or a student's ID. No other paper affects them."""
        kind = "version" if self.versions else "student"
        return [
            TOPICS[topic](Draws("exam", self.format, self.seed, kind, paper, number, topic))
            for number, topic in enumerate(self.topics, 1)
        ]

    def save(self, out: Path) -> None:
        (out / RECORD).parent.mkdir(parents=True, exist_ok=True)
        write_whole(out / RECORD, json.dumps(asdict(self), indent=1, ensure_ascii=False) + "\n")


def exam_in(out: Path, asked: dict[str, Any], students: dict[str, str]) -> Exam:
    """The folder's exam with any new students added, or else a new exam with these settings."""
    if not (out / RECORD).exists():
        if any(out.glob("papers/*")) or any(out.glob("keys/*")):
            raise ValueError(
                f"{out} has papers or keys, but no {RECORD} to say how they were made. Choose "
                "another --out. To make the same exam there, give the --seed that is on its keys."
            )
        return Exam(**asked, students=students)
    exam = _read(out / RECORD)
    for setting, value in asked.items():
        if value != getattr(exam, setting):
            raise ValueError(
                f"{out} holds an exam with a different {OPTIONS[setting]}, and its papers may have "
                "been printed. Choose another --out for a new exam."
            )
    return replace(exam, students=exam.students | students)


def _read(path: Path) -> Exam:
    try:
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["format"] == FORMAT:
            settings = {setting.name: stored[setting.name] for setting in fields(Exam)}
            settings["own"] = stored["own"] and OwnQuestion(**stored["own"])
            return Exam(**settings)
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            f"{path} is damaged. To make the same exam again, choose another --out and give the "
            "settings that are printed on its keys."
        ) from None
    raise ValueError(f"{path} is in format {stored['format']}. Upgrade teachlib to use it.")

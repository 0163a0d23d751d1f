"""Running a course: copying and exporting it, and setting and grading homework."""

from .homework.versions import Version

__all__ = ["Version"]

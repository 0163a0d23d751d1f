"""Running a course: copying and exporting it, and setting and grading homework."""

from .versions import Version

__all__ = ["Version"]

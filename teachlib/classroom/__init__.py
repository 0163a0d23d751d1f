"""Running a course: copying and exporting it, and setting and grading homework."""

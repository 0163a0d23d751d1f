"""Running a notebook in a fresh, confined process.

`runner` works in the teacher's process. It starts `session` in a new one and hands it `steps`.
"""

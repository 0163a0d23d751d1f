"""Printed exams and their keys, made from the drills."""

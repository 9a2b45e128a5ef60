"""Grading a course: several assignments, one roster and one results folder."""

"""Assignments and their cases, as typed records and as files."""

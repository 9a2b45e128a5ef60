"""Errors, text, files and YAML: what every stage needs."""

"""The 10x10 fleet validator."""

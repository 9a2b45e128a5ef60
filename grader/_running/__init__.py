"""From an invocation to a transcript. Knows no language, and never sees expected output."""

"""Rules on the source: reading a program into an outline, and judging that."""

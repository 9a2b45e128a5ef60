"""Checking a board file."""

from . import messages

BOAT, WATER, BOUNDARY = "B", "*", "="


def parse(text: str) -> tuple[int, int, list[str]]:
    """The stated rows and columns, and the rows. Any beyond the stated number are not read."""
    header, *lines = text.splitlines()
    rows, cols = (int(number) for number in header.split(","))
    return rows, cols, lines[:rows]


def file_faults(name: str, text: str | None) -> list[str]:
    """The message of every kind of fault, the most urgent first. `text` is None with no file."""
    found = [] if name.endswith(".txt") else [messages.NOT_TXT]
    return found + ([messages.NO_FILE] if text is None else _board_faults(text))


def _board_faults(text: str) -> list[str]:
    rows, cols, grid = parse(text)
    edge = inside = ""
    for row, line in enumerate(grid):
        for col, cell in enumerate(line):
            if row in (0, rows - 1) or col in (0, len(line) - 1):
                edge += cell
            else:
                inside += cell
    checks = (
        (messages.COL_MISMATCH, any(len(line) != cols for line in grid)),
        (messages.MISSING_BOUNDARY, len(grid) < rows or any(cell != BOUNDARY for cell in edge)),
        (messages.NOT_ON_EDGE, BOUNDARY in inside),
        (messages.UNKNOWN_SYMBOL, not set(edge + inside) <= {BOAT, WATER, BOUNDARY}),
        (messages.NO_BOAT, BOAT not in inside),
    )
    return [message for message, applies in checks if applies]

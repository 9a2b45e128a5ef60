"""What makes a fleet valid, with no input or output. Rows and columns count from 1."""

from . import messages

SIZE = 10
LENGTHS = {"a": 5, "b": 4, "c": 3, "d": 2, "s": 3}
Cell = tuple[int, int]
Grid = list[list[str]]


def parse(text: str) -> Grid:
    return [line.split(",") for line in text.removesuffix("\n").split("\n")] if text else []


def cells_of(grid: Grid, ship: str) -> list[Cell]:
    """In reading order."""
    return [
        (row, col)
        for row, fields in enumerate(grid, 1)
        for col, field in enumerate(fields, 1)
        if field == ship
    ]


def is_in_shape(cells: list[Cell], length: int) -> bool:
    row, col = cells[0]
    across = [(row, col + step) for step in range(length)]
    down = [(row + step, col) for step in range(length)]
    return cells in (across, down)


def piece_starts(cells: list[Cell]) -> list[Cell]:
    """The first cell of each group that hangs together by its sides."""
    starts = []
    unseen = set(cells)
    for start in cells:
        if start in unseen:
            starts.append(start)
            frontier = {start}
            while frontier:
                unseen -= frontier
                steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
                frontier = unseen & {(r + dr, c + dc) for r, c in frontier for dr, dc in steps}
    return starts


def faults(text: str | None) -> list[list[str]]:
    """Every fault, in the handout's order, each as the reasons that describe it, ours first."""
    if text is None:
        return [[messages.UNREADABLE]]
    grid = parse(text)
    found = []
    if len(grid) > SIZE:
        found.append([messages.TOO_MANY_ROWS])
    if len(grid) < SIZE:
        found.append([messages.TOO_FEW_ROWS])
    for row, fields in enumerate(grid, 1):
        if len(fields) > SIZE:
            found.append([messages.TOO_MANY_COLUMNS.format(row=row)])
    for row, fields in enumerate(grid, 1):
        if len(fields) < SIZE:
            found.append([messages.TOO_FEW_COLUMNS.format(row=row)])
    entries = {field for fields in grid for field in fields if field}
    if entries != set(LENGTHS):
        found.append([messages.INVALID_ENTRIES])
    ships = [(cells_of(grid, ship), length) for ship, length in LENGTHS.items()]
    for cells, length in sorted(ships):
        if cells and not is_in_shape(cells, length):
            found.append(_format_reasons(cells))
    return found


def _format_reasons(cells: list[Cell]) -> list[str]:
    return [
        wording.format(row=row, col=col, letter=chr(ord("A") + row - 1))
        for row, col in piece_starts(cells)
        for wording in messages.INCORRECT_FORMAT
    ]

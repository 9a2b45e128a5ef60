# Mistakes that first-year students make, each as one edit of the reference.
# `grade audit fleet` shows any that the cases miss.
format: 1
faults:
  - title: A missing file counts as empty
    replace: 'return [[messages.UNREADABLE]]'
    with: 'text = ""'

  - title: An empty file counts as unreadable
    replace: "if text is None:\n        return [["
    with: "if not text:\n        return [["

  - title: The final newline makes a row
    replace: 'text.removesuffix("\n").split("\n")'
    with: '(text + "\n").split("\n")'

  - title: Reading stops after ten rows
    replace: 'grid = parse(text)'
    with: 'grid = parse(text)[:SIZE]'

  - title: Eleven rows pass
    replace: 'len(grid) > SIZE'
    with: 'len(grid) > SIZE + 1'

  - title: Only exactly eleven rows are too many
    replace: 'len(grid) > SIZE'
    with: 'len(grid) == SIZE + 1'

  - title: Nine rows pass, as in the example
    replace: 'len(grid) < SIZE'
    with: 'len(grid) < SIZE - 1'

  - title: Too few rows are called too many
    replace: '[messages.TOO_FEW_ROWS]'
    with: '[messages.TOO_MANY_ROWS]'

  - title: Eleven columns pass
    replace: 'len(fields) > SIZE'
    with: 'len(fields) > SIZE + 1'

  - title: Only exactly eleven columns are too many
    replace: 'len(fields) > SIZE'
    with: 'len(fields) == SIZE + 1'

  - title: Nine columns pass, as in the example
    replace: 'len(fields) < SIZE'
    with: 'len(fields) < SIZE - 1'

  - title: An empty last field is dropped, as getline does
    replace: 'line.split(",")'
    with: 'line.removesuffix(",").split(",")'

  - title: The first row is not tested for too many columns
    replace: "    for row, fields in enumerate(grid, 1):\n        if len(fields) > SIZE:"
    with: "    for row, fields in enumerate(grid, 1):\n        if row > 1 and len(fields) > SIZE:"

  - title: The last row is not tested for too many columns
    replace: "    for row, fields in enumerate(grid, 1):\n        if len(fields) > SIZE:"
    with: "    for row, fields in enumerate(grid, 1):\n        if row < SIZE and len(fields) > SIZE:"

  - title: The first row is not tested for too few columns
    replace: "    for row, fields in enumerate(grid, 1):\n        if len(fields) < SIZE:"
    with: "    for row, fields in enumerate(grid, 1):\n        if row > 1 and len(fields) < SIZE:"

  - title: The last row is not tested for too few columns
    replace: "    for row, fields in enumerate(grid, 1):\n        if len(fields) < SIZE:"
    with: "    for row, fields in enumerate(grid, 1):\n        if row < SIZE and len(fields) < SIZE:"

  - title: A long row is counted from 0
    replace: 'MANY_COLUMNS.format(row=row)'
    with: 'MANY_COLUMNS.format(row=row - 1)'

  - title: A short row is counted from 0
    replace: 'FEW_COLUMNS.format(row=row)'
    with: 'FEW_COLUMNS.format(row=row - 1)'

  - title: Capitals are accepted
    replace: 'grid = parse(text)'
    with: 'grid = parse(text.lower())'

  - title: Spaces are skipped
    replace: 'grid = parse(text)'
    with: 'grid = parse(text.replace(" ", ""))'

  - title: Each line is trimmed
    replace: 'line.split(",")'
    with: 'line.strip().split(",")'

  - title: Only a field's first character is tested
    replace: '{field for fields in grid for field in fields if field}'
    with: '{field[0] for fields in grid for field in fields if field}'

  - title: Only letters are tested
    replace: '{field for fields in grid for field in fields if field}'
    with: '{field for fields in grid for field in fields if field.isalpha()}'

  - title: "Any part of \"abcds\" is an entry"
    replace: 'entries != set(LENGTHS)'
    with: 'not entries >= set(LENGTHS) or any(e not in "abcds" for e in entries)'

  - title: Any letter from a to s is an entry
    replace: 'entries != set(LENGTHS)'
    with: 'not entries >= set(LENGTHS) or any(e[1:] or not "a" <= e <= "s" for e in entries)'

  - title: Missing ships pass
    replace: 'entries != set(LENGTHS)'
    with: 'not entries <= set(LENGTHS)'

  - title: A missing submarine passes
    replace: 'entries != set(LENGTHS)'
    with: 'entries | {"s"} != set(LENGTHS)'

  - title: Unknown entries pass
    replace: 'entries != set(LENGTHS)'
    with: 'not entries >= set(LENGTHS)'

  - title: The destroyer is three long
    replace: '"d": 2'
    with: '"d": 3'

  - title: Cells are only counted
    replace: 'return cells in (across, down)'
    with: 'return len(cells) == length'

  - title: Gaps go unnoticed
    replace: 'return cells in (across, down)'
    with: 'return len(cells) == length and (len({r for r, _ in cells}) == 1 or len({c for _, c in cells}) == 1)'

  - title: Gaps go unnoticed in upright ships
    replace: 'return cells in (across, down)'
    with: 'return cells == across or (len(cells) == length and len({c for _, c in cells}) == 1)'

  - title: Any connected shape passes
    replace: 'return cells in (across, down)'
    with: 'return len(cells) == length and len(piece_starts(cells)) == 1'

  - title: Extra cells go unnoticed
    replace: 'return cells in (across, down)'
    with: 'return set(across) <= set(cells) or set(down) <= set(cells)'

  - title: Short ships pass
    replace: 'return cells in (across, down)'
    with: 'return cells in (across[: len(cells)], down[: len(cells)])'

  - title: Diagonals pass
    replace: 'return cells in (across, down)'
    with: 'return cells in (across, down, [(row + i, col + i) for i in range(length)])'

  - title: Only the two ends are compared
    replace: 'return cells in (across, down)'
    with: 'return len(cells) == length and cells[-1] in (across[-1], down[-1])'

  - title: Ships wrap to the next row
    replace: 'return cells in (across, down)'
    with: 'return cells == down or [r * 10 + c for r, c in cells] == [r * 10 + c for r, c in across]'

  - title: Upright ships are refused
    replace: 'return cells in (across, down)'
    with: 'return cells == across'

  - title: A ship may not reach the last column
    replace: 'return cells in (across, down)'
    with: 'return cells == down or (cells == across and col + length <= SIZE)'

  - title: A ship may not reach the last row
    replace: 'return cells in (across, down)'
    with: 'return cells == across or (cells == down and row + length <= SIZE)'

  - title: The submarine's shape is not tested
    replace: 'in LENGTHS.items()]'
    with: 'in LENGTHS.items() if ship != "s"]'

  - title: The ship's last cell is named
    replace: "in piece_starts(cells)\n"
    with: "in cells[-1:]\n"

  - title: The ship's column is counted from 0
    replace: 'row=row, col=col,'
    with: 'row=row, col=col - 1,'

  - title: The ship's row and column are swapped
    replace: 'row=row, col=col,'
    with: 'row=col, col=row,'

  - title: It ends after an invalid board
    replace: 'print(messages.INVALID, found[0][0])'
    with: "print(messages.INVALID, found[0][0])\n        return"

  - title: It asks again after a valid board
    replace: "print(messages.VALID)\n            return"
    with: "print(messages.VALID)\n            continue"

  - title: "The reason has no \"Board is invalid:\""
    replace: 'print(messages.INVALID, found[0][0])'
    with: 'print(found[0][0])'

  - title: "\"Board is valid.\" follows every error"
    replace: 'print(messages.INVALID, found[0][0])'
    with: "print(messages.INVALID, found[0][0])\n        print(messages.VALID)"

  - title: Debugging output is left in
    replace: 'if not found:'
    with: "print(\"checking\", name)\n        if not found:"

  - title: A farewell is printed
    replace: 'print(messages.VALID)'
    with: "print(messages.VALID)\n            print(\"Goodbye!\")"

  - title: A line with no comma is skipped
    replace: '.split("\n")] if text'
    with: '.split("\n") if "," in line] if text'

  - title: The file name is cut at 63 characters
    replace: 'name.strip()'
    with: 'name.strip()[:63]'

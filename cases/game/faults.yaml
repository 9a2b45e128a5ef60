# Mistakes that first-year students make, each as one edit of the reference.
# `grade audit game` shows any that the cases miss.
format: 1
faults:
  - title: The extension may be anywhere in the name
    replace: '[] if name.endswith(".txt") else'
    with: '[] if ".txt" in name else'

  - title: The extension needs no dot
    replace: '[] if name.endswith(".txt") else'
    with: '[] if name.endswith("txt") else'

  - title: The extension is what follows the first dot
    replace: '[] if name.endswith(".txt") else'
    with: '[] if name.split(".")[1:2] == ["txt"] else'

  - title: A short file name crashes the extension test
    replace: '[] if name.endswith(".txt") else'
    with: '[] if name[-4] + name[-3:] == ".txt" else'

  - title: Existence is tested before the extension
    replace: 'return found + ([messages.NO_FILE] if text is None else _board_faults(text))'
    with: 'return [messages.NO_FILE] if text is None else found + _board_faults(text)'

  - title: The header must have a space
    replace: 'header.split(",")'
    with: 'header.split(", ")'

  - title: Sizes have at most two digits
    replace: 'int(number) for'
    with: 'int(number.strip()[:2]) for'

  - title: Only short rows are noticed
    replace: 'any(len(line) != cols for line in grid)'
    with: 'any(len(line) < cols for line in grid)'

  - title: Only long rows are noticed
    replace: 'any(len(line) != cols for line in grid)'
    with: 'any(len(line) > cols for line in grid)'

  - title: The first row's length is not tested
    replace: 'any(len(line) != cols for line in grid)'
    with: 'any(len(line) != cols for line in grid[1:])'

  - title: The last row's length is not tested
    replace: 'any(len(line) != cols for line in grid)'
    with: 'any(len(line) != cols for line in grid[:-1])'

  - title: Rows are compared with the first row, not the header
    replace: 'any(len(line) != cols for line in grid)'
    with: 'any(len(line) != len(grid[0]) for line in grid)'

  - title: Only the total number of cells is tested
    replace: 'any(len(line) != cols for line in grid)'
    with: 'sum(map(len, grid)) != rows * cols'

  - title: The top boundary is not tested
    replace: '            if row in (0, rows - 1) or col in (0, len(line) - 1)'
    with: "            if row == 0:\n                continue\n            if row in (0, rows - 1) or col in (0, len(line) - 1)"

  - title: The bottom boundary is not tested
    replace: '            if row in (0, rows - 1) or col in (0, len(line) - 1)'
    with: "            if row == rows - 1:\n                continue\n            if row in (0, rows - 1) or col in (0, len(line) - 1)"

  - title: The left boundary is not tested
    replace: '            if row in (0, rows - 1) or col in (0, len(line) - 1)'
    with: "            if col == 0 and 0 < row < rows - 1:\n                continue\n            if row in (0, rows - 1) or col in (0, len(line) - 1)"

  - title: The right boundary is not tested
    replace: '            if row in (0, rows - 1) or col in (0, len(line) - 1)'
    with: "            if col == cols - 1 and 0 < row < rows - 1:\n                continue\n            if row in (0, rows - 1) or col in (0, len(line) - 1)"

  - title: The last corner is not tested
    replace: '            if row in (0, rows - 1) or col in (0, len(line) - 1)'
    with: "            if (row, col) == (rows - 1, cols - 1):\n                continue\n            if row in (0, rows - 1) or col in (0, len(line) - 1)"

  - title: Columns are walked up to the number of rows
    replace: '            if row in (0, rows - 1) or col in (0, len(line) - 1)'
    with: "            if col >= rows:\n                continue\n            if row in (0, rows - 1) or col in (0, len(line) - 1)"

  - title: Rows are walked up to the number of columns
    replace: '            if row in (0, rows - 1) or col in (0, len(line) - 1)'
    with: "            if row >= cols:\n                continue\n            if row in (0, rows - 1) or col in (0, len(line) - 1)"

  - title: Only water counts as a gap
    replace: 'any(cell != BOUNDARY for cell in edge)'
    with: 'WATER in edge'

  - title: A boundary inside is accepted
    replace: 'BOUNDARY in inside'
    with: 'False'

  - title: The last line of the file is taken for the bottom row
    replace: 'lines[:rows]'
    with: 'lines[: rows - 1] + lines[-1:]'

  - title: H is accepted in a file
    replace: '{BOAT, WATER, BOUNDARY}'
    with: '{BOAT, WATER, BOUNDARY, "H"}'

  - title: A dot is accepted in a file
    replace: '{BOAT, WATER, BOUNDARY}'
    with: '{BOAT, WATER, BOUNDARY, "."}'

  - title: A space is accepted in a file
    replace: '{BOAT, WATER, BOUNDARY}'
    with: '{BOAT, WATER, BOUNDARY, " "}'

  - title: Rows are read in upper case
    replace: 'text.splitlines()'
    with: 'text.upper().splitlines()'

  - title: Two boats are needed
    replace: 'BOAT not in inside'
    with: 'inside.count(BOAT) < 2'

  - title: The last fault found is reported
    replace: 'print(faults[0])'
    with: 'print(faults[-1])'

  - title: Every fault is reported
    replace: 'print(faults[0])'
    with: 'print(*faults, sep="\n")'

  - title: Nine shots
    replace: 'SHOTS = 10'
    with: 'SHOTS = 9'

  - title: Boats are shown
    replace: 'boats_as: str = WATER'
    with: 'boats_as: str = BOAT'

  - title: "\"1 shot\" in the singular"
    replace: 'format(shots=self.shots)'
    with: 'format(shots=self.shots).replace(" 1 shots", " 1 shot")'

  - title: Hits are free
    replace: 'self.shots -= 1'
    with: 'self.shots -= cell != BOAT'

  - title: Row and column are swapped
    replace: 'self.shoot(typed_row, typed_col)'
    with: 'self.shoot(typed_col, typed_row)'

  - title: Only one digit of a coordinate is read
    replace: 'plain_int(first), plain_int(second)'
    with: 'plain_int(first[:1]), plain_int(second[:1])'

  - title: Negative numbers are not numbers
    replace: 'str(number) == word and'
    with: 'word.isdigit() and'

  - title: A row equal to the size crashes
    replace: '0 <= row < self.rows and 0 <= col < self.cols'
    with: '0 <= row <= self.rows and 0 <= col < self.cols'

  - title: A column equal to the size crashes
    replace: '0 <= row < self.rows and 0 <= col < self.cols'
    with: '0 <= row < self.rows and 0 <= col <= self.cols'

  - title: Negative coordinates are not tested
    replace: '0 <= row < self.rows and 0 <= col < self.cols'
    with: 'row < self.rows and col < self.cols'

  - title: The column is tested against the rows
    replace: '0 <= row < self.rows and 0 <= col < self.cols'
    with: '0 <= row < self.rows and 0 <= col < self.rows'

  - title: The boundary can be shot
    replace: 'if cell == BOUNDARY:'
    with: 'if False:'

  - title: A miss can be shot again
    replace: 'cell in (HIT, MISS)'
    with: 'cell == HIT'

  - title: A hit can be shot again
    replace: 'cell in (HIT, MISS)'
    with: 'cell == MISS'

  - title: A repeated shot costs a shot
    replace: 'return messages.ALREADY_SHOT'
    with: "self.shots -= 1\n            return messages.ALREADY_SHOT"

  - title: Bad input costs a shot
    replace: 'return messages.NEED_NUMBERS'
    with: "self.shots -= 1\n            return messages.NEED_NUMBERS"

  - title: An empty line ends the game
    replace: 'if typed is None:'
    with: 'if not typed:'

  - title: RAND draws the column first
    replace: "row = self.random.next_int(self.rows)\n            col = self.random.next_int(self.cols)"
    with: "col = self.random.next_int(self.cols)\n            row = self.random.next_int(self.rows)"

  - title: RAND stays inside the boundary
    replace: "row = self.random.next_int(self.rows)\n            col = self.random.next_int(self.cols)"
    with: "row = self.random.next_int(self.rows - 2) + 1\n            col = self.random.next_int(self.cols - 2) + 1"

  - title: RAND draws again on the boundary
    replace: 'return self.shoot(row, col)'
    with: 'return self.answer(typed) if self.cells[row][col] == BOUNDARY else self.shoot(row, col)'

  - title: Numbers are drawn on every turn
    replace: 'first, _, second ='
    with: "self.random.next_int(2)\n        first, _, second ="

  - title: The seed loses its sign
    replace: 'JavaRandom(seed)'
    with: 'JavaRandom(abs(seed))'

  - title: A win with the last shot is a loss
    replace: 'messages.WIN if self.boats == 0'
    with: 'messages.WIN if self.boats == 0 and self.shots'

  - title: The game goes on after a win
    replace: 'self.boats == 0 or self.shots == 0'
    with: 'self.shots == 0'

  - title: An eleventh shot
    replace: 'or self.shots == 0'
    with: 'or self.shots < 0'

  - title: The loss counts the boats already hit
    replace: 'format(boats=self.boats)'
    with: 'format(boats=self.boats + sum(line.count(HIT) for line in self.cells))'

  - title: One more read after the end
    replace: 'print(game.last_words())'
    with: "print(game.last_words())\n    sys.stdin.readline()"

  - title: Shots are remembered as row * rows + column
    replace: 'if cell in (HIT, MISS):'
    with: 'if any(r * self.rows + c == row * self.rows + col and old in (HIT, MISS) for r, line in enumerate(self.cells) for c, old in enumerate(line)):'

  - title: Shots are remembered as column * 10 + row
    replace: 'if cell in (HIT, MISS):'
    with: 'if any(c * 10 + r == col * 10 + row and old in (HIT, MISS) for r, line in enumerate(self.cells) for c, old in enumerate(line)):'

  - title: The pattern for symbols lets a vertical bar through
    replace: '<= {BOAT, WATER, BOUNDARY}'
    with: '<= {BOAT, WATER, BOUNDARY, "|"}'

# Printing nothing but the verdict.
format: 2
group: only-verdict
cases:
  - id: quiet-valid
    title: Nothing but the verdict for a valid board
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,d,d,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      Board is valid.
      [prompt]
    ends: either
    traits:
      the board is valid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]
      nothing but the verdict may be printed: [1]

  - id: quiet-unreadable
    title: Nothing but the verdict for a missing file
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      Board is invalid:
      [same line or next]
      Board file could not be read.
      [prompt]
    ends: either
    traits:
      the board is invalid: [1]
      the file cannot be read: [1]
      nothing but the verdict may be printed: [1]

  - id: quiet-many-rows
    title: Nothing but the verdict for too many rows
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,d,d,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      Board is invalid:
      [same line or next]
      Board has too many rows.
      [prompt]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the number of rows is wrong: [1]
      there are too many rows: [1]
      nothing but the verdict may be printed: [1]

  - id: quiet-few-rows
    title: Nothing but the verdict for too few rows
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,d,d,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      Board is invalid:
      [same line or next]
      Board has too few rows.
      [prompt]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the number of rows is wrong: [1]
      there are too few rows: [1]
      nothing but the verdict may be printed: [1]

  - id: quiet-long-row
    title: Nothing but the verdict for too many columns
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,d,d,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      Board is invalid:
      [same line or next]
      Board has too many columns in row 3.
      [prompt]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too many columns: [1]
      nothing but the verdict may be printed: [1]

  - id: quiet-short-row
    title: Nothing but the verdict for too few columns
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,
      ,,,,,,,,,
      ,,d,d,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      Board is invalid:
      [same line or next]
      Board has too few columns in row 7.
      [prompt]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too few columns: [1]
      nothing but the verdict may be printed: [1]

  - id: quiet-entry
    title: Nothing but the verdict for an invalid entry
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,
      ,,,,,,,x,,
      ,,d,d,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [prompt]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      nothing but the verdict may be printed: [1]

  - id: quiet-ship
    title: Nothing but the verdict for a short ship
    board: |
      ,,,,,a,a,a,a,a
      ,,,,,,,,,
      ,,b,b,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,s,,,,c,
      ,,,,s,,,,c,
      ,,,,s,,,,c,
      ,,,,,,,,,
      ,,,,,,,d,d,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 3.
      [or]
      Board has incorrect format on row 3 at column 3 starting at C3.
      [end]
      [prompt]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a ship has too few cells: [1]
      a misshapen ship is in one row: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      nothing but the verdict may be printed: [1]

  - id: quiet-missing-ship
    title: Nothing but the verdict for a missing ship
    board: |
      ,,,,,,,,,
      ,,,,,,,s,,
      ,,,,,,,s,,
      c,c,c,,,,,s,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      a,a,a,a,a,,b,b,b,b
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [prompt]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      a ship is missing: [1]
      nothing but the verdict may be printed: [1]

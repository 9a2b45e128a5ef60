# Printing nothing but the verdict.
format: 1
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

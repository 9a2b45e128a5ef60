# Asking again, and ending after a valid board.
format: 1
group: retry
cases:
  - id: ends-after-valid
    title: The program ends after a valid board
    board: |
      a,a,a,a,a,,b,b,b,b
      c,c,c,,s,s,s,,d,d
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is valid.
      [any text]

  - id: retry-unreadable
    title: A missing file, then a valid board
    board: |
      a,a,a,a,a,,b,b,b,b
      c,c,c,,s,s,s,,d,d
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
    stdin: |
      nothere.txt
      board.txt
    expected: |
      [prompt]
      > nothere.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board file could not be read.
      [any text]
      > board.txt
      [any text]
      Board is valid.
      [any text]

  - id: retry-bent
    title: A bent ship, then a valid board with its ships elsewhere
    board: |
      a,a,a,a,a,,b,b,b,b
      c,c,c,,s,s,s,,d,d
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
    files:
      bent.txt: |
        ,,,,,,,c,,
        ,,a,a,a,,,c,,
        ,,,,a,,,c,,d
        ,,,,a,,,,,d
        ,,,,,,,,,
        ,,,,,,,,,
        b,b,b,b,,,,,,
        ,,,,,,,,,
        s,s,s,,,,,,,
        ,,,,,,,,,
    stdin: |
      bent.txt
      board.txt
    expected: |
      [prompt]
      > bent.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 3.
      [or]
      Board has incorrect format on row 2 at column 3 starting at B3.
      [end]
      [any text]
      > board.txt
      [any text]
      Board is valid.
      [any text]

  - id: retry-forgets
    title: Nothing of one file carries over to the next
    files:
      entry.txt: |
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
      missing.txt: |
        ,,,,,c,,,a,
        b,b,b,b,,c,,,a,
        ,,,,,c,,,a,
        ,,,,s,,,,a,
        ,,,,s,,,,a,
        ,,,,s,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
      long-row.txt: |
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
      short-row.txt: |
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
      bent.txt: |
        ,,,,,,,c,,
        ,,a,a,a,,,c,,
        ,,,,a,,,c,,d
        ,,,,a,,,,,d
        ,,,,,,,,,
        ,,,,,,,,,
        b,b,b,b,,,,,,
        ,,,,,,,,,
        s,s,s,,,,,,,
        ,,,,,,,,,
    stdin: |
      entry.txt
      missing.txt
      long-row.txt
      nothere.txt
      short-row.txt
      bent.txt
      bent.txt
    expected: |
      [prompt]
      > entry.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
      > missing.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
      > long-row.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too many columns in row 3.
      [any text]
      > nothere.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board file could not be read.
      [any text]
      > short-row.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few columns in row 7.
      [any text]
      > bent.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 3.
      [or]
      Board has incorrect format on row 2 at column 3 starting at B3.
      [end]
      [any text]
      > bent.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 3.
      [or]
      Board has incorrect format on row 2 at column 3 starting at B3.
      [end]
      [any text]
    ends: waiting

  - id: retry-every-fault
    title: Every kind of fault in turn, twelve files in all, then a valid board
    board: |
      a,a,a,a,a,,b,b,b,b
      c,c,c,,s,s,s,,d,d
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
    files:
      many-rows.txt: |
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
      few-rows.txt: |
        ,,,,,c,,,a,
        b,b,b,b,,c,,,a,
        ,,,,,c,,,a,
        ,,,,s,,,,a,
        ,,,,s,,,,a,
        ,,,,s,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,d,d,,,,,,
      long-row.txt: |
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
      short-row.txt: |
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
      entry.txt: |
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
      missing.txt: |
        ,,,,,c,,,a,
        b,b,b,b,,c,,,a,
        ,,,,,c,,,a,
        ,,,,s,,,,a,
        ,,,,s,,,,a,
        ,,,,s,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
      bent.txt: |
        ,,,,,,,c,,
        ,,a,a,a,,,c,,
        ,,,,a,,,c,,d
        ,,,,a,,,,,d
        ,,,,,,,,,
        ,,,,,,,,,
        b,b,b,b,,,,,,
        ,,,,,,,,,
        s,s,s,,,,,,,
        ,,,,,,,,,
    stdin: |
      nothere.txt
      many-rows.txt
      few-rows.txt
      long-row.txt
      short-row.txt
      entry.txt
      missing.txt
      bent.txt
      few-rows.txt
      many-rows.txt
      nothere.txt
      entry.txt
      board.txt
    expected: |
      [prompt]
      > nothere.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board file could not be read.
      [any text]
      > many-rows.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too many rows.
      [any text]
      > few-rows.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few rows.
      [any text]
      > long-row.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too many columns in row 3.
      [any text]
      > short-row.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few columns in row 7.
      [any text]
      > entry.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
      > missing.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
      > bent.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 3.
      [or]
      Board has incorrect format on row 2 at column 3 starting at B3.
      [end]
      [any text]
      > few-rows.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few rows.
      [any text]
      > many-rows.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too many rows.
      [any text]
      > nothere.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board file could not be read.
      [any text]
      > entry.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
      > board.txt
      [any text]
      Board is valid.
      [any text]

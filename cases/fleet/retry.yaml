# Asking again, and ending after a valid board.
format: 2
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
    traits:
      the board is valid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the first row: [1]
      a ship is in the first column: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      asking again or ending is tested: [1]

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
    traits:
      the board is invalid: [1]
      the file cannot be read: [1]
      asking again or ending is tested: [1, 2]
      the board is valid: [2]
      the file can be read: [2]
      the file ends with a newline: [2]
      the file has ten rows: [2]
      the board is 10 by 10: [2]
      every ship is there: [2]
      a ship lies across: [2]
      a ship is in the first row: [2]
      a ship is in the first column: [2]
      a ship is in the last column: [2]
      a ship lying across ends in the last column: [2]
      a second file is given: [2]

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
        c,c,c,,,,,,,
        ,,a,a,a,,,,,
        ,,,,a,,,,,
        ,,,,a,,,,,
        s,s,s,,,,,,,
        ,,,,,,,,,
        ,,,,,,b,b,b,b
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,d,d,,,,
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
    traits:
      the board is invalid: [1]
      the file can be read: [1, 2]
      the file ends with a newline: [1, 2]
      the file has ten rows: [1, 2]
      the board is 10 by 10: [1, 2]
      every ship is there: [1, 2]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1, 2]
      a ship is in the last column: [1, 2]
      a ship lying across ends in the last column: [1, 2]
      a ship is in the first row: [1, 2]
      a ship is in the first column: [1, 2]
      a ship is in the last row: [1]
      asking again or ending is tested: [1, 2]
      the board is valid: [2]
      a second file is given: [2]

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
        c,c,c,,,,,,,
        ,,a,a,a,,,,,
        ,,,,a,,,,,
        ,,,,a,,,,,
        s,s,s,,,,,,,
        ,,,,,,,,,
        ,,,,,,b,b,b,b
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,d,d,,,,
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
    traits:
      the board is invalid: [1, 2, 3, 4, 5, 6, 7]
      the file can be read: [1, 2, 3, 5, 6, 7]
      the file ends with a newline: [1, 2, 3, 5, 6, 7]
      the file has ten rows: [1, 2, 3, 5, 6, 7]
      the board is 10 by 10: [1, 2, 6, 7]
      an entry is invalid: [1]
      asking again or ending is tested: [1, 2, 3, 4, 5, 6, 7]
      a ship is missing: [2]
      a second file is given: [2, 3, 4, 5, 6, 7]
      a row has the wrong length: [3, 5]
      a row has too many columns: [3]
      the file cannot be read: [4]
      a row has too few columns: [5]
      every ship is there: [6, 7]
      a ship is misshapen: [6, 7]
      the carrier is misshapen: [6, 7]
      a misshapen ship has the right number of cells: [6, 7]
      a ship is not in one row or column: [6, 7]
      a misshapen ship starts off the diagonal: [6, 7]
      a ship lies across: [6, 7]
      a ship is in the last column: [6, 7]
      a ship lying across ends in the last column: [6, 7]
      a ship is in the first row: [6, 7]
      a ship is in the first column: [6, 7]
      a ship is in the last row: [6, 7]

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
        c,c,c,,,,,,,
        ,,a,a,a,,,,,
        ,,,,a,,,,,
        ,,,,a,,,,,
        s,s,s,,,,,,,
        ,,,,,,,,,
        ,,,,,,b,b,b,b
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,d,d,,,,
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
    traits:
      the board is invalid: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
      the file cannot be read: [1, 11]
      asking again or ending is tested: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
      the file can be read: [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13]
      the file ends with a newline: [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13]
      the number of rows is wrong: [2, 3, 9, 10]
      there are too many rows: [2, 10]
      a second file is given: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
      there are too few rows: [3, 9]
      the file has ten rows: [4, 5, 6, 7, 8, 12, 13]
      a row has the wrong length: [4, 5]
      a row has too many columns: [4]
      a row has too few columns: [5]
      the board is 10 by 10: [6, 7, 8, 12, 13]
      an entry is invalid: [6, 12]
      a ship is missing: [7]
      every ship is there: [8, 13]
      a ship is misshapen: [8]
      the carrier is misshapen: [8]
      a misshapen ship has the right number of cells: [8]
      a ship is not in one row or column: [8]
      a misshapen ship starts off the diagonal: [8]
      a ship lies across: [8, 13]
      a ship is in the last column: [8, 13]
      a ship lying across ends in the last column: [8, 13]
      a ship is in the first row: [8, 13]
      a ship is in the first column: [8, 13]
      a ship is in the last row: [8]
      the board is valid: [13]

  - id: retry-turned-ships
    title: Every faulty ship again, turned the other way, one file after another
    files:
      carrier-too-long.txt: |
        ,,,,,c,c,c,,
        ,,,,,,d,d,,
        ,,,,,,,,b,
        ,,,,,,,,b,
        a,,,,,,,,b,
        a,,,,,,,,b,
        a,,,,,,,,,
        a,,s,,,,,,,
        a,,s,,,,,,,
        a,,s,,,,,,,
      battleship-too-long.txt: |
        ,,,,,b,b,b,b,b
        ,,,,,,,,,
        ,,,,,,,,,
        c,c,c,,,,,,,
        ,,,,,,,,,
        s,s,s,,,,,,,a
        ,,,,,,,,,a
        ,,,,,,,,,a
        d,,,,,,,,,a
        d,,,,,,,,,a
      cruiser-too-long.txt: |
        a,a,a,a,a,,,,,c
        ,,,d,d,,,,,c
        ,,,,,,,,,c
        ,,,,,,,,,c
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,s,s,s,b,b,b,b
      destroyer-too-long.txt: |
        ,,,b,,c,,s,s,s
        ,,,b,,c,,,,
        ,,,b,,c,,,,
        ,,,b,,,,,,
        a,a,a,a,a,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,d,d,d
      submarine-too-long.txt: |
        ,,,,,,,,,
        ,,,,,,b,b,b,b
        ,,,,,,,,,
        s,s,s,s,s,s,,,,
        ,,,,,,,c,c,c
        ,,,,,,,,,a
        ,,,,,,,,,a
        ,,,,,,,,,a
        d,,,,,,,,,a
        d,,,,,,,,,a
      carrier-too-short.txt: |
        ,,,s,s,s,b,b,b,b
        ,,,,,,,,,
        ,,,,,,a,a,a,a
        ,,,,,,,,,
        d,,,,,,,,,c
        d,,,,,,,,,c
        ,,,,,,,,,c
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
      battleship-too-short.txt: |
        ,,,c,c,c,,,,
        ,,,,,,,,,
        ,,,,,,,d,,
        s,s,s,,,,,d,,
        ,,,,,,,,,
        ,,,,,a,a,a,a,a
        ,,,,,,,,,
        ,,,,,,,,,b
        ,,,,,,,,,b
        ,,,,,,,,,b
      cruiser-too-short.txt: |
        c,c,,,,d,d,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,s,s,s
        ,,,,,,,,,
        ,,,,,,,,,a
        b,,,,,,,,,a
        b,,,,,,,,,a
        b,,,,,,,,,a
        b,,,,,,,,,a
      destroyer-too-short.txt: |
        ,,,a,a,a,a,a,,
        ,,,,s,s,s,,,
        ,,,,c,,,,,
        ,,,,c,,,,,
        ,,,,c,,,,,
        ,,,,,,,,,
        b,,,,,,,,,
        b,,,,,,,,,
        b,,,,,,,,,
        b,,,,,,,,,d
      submarine-too-short.txt: |
        ,,,,c,c,c,,,a
        ,,,,,,,,,a
        ,,,,,,,,,a
        b,b,b,b,,,,,,a
        ,,,,,,,,,a
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        d,,,s,,,,,,
        d,,,s,,,,,,
      carrier-bent.txt: |
        ,,,,,c,c,c,,
        ,,,,,,,,,
        ,a,,,,,,,,
        ,a,,,,,,,,
        s,a,a,a,,,,,,
        s,,,,,,,,,
        s,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,b,b,b,b,,,d,d,
      battleship-bent.txt: |
        ,,,,,,,d,,
        ,,,c,,,,d,,
        ,,,c,,,,,,
        s,s,s,c,,a,a,a,a,a
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,b,
        ,,,,,,b,b,b,
      cruiser-bent.txt: |
        c,c,,d,d,,s,s,s,
        c,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,b
        ,,,,,,,,,b
        ,,,,,,,,,b
        ,,,,,,,,,b
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,a,a,a,a,a,,
      destroyer-bent.txt: |
        ,,,,c,c,c,,d,d
        ,,,,,,,,,d
        ,,,,,,s,s,s,
        ,,,,a,,,,,
        ,,,,a,,,,,
        ,,,,a,,,,,
        b,,,,a,,,,,
        b,,,,a,,,,,
        b,,,,,,,,,
        b,,,,,,,,,
      submarine-bent.txt: |
        b,b,b,b,,a,a,a,a,a
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,c,c,c,,,,
        ,,,,,,,,,
        ,,,,,s,,,,
        ,,,,s,s,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,d,d,,
      carrier-diagonal.txt: |
        c,,,,,,,,,
        c,,,,,,,,,
        c,,,,b,,,,,
        ,,,,b,,,,,
        ,,,,b,,,,,
        ,,,,b,a,,,,s
        ,,,,,,a,,,s
        ,,,,,,,a,,s
        ,,,,,,,,a,
        ,,,,,,,d,d,a
      battleship-diagonal.txt: |
        ,,,,,,,,,c
        a,a,a,a,a,,,,,c
        ,,,,,,,,,c
        d,,,,,,,,,s
        d,,,,,,,,,s
        ,,,,,,,,,s
        ,,,b,,,,,,
        ,,b,,,,,,,
        ,b,,,,,,,,
        b,,,,,,,,,
      cruiser-diagonal.txt: |
        ,,c,,,,,,,
        ,,,c,,a,,,,
        ,,,,c,a,,,,
        ,,,,,a,,,,
        ,,,,,a,,,,
        b,,,,,a,,,,
        b,,,,,,,,,
        b,,,,,,,,,
        b,,,,,,,,,d
        ,,,,,s,s,s,,d
      destroyer-diagonal.txt: |
        a,a,a,a,a,,,,,d
        ,,,,,,,,d,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,b,,,,,,,
        ,,b,,,,,,,
        ,,b,c,,,,,,s
        ,,b,c,,,,,,s
        ,,,c,,,,,,s
      submarine-diagonal.txt: |
        ,,,,,,,d,d,
        ,,,,,,,,,
        ,,,,,,,,,
        a,a,a,a,a,,,,,
        ,,,,,,,,,
        ,,,,,s,,,,
        ,,,,s,,,,,
        ,,,s,,,,,,
        ,,,,,,,,,
        ,,,c,c,c,b,b,b,b
      carrier-split.txt: |
        b,,a,,,,,,,
        b,,a,,,,,,,
        b,,a,,,,,,,
        b,,a,c,,,,,,
        ,,,c,,,,,,
        ,,a,c,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,s
        ,,,,,,,d,,s
        ,,,,,,,d,,s
      battleship-split.txt: |
        ,,a,,,,,,,
        ,,a,,,,,s,s,s
        ,,a,,,,,,,
        ,,a,,,,,,,
        ,,a,,,,,,,
        ,,,,,,,c,c,c
        ,b,b,,b,b,,,,
        ,,,,,,,,,
        ,,,,,,,,d,
        ,,,,,,,,d,
      cruiser-split.txt: |
        s,,,a,,,,,,
        s,,,a,c,,,,,
        s,,,a,c,,,,,
        d,d,,a,,c,,,,
        ,,,a,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,b,b,b,b,,
      destroyer-split.txt: |
        ,,,a,a,a,a,a,,
        ,,,,s,,,,,
        ,,,d,s,,,,,
        b,b,b,b,s,,,,,
        ,,,d,,,,,,
        ,,,,,,,,,
        ,,,c,,,,,,
        ,,,c,,,,,,
        ,,,c,,,,,,
        ,,,,,,,,,
      submarine-split.txt: |
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,b
        a,,,,,,,,,b
        a,,,,,,,,,b
        a,,,,,,,,,b
        a,,,,,,,,,
        a,,,,,,,,,
        s,,,,,,,,s,s
        d,d,,,,,,c,c,c
      carrier-doubled.txt: |
        ,,d,d,,b,,,,
        ,a,,,,b,,,,
        ,a,,,,b,,c,c,c
        ,a,,,,b,,a,,
        ,a,,,,,,a,,
        ,a,,,,,,a,,
        ,,,,,,,a,,
        ,,,,,,,a,,
        ,,,,,,,,,
        ,,,,,,,s,s,s
      battleship-doubled.txt: |
        ,,,,,a,a,a,a,a
        d,,,,,,,,,
        d,,,,,,,,,
        ,,b,b,b,b,,,,
        ,,b,b,b,b,,,,
        ,,,,,,,,,
        ,,,s,,,,,,
        ,,,s,,,,,,
        ,,,s,,,,,,
        ,,,,,,,c,c,c
      cruiser-doubled.txt: |
        ,,,,,,,a,d,d
        ,,,,,,c,a,,
        ,,,,,,c,a,,
        ,,,,,,c,a,,
        ,,,,,,,a,,
        s,s,s,,,,,,,
        b,,,,,,c,,,
        b,,,,,,c,,,
        b,,,,,,c,,,
        b,,,,,,,,,
      destroyer-doubled.txt: |
        ,,,,,,,,,
        s,s,s,,,,b,,,
        ,,,,,,b,,,
        ,,,,,,b,c,c,c
        ,,,,,,b,,,
        ,,a,,,,,,d,d
        ,,a,,,,,,,
        ,d,a,,,,,,,
        ,d,a,,,,,,,
        ,,a,,,,,,,
      submarine-doubled.txt: |
        b,,,,,,,,,
        b,,,,s,s,,,,
        b,,,,s,s,,,,
        b,,,,s,s,,,,
        ,,,,,,,,,
        a,,,,,,,c,,
        a,,,,,,,c,,d
        a,,,,,,,c,,d
        a,,,,,,,,,
        a,,,,,,,,,
      carrier-wrapped.txt: |
        d,d,,,a,,b,b,b,b
        ,,,,a,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        s,s,s,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,a,,,,,,
        ,,,a,,,,,,
        ,,,a,,,,c,c,c
      battleship-wrapped.txt: |
        ,,,,,b,,,,d
        ,,,,,b,a,,,d
        ,,,,,,a,,,
        ,,,,,,a,,,
        ,,,,,,a,,,
        ,,,,,,a,,,
        ,,,,,,,,,
        ,,,,,,,,,c
        ,,,,,b,,,,c
        ,,,,,b,s,s,s,c
      cruiser-wrapped.txt: |
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        c,,,,,,,,c,c
        ,,,,,,,,,
        ,,,,,,b,,s,
        ,,,,,,b,,s,
        a,a,a,a,a,,b,,s,d
        ,,,,,,b,,,d
      destroyer-wrapped.txt: |
        ,,,,,,,,,d
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,b,b,b,b,
        ,,,,,,,,,
        s,s,s,,,,,,,
        ,,,,,,c,c,c,
        ,a,a,a,a,a,,,d,
      submarine-wrapped.txt: |
        ,,,,,,,,d,d
        ,,,,,,,,s,s
        s,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,a,,,,,,,,
        ,a,,,,,b,,,
        ,a,,c,,,b,,,
        ,a,,c,,,b,,,
        ,a,,c,,,b,,,
    stdin: |
      carrier-too-long.txt
      battleship-too-long.txt
      cruiser-too-long.txt
      destroyer-too-long.txt
      submarine-too-long.txt
      carrier-too-short.txt
      battleship-too-short.txt
      cruiser-too-short.txt
      destroyer-too-short.txt
      submarine-too-short.txt
      carrier-bent.txt
      battleship-bent.txt
      cruiser-bent.txt
      destroyer-bent.txt
      submarine-bent.txt
      carrier-diagonal.txt
      battleship-diagonal.txt
      cruiser-diagonal.txt
      destroyer-diagonal.txt
      submarine-diagonal.txt
      carrier-split.txt
      battleship-split.txt
      cruiser-split.txt
      destroyer-split.txt
      submarine-split.txt
      carrier-doubled.txt
      battleship-doubled.txt
      cruiser-doubled.txt
      destroyer-doubled.txt
      submarine-doubled.txt
      carrier-wrapped.txt
      battleship-wrapped.txt
      cruiser-wrapped.txt
      destroyer-wrapped.txt
      submarine-wrapped.txt
    expected: |
      [prompt]
      > carrier-too-long.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 5 at column starting at 1.
      [or]
      Board has incorrect format on row 5 at column 1 starting at E1.
      [end]
      [any text]
      > battleship-too-long.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 6.
      [or]
      Board has incorrect format on row 1 at column 6 starting at A6.
      [end]
      [any text]
      > cruiser-too-long.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 10.
      [or]
      Board has incorrect format on row 1 at column 10 starting at A10.
      [end]
      [any text]
      > destroyer-too-long.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 10 at column starting at 8.
      [or]
      Board has incorrect format on row 10 at column 8 starting at J8.
      [end]
      [any text]
      > submarine-too-long.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 4 at column starting at 1.
      [or]
      Board has incorrect format on row 4 at column 1 starting at D1.
      [end]
      [any text]
      > carrier-too-short.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 7.
      [or]
      Board has incorrect format on row 3 at column 7 starting at C7.
      [end]
      [any text]
      > battleship-too-short.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 8 at column starting at 10.
      [or]
      Board has incorrect format on row 8 at column 10 starting at H10.
      [end]
      [any text]
      > cruiser-too-short.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 1.
      [or]
      Board has incorrect format on row 1 at column 1 starting at A1.
      [end]
      [any text]
      > destroyer-too-short.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 10 at column starting at 10.
      [or]
      Board has incorrect format on row 10 at column 10 starting at J10.
      [end]
      [any text]
      > submarine-too-short.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 9 at column starting at 4.
      [or]
      Board has incorrect format on row 9 at column 4 starting at I4.
      [end]
      [any text]
      > carrier-bent.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 2.
      [or]
      Board has incorrect format on row 3 at column 2 starting at C2.
      [end]
      [any text]
      > battleship-bent.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 9 at column starting at 9.
      [or]
      Board has incorrect format on row 9 at column 9 starting at I9.
      [end]
      [any text]
      > cruiser-bent.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 1.
      [or]
      Board has incorrect format on row 1 at column 1 starting at A1.
      [end]
      [any text]
      > destroyer-bent.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 9.
      [or]
      Board has incorrect format on row 1 at column 9 starting at A9.
      [end]
      [any text]
      > submarine-bent.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 6 at column starting at 6.
      [or]
      Board has incorrect format on row 6 at column 6 starting at F6.
      [end]
      [any text]
      > carrier-diagonal.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 6 at column starting at 6.
      [or]
      Board has incorrect format on row 6 at column 6 starting at F6.
      [or]
      Board has incorrect format on row 7 at column starting at 7.
      [or]
      Board has incorrect format on row 7 at column 7 starting at G7.
      [or]
      Board has incorrect format on row 8 at column starting at 8.
      [or]
      Board has incorrect format on row 8 at column 8 starting at H8.
      [or]
      Board has incorrect format on row 9 at column starting at 9.
      [or]
      Board has incorrect format on row 9 at column 9 starting at I9.
      [or]
      Board has incorrect format on row 10 at column starting at 10.
      [or]
      Board has incorrect format on row 10 at column 10 starting at J10.
      [end]
      [any text]
      > battleship-diagonal.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 7 at column starting at 4.
      [or]
      Board has incorrect format on row 7 at column 4 starting at G4.
      [or]
      Board has incorrect format on row 8 at column starting at 3.
      [or]
      Board has incorrect format on row 8 at column 3 starting at H3.
      [or]
      Board has incorrect format on row 9 at column starting at 2.
      [or]
      Board has incorrect format on row 9 at column 2 starting at I2.
      [or]
      Board has incorrect format on row 10 at column starting at 1.
      [or]
      Board has incorrect format on row 10 at column 1 starting at J1.
      [end]
      [any text]
      > cruiser-diagonal.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 3.
      [or]
      Board has incorrect format on row 1 at column 3 starting at A3.
      [or]
      Board has incorrect format on row 2 at column starting at 4.
      [or]
      Board has incorrect format on row 2 at column 4 starting at B4.
      [or]
      Board has incorrect format on row 3 at column starting at 5.
      [or]
      Board has incorrect format on row 3 at column 5 starting at C5.
      [end]
      [any text]
      > destroyer-diagonal.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 10.
      [or]
      Board has incorrect format on row 1 at column 10 starting at A10.
      [or]
      Board has incorrect format on row 2 at column starting at 9.
      [or]
      Board has incorrect format on row 2 at column 9 starting at B9.
      [end]
      [any text]
      > submarine-diagonal.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 6 at column starting at 6.
      [or]
      Board has incorrect format on row 6 at column 6 starting at F6.
      [or]
      Board has incorrect format on row 7 at column starting at 5.
      [or]
      Board has incorrect format on row 7 at column 5 starting at G5.
      [or]
      Board has incorrect format on row 8 at column starting at 4.
      [or]
      Board has incorrect format on row 8 at column 4 starting at H4.
      [end]
      [any text]
      > carrier-split.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 3.
      [or]
      Board has incorrect format on row 1 at column 3 starting at A3.
      [or]
      Board has incorrect format on row 6 at column starting at 3.
      [or]
      Board has incorrect format on row 6 at column 3 starting at F3.
      [end]
      [any text]
      > battleship-split.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 7 at column starting at 2.
      [or]
      Board has incorrect format on row 7 at column 2 starting at G2.
      [or]
      Board has incorrect format on row 7 at column starting at 5.
      [or]
      Board has incorrect format on row 7 at column 5 starting at G5.
      [end]
      [any text]
      > cruiser-split.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 5.
      [or]
      Board has incorrect format on row 2 at column 5 starting at B5.
      [or]
      Board has incorrect format on row 4 at column starting at 6.
      [or]
      Board has incorrect format on row 4 at column 6 starting at D6.
      [end]
      [any text]
      > destroyer-split.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 4.
      [or]
      Board has incorrect format on row 3 at column 4 starting at C4.
      [or]
      Board has incorrect format on row 5 at column starting at 4.
      [or]
      Board has incorrect format on row 5 at column 4 starting at E4.
      [end]
      [any text]
      > submarine-split.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 9 at column starting at 1.
      [or]
      Board has incorrect format on row 9 at column 1 starting at I1.
      [or]
      Board has incorrect format on row 9 at column starting at 9.
      [or]
      Board has incorrect format on row 9 at column 9 starting at I9.
      [end]
      [any text]
      > carrier-doubled.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 2.
      [or]
      Board has incorrect format on row 2 at column 2 starting at B2.
      [or]
      Board has incorrect format on row 4 at column starting at 8.
      [or]
      Board has incorrect format on row 4 at column 8 starting at D8.
      [end]
      [any text]
      > battleship-doubled.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 4 at column starting at 3.
      [or]
      Board has incorrect format on row 4 at column 3 starting at D3.
      [end]
      [any text]
      > cruiser-doubled.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 7.
      [or]
      Board has incorrect format on row 2 at column 7 starting at B7.
      [or]
      Board has incorrect format on row 7 at column starting at 7.
      [or]
      Board has incorrect format on row 7 at column 7 starting at G7.
      [end]
      [any text]
      > destroyer-doubled.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 6 at column starting at 9.
      [or]
      Board has incorrect format on row 6 at column 9 starting at F9.
      [or]
      Board has incorrect format on row 8 at column starting at 2.
      [or]
      Board has incorrect format on row 8 at column 2 starting at H2.
      [end]
      [any text]
      > submarine-doubled.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 5.
      [or]
      Board has incorrect format on row 2 at column 5 starting at B5.
      [end]
      [any text]
      > carrier-wrapped.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 5.
      [or]
      Board has incorrect format on row 1 at column 5 starting at A5.
      [or]
      Board has incorrect format on row 8 at column starting at 4.
      [or]
      Board has incorrect format on row 8 at column 4 starting at H4.
      [end]
      [any text]
      > battleship-wrapped.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 6.
      [or]
      Board has incorrect format on row 1 at column 6 starting at A6.
      [or]
      Board has incorrect format on row 9 at column starting at 6.
      [or]
      Board has incorrect format on row 9 at column 6 starting at I6.
      [end]
      [any text]
      > cruiser-wrapped.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 5 at column starting at 1.
      [or]
      Board has incorrect format on row 5 at column 1 starting at E1.
      [or]
      Board has incorrect format on row 5 at column starting at 9.
      [or]
      Board has incorrect format on row 5 at column 9 starting at E9.
      [end]
      [any text]
      > destroyer-wrapped.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 10.
      [or]
      Board has incorrect format on row 1 at column 10 starting at A10.
      [or]
      Board has incorrect format on row 10 at column starting at 9.
      [or]
      Board has incorrect format on row 10 at column 9 starting at J9.
      [end]
      [any text]
      > submarine-wrapped.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 9.
      [or]
      Board has incorrect format on row 2 at column 9 starting at B9.
      [or]
      Board has incorrect format on row 3 at column starting at 1.
      [or]
      Board has incorrect format on row 3 at column 1 starting at C1.
      [end]
      [any text]
    ends: waiting
    traits:
      the board is invalid: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      the file can be read: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      the file ends with a newline: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      the file has ten rows: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      the board is 10 by 10: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      every ship is there: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      a ship is misshapen: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      the carrier is misshapen: [1, 6, 11, 16, 21, 26, 31]
      a ship has too many cells: [1, 2, 3, 4, 5, 14, 26, 27, 28, 29, 30]
      a misshapen ship is in one column: [1, 3, 7, 9, 10, 21, 24, 28, 32]
      a misshapen ship starts off the diagonal: [1, 2, 3, 4, 5, 6, 7, 10, 11, 14, 17, 18, 19, 21, 22, 23, 24, 25, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      a ship stands upright: [1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 19, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 32, 33, 35]
      a ship lies across: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 23, 24, 25, 26, 27, 28, 29, 31, 32, 33, 34, 35]
      a ship is in the first row: [1, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 22, 23, 24, 26, 27, 28, 30, 31, 32, 35]
      a ship is in the last row: [1, 2, 3, 5, 8, 9, 10, 11, 13, 14, 15, 16, 18, 19, 20, 21, 22, 23, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      an upright ship ends in the last row: [1, 2, 5, 8, 9, 10, 14, 18, 19, 21, 22, 28, 29, 30, 32, 33, 35]
      asking again or ending is tested: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      a ship is in the last column: [2, 3, 4, 5, 6, 7, 8, 10, 12, 13, 15, 16, 17, 18, 19, 20, 21, 22, 25, 26, 27, 28, 29, 30, 31, 32, 33, 35]
      the battleship is misshapen: [2, 7, 12, 17, 22, 27, 32]
      a misshapen ship is in one row: [2, 4, 5, 6, 8, 9, 22, 25, 33]
      a ship is in the first column: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 17, 18, 19, 20, 21, 23, 24, 25, 27, 28, 29, 30, 31, 33, 34]
      a second file is given: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35]
      a ship lying across ends in the last column: [3, 4, 5, 6, 7, 8, 12, 15, 20, 22, 25, 26, 27, 28, 29, 31, 35]
      the cruiser is misshapen: [3, 8, 13, 18, 23, 28, 33]
      the destroyer is misshapen: [4, 9, 14, 19, 24, 29, 34]
      the submarine is misshapen: [5, 10, 15, 20, 25, 30, 35]
      a ship has too few cells: [6, 7, 8, 9, 10]
      a misshapen ship has the right number of cells: [11, 12, 13, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 31, 32, 33, 34, 35]
      a ship is not in one row or column: [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 23, 26, 27, 29, 30, 31, 34, 35]
      a ship is in pieces: [16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34, 35]

  - id: retry-kinked-ships
    title: Ships with one cell out of line, one file after another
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
      carrier-across-cell2.txt: |
        s,s,s,,,a,,a,a,a
        ,,,,,,a,,,
        ,,,,,,,,,
        ,,,,,,,,d,d
        ,,,,,,,,b,
        ,,,,,,,,b,
        ,,,,,,,,b,c
        ,,,,,,,,b,c
        ,,,,,,,,,c
        ,,,,,,,,,
      carrier-across-cell3.txt: |
        s,s,s,,b,b,b,b,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,c,,,,
        ,,,,,c,,,,
        ,,,,,c,,,,
        ,,,,,,,,,
        ,,,,,a,a,,a,a
        ,,,,,,,a,d,d
      carrier-across-cell4.txt: |
        a,a,a,,a,,,,,
        ,,c,a,,,,,,
        ,,c,,,,,s,s,s
        ,,c,,,,,,,
        ,,,,,,,,,b
        ,,,,,,,,,b
        ,,,,,,,,,b
        ,,,,,,,,,b
        ,,,,,,,,,
        ,,,,d,d,,,,
      carrier-across-cell5.txt: |
        ,,,,,,b,b,b,b
        d,,,,,,,,,
        d,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        c,c,c,,,,,,,a
        ,,,,,a,a,a,a,
        ,,,,,,,,,
        ,,,s,s,s,,,,
      carrier-down-cell2.txt: |
        s,s,s,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,d,d,
        ,,c,c,c,,,,a,
        b,,,,,,,,,a
        b,,,,,,,,a,
        b,,,,,,,,a,
        b,,,,,,,,a,
      carrier-down-cell3.txt: |
        ,,b,,,,,,,
        d,d,b,,,,,,,
        ,,b,,,,s,s,s,
        ,,b,,,,,,,
        ,a,,,,,,,,
        ,a,,,,,,,,c
        a,,,,,,,,,c
        ,a,,,,,,,,c
        ,a,,,,,,,,
        ,,,,,,,,,
      carrier-down-cell4.txt: |
        b,,,,,,,,,
        b,,,,a,,,,,
        b,,,,a,,,,,
        b,,,,a,,,,,
        ,,,a,,,,,,
        ,,,,a,,,,,
        ,,,,,,,,,
        ,c,,,,,,,,
        ,c,,,,,,,d,
        ,c,,,,s,s,s,d,
      carrier-down-cell5.txt: |
        ,,c,c,c,,,,b,s
        a,,,,,,,,b,s
        a,,,,,,,,b,s
        a,,,,,,,,b,
        a,,,,,,,,,
        ,a,,,,,d,d,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
      battleship-across-cell2.txt: |
        c,c,c,,,,,b,,
        ,,,,,,b,,b,b
        ,,,,,,,,,
        ,,,,,,,,,a
        ,,,,,,,,,a
        ,,,,,,,,,a
        ,,,,,,,,,a
        d,d,,,s,,,,,a
        ,,,,s,,,,,
        ,,,,s,,,,,
      battleship-across-cell3.txt: |
        s,s,s,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        d,b,b,,b,,,,,
        d,,,b,,,,,,
        ,,,,,,,,,
        ,,,,,a,a,a,a,a
        ,c,c,c,,,,,,
      battleship-across-cell4.txt: |
        ,s,,,,,,,,d
        ,s,,a,a,a,a,a,,d
        ,s,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        b,b,b,,,,,,,
        ,,,b,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        c,c,c,,,,,,,
      battleship-down-cell2.txt: |
        ,,,,,,,,d,
        ,,,,,b,,,d,
        ,,,,b,,,,,
        ,,,,,b,,s,s,s
        ,,,,,b,,,,
        ,,a,,,,,,,
        ,,a,,,,,,,
        ,,a,,,,,,,c
        ,,a,,,,,,,c
        ,,a,,,,,,,c
      battleship-down-cell3.txt: |
        ,,,,,,,,,
        ,,,,,s,s,s,,c
        ,,,,,,,,,c
        ,,,,,,,,,c
        ,,,,,,d,,,
        ,,,,a,,d,,,
        ,b,,,a,,,,,
        ,b,,,a,,,,,
        b,,,,a,,,,,
        ,b,,,a,,,,,
      battleship-down-cell4.txt: |
        s,,,,,,,,,
        s,,,,,,,,,
        s,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,b,a,a,a,a,a,,
        ,,b,,,,,,,c
        ,,b,,,,,,,c
        d,d,,b,,,,,,c
      cruiser-across-cell2.txt: |
        a,,,,,,,,,
        a,,,,,,,,,
        a,,,,,,c,,,
        a,,,,,c,,c,,d
        a,,,,,,,,,d
        ,,,,,,,,,
        ,,,,,,b,,,
        ,,,,,,b,,,s
        ,,,,,,b,,,s
        ,,,,,,b,,,s
      cruiser-across-cell3.txt: |
        a,,,,,,,,,
        a,,,,b,,,,,
        a,,,,b,,,,,
        a,,,,b,,,,,
        a,,,,b,,,,,
        ,,,,,,,,,
        s,,,,,,,,,
        s,,,,,,,,,
        s,,c,,,,,,,
        c,c,,,,,,,d,d
      cruiser-down-cell2.txt: |
        ,c,,,d,,,,,
        c,,,,d,,,,,
        ,c,,,,,,,,
        ,,,,,,b,b,b,b
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,s
        ,,,,,,,,,s
        ,a,a,a,a,a,,,,s
      cruiser-down-cell3.txt: |
        a,,,,,,d,,,c
        a,,,,,,d,,,c
        a,,,,,,,,c,
        a,,,,,,,,,
        a,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        s,s,s,,,b,b,b,b,
      submarine-across-cell2.txt: |
        ,,,,,,,s,,s
        d,d,,,,,,,s,
        ,,,,,,,,,
        ,,,,,,,,,c
        ,,,,,,,,,c
        a,,,,,,,,,c
        a,b,,,,,,,,
        a,b,,,,,,,,
        a,b,,,,,,,,
        a,b,,,,,,,,
      submarine-across-cell3.txt: |
        ,,d,d,,a,a,a,a,a
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,s
        ,,,,c,c,c,s,s,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,,,,,,
        ,,,,b,b,b,b,,
      submarine-down-cell2.txt: |
        a,a,a,a,a,,,,,
        ,,s,,,,,,,
        ,s,,,,,,,,
        ,,s,,,,,,c,
        ,,,,,,,,c,
        ,,,,,,,,c,
        ,,,,,,,,,
        ,,,,,,,,d,d
        ,,,,,,,,,
        ,,,,,,b,b,b,b
      submarine-down-cell3.txt: |
        a,,,,,,,c,c,c
        a,,,,,,,,,
        a,,,,,,,,,
        a,s,,,,,,,,
        a,s,,,,,,,,
        s,,,,,,,,,
        ,,,,,,,,,
        ,,,b,b,b,b,,,
        ,,,,,,,,,
        d,d,,,,,,,,
    stdin: |
      carrier-across-cell2.txt
      carrier-across-cell3.txt
      carrier-across-cell4.txt
      carrier-across-cell5.txt
      carrier-down-cell2.txt
      carrier-down-cell3.txt
      carrier-down-cell4.txt
      carrier-down-cell5.txt
      battleship-across-cell2.txt
      battleship-across-cell3.txt
      battleship-across-cell4.txt
      battleship-down-cell2.txt
      battleship-down-cell3.txt
      battleship-down-cell4.txt
      cruiser-across-cell2.txt
      cruiser-across-cell3.txt
      cruiser-down-cell2.txt
      cruiser-down-cell3.txt
      submarine-across-cell2.txt
      submarine-across-cell3.txt
      submarine-down-cell2.txt
      submarine-down-cell3.txt
      board.txt
    expected: |
      [prompt]
      > carrier-across-cell2.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 6.
      [or]
      Board has incorrect format on row 1 at column 6 starting at A6.
      [or]
      Board has incorrect format on row 1 at column starting at 8.
      [or]
      Board has incorrect format on row 1 at column 8 starting at A8.
      [or]
      Board has incorrect format on row 2 at column starting at 7.
      [or]
      Board has incorrect format on row 2 at column 7 starting at B7.
      [end]
      [any text]
      > carrier-across-cell3.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 9 at column starting at 6.
      [or]
      Board has incorrect format on row 9 at column 6 starting at I6.
      [or]
      Board has incorrect format on row 9 at column starting at 9.
      [or]
      Board has incorrect format on row 9 at column 9 starting at I9.
      [or]
      Board has incorrect format on row 10 at column starting at 8.
      [or]
      Board has incorrect format on row 10 at column 8 starting at J8.
      [end]
      [any text]
      > carrier-across-cell4.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 1.
      [or]
      Board has incorrect format on row 1 at column 1 starting at A1.
      [or]
      Board has incorrect format on row 1 at column starting at 5.
      [or]
      Board has incorrect format on row 1 at column 5 starting at A5.
      [or]
      Board has incorrect format on row 2 at column starting at 4.
      [or]
      Board has incorrect format on row 2 at column 4 starting at B4.
      [end]
      [any text]
      > carrier-across-cell5.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 7 at column starting at 10.
      [or]
      Board has incorrect format on row 7 at column 10 starting at G10.
      [or]
      Board has incorrect format on row 8 at column starting at 6.
      [or]
      Board has incorrect format on row 8 at column 6 starting at H6.
      [end]
      [any text]
      > carrier-down-cell2.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 6 at column starting at 9.
      [or]
      Board has incorrect format on row 6 at column 9 starting at F9.
      [or]
      Board has incorrect format on row 7 at column starting at 10.
      [or]
      Board has incorrect format on row 7 at column 10 starting at G10.
      [or]
      Board has incorrect format on row 8 at column starting at 9.
      [or]
      Board has incorrect format on row 8 at column 9 starting at H9.
      [end]
      [any text]
      > carrier-down-cell3.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 5 at column starting at 2.
      [or]
      Board has incorrect format on row 5 at column 2 starting at E2.
      [or]
      Board has incorrect format on row 7 at column starting at 1.
      [or]
      Board has incorrect format on row 7 at column 1 starting at G1.
      [or]
      Board has incorrect format on row 8 at column starting at 2.
      [or]
      Board has incorrect format on row 8 at column 2 starting at H2.
      [end]
      [any text]
      > carrier-down-cell4.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 5.
      [or]
      Board has incorrect format on row 2 at column 5 starting at B5.
      [or]
      Board has incorrect format on row 5 at column starting at 4.
      [or]
      Board has incorrect format on row 5 at column 4 starting at E4.
      [or]
      Board has incorrect format on row 6 at column starting at 5.
      [or]
      Board has incorrect format on row 6 at column 5 starting at F5.
      [end]
      [any text]
      > carrier-down-cell5.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 1.
      [or]
      Board has incorrect format on row 2 at column 1 starting at B1.
      [or]
      Board has incorrect format on row 6 at column starting at 2.
      [or]
      Board has incorrect format on row 6 at column 2 starting at F2.
      [end]
      [any text]
      > battleship-across-cell2.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 8.
      [or]
      Board has incorrect format on row 1 at column 8 starting at A8.
      [or]
      Board has incorrect format on row 2 at column starting at 7.
      [or]
      Board has incorrect format on row 2 at column 7 starting at B7.
      [or]
      Board has incorrect format on row 2 at column starting at 9.
      [or]
      Board has incorrect format on row 2 at column 9 starting at B9.
      [end]
      [any text]
      > battleship-across-cell3.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 6 at column starting at 2.
      [or]
      Board has incorrect format on row 6 at column 2 starting at F2.
      [or]
      Board has incorrect format on row 6 at column starting at 5.
      [or]
      Board has incorrect format on row 6 at column 5 starting at F5.
      [or]
      Board has incorrect format on row 7 at column starting at 4.
      [or]
      Board has incorrect format on row 7 at column 4 starting at G4.
      [end]
      [any text]
      > battleship-across-cell4.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 6 at column starting at 1.
      [or]
      Board has incorrect format on row 6 at column 1 starting at F1.
      [or]
      Board has incorrect format on row 7 at column starting at 4.
      [or]
      Board has incorrect format on row 7 at column 4 starting at G4.
      [end]
      [any text]
      > battleship-down-cell2.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 6.
      [or]
      Board has incorrect format on row 2 at column 6 starting at B6.
      [or]
      Board has incorrect format on row 3 at column starting at 5.
      [or]
      Board has incorrect format on row 3 at column 5 starting at C5.
      [or]
      Board has incorrect format on row 4 at column starting at 6.
      [or]
      Board has incorrect format on row 4 at column 6 starting at D6.
      [end]
      [any text]
      > battleship-down-cell3.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 7 at column starting at 2.
      [or]
      Board has incorrect format on row 7 at column 2 starting at G2.
      [or]
      Board has incorrect format on row 9 at column starting at 1.
      [or]
      Board has incorrect format on row 9 at column 1 starting at I1.
      [or]
      Board has incorrect format on row 10 at column starting at 2.
      [or]
      Board has incorrect format on row 10 at column 2 starting at J2.
      [end]
      [any text]
      > battleship-down-cell4.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 7 at column starting at 3.
      [or]
      Board has incorrect format on row 7 at column 3 starting at G3.
      [or]
      Board has incorrect format on row 10 at column starting at 4.
      [or]
      Board has incorrect format on row 10 at column 4 starting at J4.
      [end]
      [any text]
      > cruiser-across-cell2.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 7.
      [or]
      Board has incorrect format on row 3 at column 7 starting at C7.
      [or]
      Board has incorrect format on row 4 at column starting at 6.
      [or]
      Board has incorrect format on row 4 at column 6 starting at D6.
      [or]
      Board has incorrect format on row 4 at column starting at 8.
      [or]
      Board has incorrect format on row 4 at column 8 starting at D8.
      [end]
      [any text]
      > cruiser-across-cell3.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 9 at column starting at 3.
      [or]
      Board has incorrect format on row 9 at column 3 starting at I3.
      [or]
      Board has incorrect format on row 10 at column starting at 1.
      [or]
      Board has incorrect format on row 10 at column 1 starting at J1.
      [end]
      [any text]
      > cruiser-down-cell2.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 2.
      [or]
      Board has incorrect format on row 1 at column 2 starting at A2.
      [or]
      Board has incorrect format on row 2 at column starting at 1.
      [or]
      Board has incorrect format on row 2 at column 1 starting at B1.
      [or]
      Board has incorrect format on row 3 at column starting at 2.
      [or]
      Board has incorrect format on row 3 at column 2 starting at C2.
      [end]
      [any text]
      > cruiser-down-cell3.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 10.
      [or]
      Board has incorrect format on row 1 at column 10 starting at A10.
      [or]
      Board has incorrect format on row 3 at column starting at 9.
      [or]
      Board has incorrect format on row 3 at column 9 starting at C9.
      [end]
      [any text]
      > submarine-across-cell2.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 8.
      [or]
      Board has incorrect format on row 1 at column 8 starting at A8.
      [or]
      Board has incorrect format on row 1 at column starting at 10.
      [or]
      Board has incorrect format on row 1 at column 10 starting at A10.
      [or]
      Board has incorrect format on row 2 at column starting at 9.
      [or]
      Board has incorrect format on row 2 at column 9 starting at B9.
      [end]
      [any text]
      > submarine-across-cell3.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 5 at column starting at 10.
      [or]
      Board has incorrect format on row 5 at column 10 starting at E10.
      [or]
      Board has incorrect format on row 6 at column starting at 8.
      [or]
      Board has incorrect format on row 6 at column 8 starting at F8.
      [end]
      [any text]
      > submarine-down-cell2.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 3.
      [or]
      Board has incorrect format on row 2 at column 3 starting at B3.
      [or]
      Board has incorrect format on row 3 at column starting at 2.
      [or]
      Board has incorrect format on row 3 at column 2 starting at C2.
      [or]
      Board has incorrect format on row 4 at column starting at 3.
      [or]
      Board has incorrect format on row 4 at column 3 starting at D3.
      [end]
      [any text]
      > submarine-down-cell3.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 4 at column starting at 2.
      [or]
      Board has incorrect format on row 4 at column 2 starting at D2.
      [or]
      Board has incorrect format on row 6 at column starting at 1.
      [or]
      Board has incorrect format on row 6 at column 1 starting at F1.
      [end]
      [any text]
      > board.txt
      [any text]
      Board is valid.
      [any text]
    traits:
      the board is invalid: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]
      the file can be read: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
      the file ends with a newline: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
      the file has ten rows: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
      the board is 10 by 10: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
      every ship is there: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
      a ship is misshapen: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]
      the carrier is misshapen: [1, 2, 3, 4, 5, 6, 7, 8]
      a misshapen ship has the right number of cells: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]
      a ship is in pieces: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]
      a ship is not in one row or column: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]
      a misshapen ship starts off the diagonal: [1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]
      a ship stands upright: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 21, 22]
      a ship is in the last column: [1, 2, 3, 4, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 22, 23]
      a ship lies across: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 19, 20, 21, 22, 23]
      a ship lying across ends in the last column: [1, 2, 3, 4, 10, 12, 16, 17, 20, 21, 22, 23]
      a ship is in the first row: [1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 17, 18, 20, 21, 22, 23]
      a ship is in the first column: [1, 2, 4, 5, 6, 7, 9, 10, 11, 14, 15, 16, 18, 19, 21, 22, 23]
      asking again or ending is tested: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
      a ship is in the last row: [2, 3, 4, 5, 7, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]
      a second file is given: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
      an upright ship ends in the last row: [5, 7, 9, 12, 13, 14, 15, 17, 19]
      the battleship is misshapen: [9, 10, 11, 12, 13, 14]
      the cruiser is misshapen: [15, 16, 17, 18]
      the submarine is misshapen: [19, 20, 21, 22]
      the board is valid: [23]

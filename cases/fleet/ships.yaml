# Ships in the wrong shape.
format: 2
group: ships
cases:
  - id: carrier-too-long
    title: The carrier is too long
    board: |
      ,,,,a,a,a,a,a,a
      s,s,s,,,,,,,
      c,,,,,,,,,
      c,,,,,,,,,
      c,,,,,,,,,
      ,,,,,,,,d,
      ,,,,b,,,,d,
      ,,,,b,,,,,
      ,,,,b,,,,,
      ,,,,b,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 5.
      [or]
      Board has incorrect format on row 1 at column 5 starting at A5.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a ship has too many cells: [1]
      a misshapen ship is in one row: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is in the first column: [1]
      a ship lies across: [1]

  - id: battleship-too-long
    title: The battleship is too long
    board: |
      ,,,,c,c,c,,,
      d,,,,a,a,a,a,a,
      d,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      b,,,,,,,,,
      b,,,,,,,,,
      b,,,,,,,,,s
      b,,,,,,,,,s
      b,,,,,,,,,s
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 6 at column starting at 1.
      [or]
      Board has incorrect format on row 6 at column 1 starting at F1.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a ship has too many cells: [1]
      a misshapen ship is in one column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship is in the first row: [1]
      a ship stands upright: [1]
      a ship is in the first column: [1]
      a ship is in the last row: [1]
      a ship is in the last column: [1]
      an upright ship ends in the last row: [1]

  - id: cruiser-too-long
    title: The cruiser is too long
    board: |
      a,,,,,,,,,
      a,,,,,,,,,
      a,,,,,,,,,
      a,,,,,,,,,
      a,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      s,s,s,,,d,,,,
      c,c,c,c,,d,b,b,b,b
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 10 at column starting at 1.
      [or]
      Board has incorrect format on row 10 at column 1 starting at J1.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship is in the first column: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is misshapen: [1]
      the cruiser is misshapen: [1]
      a ship has too many cells: [1]
      a misshapen ship is in one row: [1]
      a misshapen ship starts off the diagonal: [1]
      an upright ship ends in the last row: [1]

  - id: destroyer-too-long
    title: The destroyer is too long
    board: |
      ,,,b,b,b,b,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,c,
      ,,s,a,a,a,a,a,c,
      ,,s,,,,,,c,
      ,,s,,,,,,,d
      ,,,,,,,,,d
      ,,,,,,,,,d
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 8 at column starting at 10.
      [or]
      Board has incorrect format on row 8 at column 10 starting at H10.
      [end]
      [any text]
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
      a ship stands upright: [1]
      a ship is misshapen: [1]
      the destroyer is misshapen: [1]
      a ship has too many cells: [1]
      a misshapen ship is in one column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: submarine-too-long
    title: The submarine is too long
    board: |
      ,,,s,,,,,,
      ,,,s,,,,,,
      ,,,s,,,,,,d
      ,,,s,,,,,,d
      ,,,s,,,,,,
      ,,,s,,,,,,b
      ,,,,,,,,,b
      ,,,,,,,,,b
      ,,,,,,,,,b
      ,,a,a,a,a,a,c,c,c
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 4.
      [or]
      Board has incorrect format on row 1 at column 4 starting at A4.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship stands upright: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is misshapen: [1]
      the submarine is misshapen: [1]
      a ship has too many cells: [1]
      a misshapen ship is in one column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: carrier-too-short
    title: The carrier is too short
    board: |
      d,d,b,b,b,b,,,,
      c,c,c,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,s
      ,,a,,,,,,,s
      ,,a,,,,,,,s
      ,,a,,,,,,,
      ,,a,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 7 at column starting at 3.
      [or]
      Board has incorrect format on row 7 at column 3 starting at G3.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a ship has too few cells: [1]
      a misshapen ship is in one column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship is in the first row: [1]
      a ship is in the first column: [1]
      a ship stands upright: [1]
      a ship is in the last column: [1]

  - id: battleship-too-short
    title: The battleship is too short
    board: |
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      d,d,,,,,c,c,c,
      ,,,,,,a,,,
      ,,,,,,a,,,
      ,,s,,,,a,,,
      ,,s,,,,a,,,
      ,,s,,,,a,b,b,b
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 10 at column starting at 8.
      [or]
      Board has incorrect format on row 10 at column 8 starting at J8.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a ship has too few cells: [1]
      a misshapen ship is in one row: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]

  - id: cruiser-too-short
    title: The cruiser is too short
    board: |
      c,,,,s,s,s,d,,
      c,,,,,,,d,,
      ,,,,,,,,,
      ,,,,,,,,,
      a,,,,,,,,,
      a,,,,,,,,,
      a,,,,b,,,,,
      a,,,,b,,,,,
      a,,,,b,,,,,
      ,,,,b,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 1.
      [or]
      Board has incorrect format on row 1 at column 1 starting at A1.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first column: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is misshapen: [1]
      the cruiser is misshapen: [1]
      a ship has too few cells: [1]
      a misshapen ship is in one column: [1]
      a ship is in the first row: [1]
      a ship lies across: [1]

  - id: destroyer-too-short
    title: The destroyer is too short
    board: |
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,s,s,s
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,b,b,b,b
      c,c,c,,,,,,,
      ,,,,,,,,,
      ,,,a,a,a,a,a,,d
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 10 at column starting at 10.
      [or]
      Board has incorrect format on row 10 at column 10 starting at J10.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is in the first column: [1]
      a ship is misshapen: [1]
      the destroyer is misshapen: [1]
      a ship has too few cells: [1]
      a misshapen ship is in one row: [1]
      a misshapen ship is in one column: [1]

  - id: submarine-too-short
    title: The submarine is too short
    board: |
      a,,,,,,b,b,b,b
      a,,,,,,,c,c,c
      a,,,,,,,,,
      a,,,,,,,,s,s
      a,,,,,,,,,
      ,,,,,,,d,,
      ,,,,,,,d,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 4 at column starting at 9.
      [or]
      Board has incorrect format on row 4 at column 9 starting at D9.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship is in the first column: [1]
      a ship lies across: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is misshapen: [1]
      the submarine is misshapen: [1]
      a ship has too few cells: [1]
      a misshapen ship is in one row: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: carrier-bent
    title: The carrier is bent
    board: |
      c,,,,,,,,d,d
      c,,a,a,a,,,,,
      c,,,,a,,,,,
      ,,,,a,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,s,s,s,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,b,b,b,b,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 3.
      [or]
      Board has incorrect format on row 2 at column 3 starting at B3.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship is in the first column: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]

  - id: battleship-bent
    title: The battleship is bent
    board: |
      ,,,,,,d,,,
      ,,,,,,d,,,
      ,,,,,,,,,s
      ,,,,,,,,,s
      ,,,,,,,,,s
      ,,,,,,,,,
      ,,,,,,,,,b
      c,,,,,,,,,b
      c,,,,,,,,b,b
      c,a,a,a,a,a,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 7 at column starting at 10.
      [or]
      Board has incorrect format on row 7 at column 10 starting at G10.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship stands upright: [1]
      a ship is in the first column: [1]
      an upright ship ends in the last row: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]

  - id: cruiser-bent
    title: The cruiser is bent
    board: |
      c,c,,,,,b,b,b,b
      c,,,,,,,,,
      ,,,,,,,,,
      s,s,s,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,d,d,,a,a,a,a,a
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 1.
      [or]
      Board has incorrect format on row 1 at column 1 starting at A1.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is in the first row: [1]
      a ship is misshapen: [1]
      the cruiser is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is not in one row or column: [1]
      a ship is in the first column: [1]

  - id: destroyer-bent
    title: The destroyer is bent
    board: |
      ,,,,,,b,b,b,b
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      s,,,,,,,,,
      s,,,,,,,,,
      s,,c,c,c,,,,,
      a,a,a,a,a,,,,,
      d,,,,,,,,,
      d,d,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 9 at column starting at 1.
      [or]
      Board has incorrect format on row 9 at column 1 starting at I1.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is misshapen: [1]
      the destroyer is misshapen: [1]
      a ship has too many cells: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship stands upright: [1]

  - id: submarine-bent
    title: The submarine is bent
    board: |
      d,d,,b,,,,,,a
      ,,,b,,,c,c,c,a
      ,,,b,,,,,,a
      ,,,b,,,,,,a
      ,,,,,,s,,,a
      ,,,,,s,s,,,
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
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 5 at column starting at 7.
      [or]
      Board has incorrect format on row 5 at column 7 starting at E7.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]
      a ship is misshapen: [1]
      the submarine is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: carrier-diagonal
    title: The carrier is diagonal
    board: |
      d,,,,,,b,b,b,b
      d,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,c,c,c,a,,,,
      ,,,s,,,a,,,
      ,,,s,,,,a,,
      ,,,s,,,,,a,
      ,,,,,,,,,a
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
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
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a ship lies across: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship stands upright: [1]
      a ship is in the first column: [1]

  - id: battleship-diagonal
    title: The battleship is diagonal
    board: |
      ,,,,,,,,,b
      ,,,,,,,,b,
      ,,,,,,,b,,
      ,,,,,,b,,,
      ,,,,,,,,,
      ,,,,,,,,,a
      ,,,s,,,,,,a
      d,,,s,,,c,c,c,a
      d,,,s,,,,,,a
      ,,,,,,,,,a
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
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
      [or]
      Board has incorrect format on row 3 at column starting at 8.
      [or]
      Board has incorrect format on row 3 at column 8 starting at C8.
      [or]
      Board has incorrect format on row 4 at column starting at 7.
      [or]
      Board has incorrect format on row 4 at column 7 starting at D7.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      a ship is in the last column: [1]
      an upright ship ends in the last row: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]

  - id: cruiser-diagonal
    title: The cruiser is diagonal
    board: |
      s,s,s,,,,,,,
      ,,,,,,,,,
      c,,,,,,,,,
      ,c,,,,,,,,b
      d,,c,,,,,,,b
      d,,,,,,,,,b
      ,,,,,,,,,b
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,a,a,a,a,a
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 1.
      [or]
      Board has incorrect format on row 3 at column 1 starting at C1.
      [or]
      Board has incorrect format on row 4 at column starting at 2.
      [or]
      Board has incorrect format on row 4 at column 2 starting at D2.
      [or]
      Board has incorrect format on row 5 at column starting at 3.
      [or]
      Board has incorrect format on row 5 at column 3 starting at E3.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship stands upright: [1]
      a ship is misshapen: [1]
      the cruiser is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship is in the first column: [1]
      a ship is in the first row: [1]

  - id: destroyer-diagonal
    title: The destroyer is diagonal
    board: |
      c,b,b,b,b,,a,,,
      c,,,,,,a,,,
      c,,,,,,a,,,
      ,,,,,,a,,,
      ,,,,,,a,,,
      ,,,,,,,,,s
      ,,,,,,,,,s
      ,,,,,,,,,s
      ,d,,,,,,,,
      d,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 9 at column starting at 2.
      [or]
      Board has incorrect format on row 9 at column 2 starting at I2.
      [or]
      Board has incorrect format on row 10 at column starting at 1.
      [or]
      Board has incorrect format on row 10 at column 1 starting at J1.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]
      a ship is misshapen: [1]
      the destroyer is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship is in the last column: [1]

  - id: submarine-diagonal
    title: The submarine is diagonal
    board: |
      ,,,,,,,,,a
      d,,,,,,,,,a
      d,,,,,,,,,a
      ,,,,,,,s,,a
      ,,,,,,s,,,a
      ,,,,,s,,,,
      ,,,,,,,,b,c
      ,,,,,,,,b,c
      ,,,,,,,,b,c
      ,,,,,,,,b,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 4 at column starting at 8.
      [or]
      Board has incorrect format on row 4 at column 8 starting at D8.
      [or]
      Board has incorrect format on row 5 at column starting at 7.
      [or]
      Board has incorrect format on row 5 at column 7 starting at E7.
      [or]
      Board has incorrect format on row 6 at column starting at 6.
      [or]
      Board has incorrect format on row 6 at column 6 starting at F6.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is in the first column: [1]
      a ship is misshapen: [1]
      the submarine is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: carrier-split
    title: The carrier is split
    board: |
      ,,,,,,,,,
      ,,,,,,b,b,b,b
      a,a,a,a,,a,,,,
      ,,,,,,,,,
      ,,,,d,,,,,
      s,,,,d,,,,,
      s,,,,,,,,,
      s,,,,,,,,,
      ,,,,,,,,,
      ,,,c,c,c,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 1.
      [or]
      Board has incorrect format on row 3 at column 1 starting at C1.
      [or]
      Board has incorrect format on row 3 at column starting at 6.
      [or]
      Board has incorrect format on row 3 at column 6 starting at C6.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a misshapen ship is in one row: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is in the last row: [1]
      a ship stands upright: [1]
      a ship is in the first column: [1]

  - id: battleship-split
    title: The battleship is split
    board: |
      ,,,,,,,,,
      d,d,,,,,b,,,
      ,,,,,,b,,,
      ,,,,,,,,,
      ,,,,,,b,a,,
      ,,,,,,b,a,,
      ,,,,,,,a,,
      ,,,,,,,a,,
      ,,,,,,,a,,
      s,s,s,,,,,c,c,c
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 7.
      [or]
      Board has incorrect format on row 2 at column 7 starting at B7.
      [or]
      Board has incorrect format on row 5 at column starting at 7.
      [or]
      Board has incorrect format on row 5 at column 7 starting at E7.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a misshapen ship is in one column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is in the first column: [1]

  - id: cruiser-split
    title: The cruiser is split
    board: |
      ,,,,,,,,,
      ,d,d,,,,,,,
      ,,,,,,,,,
      ,a,a,a,a,a,,,,
      ,c,c,,,,,,,
      ,,,c,s,s,s,,,
      ,,,,,,,b,,
      ,,,,,,,b,,
      ,,,,,,,b,,
      ,,,,,,,b,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 5 at column starting at 2.
      [or]
      Board has incorrect format on row 5 at column 2 starting at E2.
      [or]
      Board has incorrect format on row 6 at column starting at 4.
      [or]
      Board has incorrect format on row 6 at column 4 starting at F4.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is misshapen: [1]
      the cruiser is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: destroyer-split
    title: The destroyer is split
    board: |
      ,,a,a,a,a,a,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,d,,d,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      s,,,,,,,,,
      s,b,b,b,b,,,,,
      s,c,c,c,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 4 at column starting at 3.
      [or]
      Board has incorrect format on row 4 at column 3 starting at D3.
      [or]
      Board has incorrect format on row 4 at column starting at 5.
      [or]
      Board has incorrect format on row 4 at column 5 starting at D5.
      [end]
      [any text]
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
      a ship is in the last row: [1]
      a ship is misshapen: [1]
      the destroyer is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a misshapen ship is in one row: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship stands upright: [1]
      a ship is in the first column: [1]
      an upright ship ends in the last row: [1]

  - id: submarine-split
    title: The submarine is split
    board: |
      c,c,c,,b,b,b,b,s,a
      ,,,,,,,,,a
      ,,,,,,,,,a
      ,,,,,,,,,a
      ,,,,,,,,,a
      ,,,,,,,,,
      d,d,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,s,
      ,,,,,,,,s,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 9.
      [or]
      Board has incorrect format on row 1 at column 9 starting at A9.
      [or]
      Board has incorrect format on row 9 at column starting at 9.
      [or]
      Board has incorrect format on row 9 at column 9 starting at I9.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]
      a ship is misshapen: [1]
      the submarine is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a misshapen ship is in one column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: carrier-doubled
    title: The carrier is doubled
    board: |
      ,,,,,,,,,
      ,a,a,a,a,a,,,,b
      ,c,,,,,,,,b
      ,c,,,,,,,,b
      ,c,,,,,,,,b
      ,,,,,,,,,
      ,,s,,,,,,,
      ,,s,a,a,a,a,a,,
      d,,s,,,,,,,
      d,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 2.
      [or]
      Board has incorrect format on row 2 at column 2 starting at B2.
      [or]
      Board has incorrect format on row 8 at column starting at 4.
      [or]
      Board has incorrect format on row 8 at column 4 starting at H4.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a ship has too many cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a ship stands upright: [1]
      a ship is in the last column: [1]
      a ship is in the first column: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]

  - id: battleship-doubled
    title: The battleship is doubled
    board: |
      a,a,a,a,a,,,,,
      ,,,s,s,s,,,,
      ,,,b,b,,,,,
      ,,,b,b,,,,,
      ,,,b,b,,,,,
      d,d,,b,b,,,c,c,c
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
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 4.
      [or]
      Board has incorrect format on row 3 at column 4 starting at C4.
      [end]
      [any text]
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
      a ship is in the first column: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a ship has too many cells: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]

  - id: cruiser-doubled
    title: The cruiser is doubled
    board: |
      ,,b,,,,,,,
      ,,b,,,,,,,
      ,,b,,,,,,,
      ,,b,,,,,,,
      ,,,,,,,,,
      a,,,,,,,,,
      a,c,c,c,,,c,c,c,
      a,,,,,,,,,
      a,d,,,,,,,,
      a,d,,,s,s,s,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 7 at column starting at 2.
      [or]
      Board has incorrect format on row 7 at column 2 starting at G2.
      [or]
      Board has incorrect format on row 7 at column starting at 7.
      [or]
      Board has incorrect format on row 7 at column 7 starting at G7.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first column: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is in the first row: [1]
      a ship is misshapen: [1]
      the cruiser is misshapen: [1]
      a ship has too many cells: [1]
      a ship is in pieces: [1]
      a misshapen ship is in one row: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]

  - id: destroyer-doubled
    title: The destroyer is doubled
    board: |
      b,b,b,b,a,a,a,a,a,
      ,,,,,,,d,d,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,c,c,c,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,s,s,s,,,,,
      ,,,,,d,,,,
      ,,,,,d,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 8.
      [or]
      Board has incorrect format on row 2 at column 8 starting at B8.
      [or]
      Board has incorrect format on row 9 at column starting at 6.
      [or]
      Board has incorrect format on row 9 at column 6 starting at I6.
      [end]
      [any text]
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
      a ship is in the first column: [1]
      a ship is misshapen: [1]
      the destroyer is misshapen: [1]
      a ship has too many cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: submarine-doubled
    title: The submarine is doubled
    board: |
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,s,s,s,,,,,,c
      d,s,s,s,,,,,,c
      d,,,,,,,,,c
      ,,,,,a,a,a,a,a
      b,b,b,b,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 5 at column starting at 2.
      [or]
      Board has incorrect format on row 5 at column 2 starting at E2.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is in the first column: [1]
      a ship stands upright: [1]
      a ship is misshapen: [1]
      the submarine is misshapen: [1]
      a ship has too many cells: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: carrier-wrapped
    title: The carrier is wrapped round an edge
    board: |
      b,b,b,b,,,c,c,c,
      ,,,,,d,d,,,
      ,,,,,,,,,
      ,,,,,,,a,a,a
      a,a,,,,,,,,
      ,,,,,,,,,
      ,s,,,,,,,,
      ,s,,,,,,,,
      ,s,,,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 4 at column starting at 8.
      [or]
      Board has incorrect format on row 4 at column 8 starting at D8.
      [or]
      Board has incorrect format on row 5 at column starting at 1.
      [or]
      Board has incorrect format on row 5 at column 1 starting at E1.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship is in the first row: [1]
      a ship is in the first column: [1]
      a ship stands upright: [1]

  - id: battleship-wrapped
    title: The battleship is wrapped round an edge
    board: |
      ,,,,,,,a,,
      ,,,,,,s,a,,
      ,,,,,,s,a,,
      ,,,,,,s,a,,
      ,,,,,,,a,,
      b,b,,,,,,,b,b
      ,c,,,,,,,,
      ,c,,,,,,,d,d
      ,c,,,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 6 at column starting at 1.
      [or]
      Board has incorrect format on row 6 at column 1 starting at F1.
      [or]
      Board has incorrect format on row 6 at column starting at 9.
      [or]
      Board has incorrect format on row 6 at column 9 starting at F9.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a misshapen ship is in one row: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]

  - id: cruiser-wrapped
    title: The cruiser is wrapped round an edge
    board: |
      ,,,,c,,,d,,a
      ,,,,,,,d,,a
      ,,,,,,,,,a
      ,,,,,,,,,a
      ,,,,,,,,,a
      ,,,,,,,,,
      b,,,,,,,,,
      b,,,,,,,,,
      b,,,,c,,,,,
      b,,,,c,s,s,s,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 5.
      [or]
      Board has incorrect format on row 1 at column 5 starting at A5.
      [or]
      Board has incorrect format on row 9 at column starting at 5.
      [or]
      Board has incorrect format on row 9 at column 5 starting at I5.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship is in the first column: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is misshapen: [1]
      the cruiser is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a misshapen ship is in one column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]

  - id: destroyer-wrapped
    title: The destroyer is wrapped round an edge
    board: |
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,c,c,c,
      ,,,,,,,,,
      ,,,,,,,,,
      a,a,a,a,a,,,s,s,s
      ,,b,b,b,b,,,,d
      d,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 9 at column starting at 10.
      [or]
      Board has incorrect format on row 9 at column 10 starting at I10.
      [or]
      Board has incorrect format on row 10 at column starting at 1.
      [or]
      Board has incorrect format on row 10 at column 1 starting at J1.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]
      a ship is misshapen: [1]
      the destroyer is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]

  - id: submarine-wrapped
    title: The submarine is wrapped round an edge
    board: |
      ,,s,,,,,,,
      ,,,,,,b,b,b,b
      d,d,,,,,,,,
      ,,,,,,,c,c,c
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,s,,,,,,,,
      ,s,,,,a,a,a,a,a
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 1 at column starting at 3.
      [or]
      Board has incorrect format on row 1 at column 3 starting at A3.
      [or]
      Board has incorrect format on row 9 at column starting at 2.
      [or]
      Board has incorrect format on row 9 at column 2 starting at I2.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is in the first column: [1]
      a ship is misshapen: [1]
      the submarine is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: battleship-square
    title: The battleship is a 2 by 2 square
    board: |
      ,,,,,,,,,c
      ,,,,,,,,,c
      ,,,,,,,,,c
      ,,,,,b,b,,,
      ,,,,,b,b,,,
      ,,,,,,,a,,
      ,,,,,,,a,,
      s,,,,,,,a,,
      s,,,,,,,a,,d
      s,,,,,,,a,,d
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 4 at column starting at 6.
      [or]
      Board has incorrect format on row 4 at column 6 starting at D6.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship is in the first column: [1]

  - id: cruiser-stray-cell
    title: A sound cruiser and one stray c further down
    board: |
      ,,,,,,b,b,b,b
      ,,c,,,,,,,
      ,,c,,,,,,,
      ,,c,,,,,s,s,s
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,a,a,a,a,a,d,d,,c
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 3.
      [or]
      Board has incorrect format on row 2 at column 3 starting at B3.
      [or]
      Board has incorrect format on row 10 at column starting at 10.
      [or]
      Board has incorrect format on row 10 at column 10 starting at J10.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]
      a ship is misshapen: [1]
      the cruiser is misshapen: [1]
      a ship has too many cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: battleship-kinked
    title: An inner cell of an upright battleship is out of line
    board: |
      ,,,,,,,,c,
      d,d,,,,,,,c,
      ,,,b,,,,,c,
      ,,,b,,,,,,
      ,,,,b,,,,,
      ,,,b,,a,,,,
      ,,,,,a,,,,
      ,,,,,a,,,,
      ,,,,,a,,,,
      ,,,,,a,s,s,s,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 4.
      [or]
      Board has incorrect format on row 3 at column 4 starting at C4.
      [or]
      Board has incorrect format on row 5 at column starting at 5.
      [or]
      Board has incorrect format on row 5 at column 5 starting at E5.
      [or]
      Board has incorrect format on row 6 at column starting at 4.
      [or]
      Board has incorrect format on row 6 at column 4 starting at F4.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is misshapen: [1]
      the battleship is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship is in the first row: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]

  - id: submarine-kinked
    title: The middle cell of a level submarine is out of line
    board: |
      d,,,,,b,b,b,b,
      d,,,,,,,,,
      ,,,,,,,,,
      a,a,a,a,a,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,s,,s,,,,,,
      c,,s,,,,,,,
      c,,,,,,,,,
      c,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 7 at column starting at 2.
      [or]
      Board has incorrect format on row 7 at column 2 starting at G2.
      [or]
      Board has incorrect format on row 7 at column starting at 4.
      [or]
      Board has incorrect format on row 7 at column 4 starting at G4.
      [or]
      Board has incorrect format on row 8 at column starting at 3.
      [or]
      Board has incorrect format on row 8 at column 3 starting at H3.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]
      a ship is in the first row: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is misshapen: [1]
      the submarine is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]

  - id: carrier-crossed
    title: The destroyer cuts the carrier in two
    board: |
      ,,,,,,,,,
      ,,,,,a,,,,
      ,,,,,a,,,,
      ,b,b,b,b,d,d,,,
      ,s,,,,a,,,,
      ,s,,,,a,,,,
      ,s,,,,a,,,,
      ,,,,c,,,,,
      ,,,,c,,,,,
      ,,,,c,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 2 at column starting at 6.
      [or]
      Board has incorrect format on row 2 at column 6 starting at B6.
      [or]
      Board has incorrect format on row 5 at column starting at 6.
      [or]
      Board has incorrect format on row 5 at column 6 starting at E6.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a misshapen ship is in one column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]

  - id: cruiser-stray-nearby
    title: The cruiser's third cell is two rows down and one column back
    board: |
      d,,,,,,,s,,
      d,,,,,,,s,,
      ,,,,,,,s,,
      ,,,,,,,,,
      ,,,,,,c,c,,
      ,,,,a,,,,,
      ,,,,a,,c,,,
      ,,,,a,,,,,
      ,,,,a,,,,,
      ,,,,a,b,b,b,b,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 5 at column starting at 7.
      [or]
      Board has incorrect format on row 5 at column 7 starting at E7.
      [or]
      Board has incorrect format on row 7 at column starting at 7.
      [or]
      Board has incorrect format on row 7 at column 7 starting at G7.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship lies across: [1]
      a ship is misshapen: [1]
      the cruiser is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is in pieces: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship is in the first row: [1]
      a ship is in the first column: [1]

  - id: carrier-curled
    title: The carrier is curled into a U
    board: |
      b,b,b,b,,,,,,
      c,c,c,,,,,,,s
      ,,,a,,a,,,,s
      ,,,a,a,a,,d,d,s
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
      Board is invalid:
      [same line or next]
      [either]
      Board has incorrect format on row 3 at column starting at 4.
      [or]
      Board has incorrect format on row 3 at column 4 starting at C4.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship is misshapen: [1]
      the carrier is misshapen: [1]
      a misshapen ship has the right number of cells: [1]
      a ship is not in one row or column: [1]
      a misshapen ship starts off the diagonal: [1]
      a ship lies across: [1]
      a ship is in the first row: [1]
      a ship is in the first column: [1]
      a ship stands upright: [1]
      a ship is in the last column: [1]

# Too many or too few columns.
format: 2
group: columns
cases:
  - id: first-row-long
    title: The first row has 11 columns
    board: |
      ,,,,,c,,,a,,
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
      [any text]
      Board is invalid:
      [same line or next]
      Board has too many columns in row 1.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too many columns: [1]

  - id: first-row-short
    title: The first row has 9 columns and ends with a letter
    board: |
      ,,,,,c,,,a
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
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few columns in row 1.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too few columns: [1]

  - id: last-row-long
    title: The last row has 11 columns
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
      ,,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too many columns in row 10.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too many columns: [1]

  - id: last-row-short
    title: The last row has 9 columns, with no newline after it
    board: |-
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,d,d,,,,,,
      ,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few columns in row 10.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too few columns: [1]

  - id: comma-after-letter
    title: A comma after a ship in the last column
    board: |
      a,a,a,a,a,,b,b,b,b
      c,c,c,,s,s,s,,d,d,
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
      Board is invalid:
      [same line or next]
      Board has too many columns in row 2.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too many columns: [1]

  - id: very-long-row
    title: Row 7 has 40 columns
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
      ,,,,,,,,,
      ,,d,d,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too many columns in row 7.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too many columns: [1]

  - id: very-short-row
    title: Row 8 has a single comma
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,
      ,
      ,,d,d,,,,,,
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few columns in row 8.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too few columns: [1]

  - id: row-without-comma
    title: Row 6 is one letter, with no comma
    board: |
      ,,,,,,,,,
      b,,,,,,,,,
      b,,,,,,,,,
      b,,a,a,a,a,a,,,
      b,,,,,,,,,
      d
      d,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      c,c,c,,,,,s,s,s
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few columns in row 6.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      a row has the wrong length: [1]
      a row has too few columns: [1]

# Too many or too few rows.
format: 2
group: rows
cases:
  - id: nine-rows
    title: Nine rows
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
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few rows.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the number of rows is wrong: [1]
      there are too few rows: [1]

  - id: nine-rows-no-newline
    title: Nine rows, with no newline at the end
    board: |-
      a,a,a,a,a,,b,b,b,b
      c,c,c,,s,s,s,,d,d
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
      Board has too few rows.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the number of rows is wrong: [1]
      there are too few rows: [1]

  - id: two-rows
    title: Two rows that hold the whole fleet
    board: |
      a,a,a,a,a,,b,b,b,b
      c,c,c,,s,s,s,,d,d
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too few rows.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the number of rows is wrong: [1]
      there are too few rows: [1]

  - id: eleven-rows
    title: Eleven rows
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
      [any text]
      Board is invalid:
      [same line or next]
      Board has too many rows.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the number of rows is wrong: [1]
      there are too many rows: [1]

  - id: eleven-rows-no-newline
    title: Eleven rows, with no newline at the end
    board: |-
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
      ,,,,,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has too many rows.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the number of rows is wrong: [1]
      there are too many rows: [1]

  - id: thirty-rows
    title: Thirty rows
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
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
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
      Board has too many rows.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the number of rows is wrong: [1]
      there are too many rows: [1]

  - id: empty-file
    title: An empty file, which can be read
    board: ""
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has too few rows.
      [or]
      Board has invalid entries.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the number of rows is wrong: [1]
      there are too few rows: [1]

  - id: handout-as-printed
    title: "The handout's 9 by 9 example as printed: any fault that it has passes"
    board: |
      ,,,,,c,,,a
      b,b,b,b,,c,,,a
      ,,,,,c,,,a
      ,,,,s,,,,a
      ,,,,s,,,,a
      ,,,,s,,,,
      ,,,,,,,,
      ,,,,,,,,
      ,,d,d,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      [either]
      Board has too few rows.
      [or]
      Board has too few columns in row 1.
      [or]
      Board has too few columns in row 2.
      [or]
      Board has too few columns in row 3.
      [or]
      Board has too few columns in row 4.
      [or]
      Board has too few columns in row 5.
      [or]
      Board has too few columns in row 6.
      [or]
      Board has too few columns in row 7.
      [or]
      Board has too few columns in row 8.
      [or]
      Board has too few columns in row 9.
      [end]
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the number of rows is wrong: [1]
      there are too few rows: [1]
      a row has the wrong length: [1]
      a row has too few columns: [1]

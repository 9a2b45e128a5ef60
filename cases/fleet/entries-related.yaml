# Faults of one kind in related cells, which may cancel or hide each other.
format: 2
group: entries
cases:
  - id: entries-mirrored-left-to-right
    title: Bad entries mirrored left to right, from row 3, column 1
    board: |-
      d,,,a,,c,c,c,,
      d,b,,a,,,,,,
      *,b,,a,,,,,,*
      ,b,,a,,,,,,
      ,b,,a,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,s,s,s,,,,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]

  - id: entries-side-by-side
    title: Bad entries side by side, from row 10, column 8
    board: |-
      d,d,,,c,c,c,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,b,,,,,,
      ,,,b,,,,,,
      ,,,b,,,,,,s
      ,,,b,,,,,,s
      a,a,a,a,a,,0,D,,s
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry is in upper case: [1]

  - id: entries-mirrored-top-to-bottom
    title: Bad entries mirrored top to bottom, from row 4, column 10
    board: |-
      ,,,,,,,,,
      ,,,,,,a,,,
      ,,,s,,,a,,,
      ,,,s,,,a,,,A
      c,,,s,,,a,,,
      c,,,,d,d,a,,,
      c,,,,,,,b,,z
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry is in upper case: [1]

  - id: entries-swapped
    title: Bad entries with row and column swapped, from row 7, column 9
    board: |-
      b,b,b,b,,,,,,d
      ,,,,,,,,,d
      ,,,,,,,,,
      ,,,,,,,,,c
      ,s,,,,,,,,c
      ,s,,,,,,,,c
      ,s,,,,,,,x,
      ,,,,,,,,,
      ,,,,,,A,,,
      ,,,a,a,a,a,a,,
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry is in upper case: [1]

  - id: entries-whole-row
    title: Bad entries along a whole row, from row 10, column 10
    board: |-
      ,,,a,a,a,a,a,,
      ,,,,,,,,,
      ,,,b,,c,c,c,,s
      ,,,b,,,,,,s
      ,,,b,,,,,,s
      ,,,b,,,,,,
      d,d,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      B,r,B,r,B,r,B,r,B,r
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry is in upper case: [1]

  - id: entries-whole-column
    title: Bad entries down a whole column, from row 1, column 1
    board: |-
      S,,,,,,s,s,s,a
      S,,,,,,,,,a
      S,,,,,b,,,,a
      S,,,,,b,,,,a
      S,,,,,b,,,,a
      S,,,,,b,,,,
      S,,,,,,,,,
      S,,,,,,,,,
      S,,,,,,,,,
      S,,,d,d,,,c,c,c
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry is in upper case: [1]

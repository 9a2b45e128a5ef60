# Invalid entries and missing ships.
format: 2
group: entries
cases:
  - id: entry-capital
    title: A capital letter in the first cell
    board: |
      A,,,,,c,,,a,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry is in upper case: [1]

  - id: entry-other-letter
    title: The letter x in the last cell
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
      ,,,,,,,,,x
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

  - id: entry-letter-e
    title: The letter e, which lies between d and s
    board: |
      ,,,,,c,,,a,e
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]

  - id: entry-digit
    title: A digit in the first column of the last row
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
      0,,,,,,,,,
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
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]

  - id: entry-space
    title: A space in a field
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,, ,,,,,,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry has a space: [1]

  - id: entry-space-at-end
    title: A space in the last field of a row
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
      [any text]
      Board is invalid:
      [same line or next]
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry has a space: [1]

  - id: entry-two-letters
    title: Two different letters in one field
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,
      ,,,,,,,ab,,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry has several characters: [1]

  - id: entry-letter-twice
    title: One letter twice in one field
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,dd,,,s,,,,,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry has several characters: [1]

  - id: entry-letter-and-space
    title: A letter after a space in one field
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,a,
      ,,,,s,,,,,
      ,,,,,,,,,
       s,,,,,,,,,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry has a space: [1]
      an entry has several characters: [1]

  - id: entry-punctuation
    title: A full stop in a field
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,s,,,,a,
      ,,,,s,,.,,a,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]

  - id: ship-in-capitals
    title: The whole cruiser is in capitals
    board: |
      ,,,,,C,,,a,
      b,b,b,b,,C,,,a,
      ,,,,,C,,,a,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]
      an entry is in upper case: [1]

  - id: no-carrier
    title: The carrier is missing
    board: |
      ,,,,,c,,,,
      b,b,b,b,,c,,,,
      ,,,,,c,,,,
      ,,,,s,,,,,
      ,,,,s,,,,,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      a ship is missing: [1]

  - id: no-battleship
    title: The battleship is missing
    board: |
      ,,,,,c,,,a,
      ,,,,,c,,,a,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      a ship is missing: [1]

  - id: no-cruiser
    title: The cruiser is missing
    board: |
      ,,,,,,,,a,
      b,b,b,b,,,,,a,
      ,,,,,,,,a,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      a ship is missing: [1]

  - id: no-destroyer
    title: The destroyer is missing
    board: |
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
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      a ship is missing: [1]

  - id: no-submarine
    title: The submarine is missing
    board: |
      ,,,,,c,,,a,
      b,b,b,b,,c,,,a,
      ,,,,,c,,,a,
      ,,,,,,,,a,
      ,,,,,,,,a,
      ,,,,,,,,,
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      a ship is missing: [1]

  - id: no-ships
    title: A board with no ships at all
    board: |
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
      Board has invalid entries.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      a ship is missing: [1]

  - id: entry-dash
    title: A dash for water
    board: |
      ,a,,d,,,,s,s,s
      ,a,,d,,,,,,
      ,a,,,,,,,,
      ,a,,,c,,-,,,
      ,a,,,c,,,,,
      ,,,,c,,,,,
      b,,,,,,,,,
      b,,,,,,,,,
      b,,,,,,,,,
      b,,,,,,,,,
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
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      an entry is invalid: [1]

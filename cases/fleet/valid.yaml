# Valid fleets.
format: 2
group: valid
cases:
  - id: handout-padded
    title: The handout's example, padded to 10 by 10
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
      Board is valid.
      [any text]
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

  - id: all-across-left
    title: Every ship across, from the first column, side by side
    board: |
      a,a,a,a,a,,,,,
      b,b,b,b,,,,,,
      c,c,c,,,,,,,
      d,d,,,,,,,,
      s,s,s,,,,,,,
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
    ends: either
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

  - id: all-across-right
    title: Every ship across, ending in the last column
    board: |
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,s,s,s
      ,,,,,,,,d,d
      ,,,,,,,c,c,c
      ,,,,,,b,b,b,b
      ,,,,,a,a,a,a,a
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is valid.
      [any text]
    ends: either
    traits:
      the board is valid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the last row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]

  - id: all-down-top
    title: Every ship down, from the first row, side by side
    board: |
      s,c,d,b,a,,,,,
      s,c,d,b,a,,,,,
      s,c,,b,a,,,,,
      ,,,b,a,,,,,
      ,,,,a,,,,,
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
      a ship is in the first column: [1]

  - id: all-down-bottom
    title: Every ship down, ending in the last row, with no newline at the end
    board: |-
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,a,,,,
      ,,,,,a,b,,,
      ,,,,,a,b,c,s,
      ,,,,,a,b,c,s,d
      ,,,,,a,b,c,s,d
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is valid.
      [any text]
    ends: either
    traits:
      the board is valid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship is in the last column: [1]

  - id: four-corners
    title: A ship in each corner
    board: |
      d,d,,,,,,,,a
      ,,,,,,,,,a
      ,,,,,,,,,a
      ,,,,,,,,,a
      ,,,c,c,c,,,,a
      ,,,,,,,,,
      b,,,,,,,,,
      b,,,,,,,,,
      b,,,,,,,,,
      b,,,,,,,s,s,s
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is valid.
      [any text]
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
      a ship is in the last column: [1]
      a ship is in the first column: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]
      a ship lies across: [1]
      a ship lying across ends in the last column: [1]

  - id: full-row
    title: Three ships end to end fill the last row
    board: |
      ,,,,,,b,b,b,b
      s,s,s,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      ,,,,,,,,,
      a,a,a,a,a,c,c,c,d,d
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is valid.
      [any text]
    ends: either
    traits:
      the board is valid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship is in the first column: [1]
      a ship is in the last row: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship lying across ends in the last column: [1]

  - id: full-column
    title: Three ships end to end fill the last column
    board: |
      ,,,,,,,,,b
      ,,,,,,,,,b
      a,,,,,,,,,b
      a,,,,,,,,,b
      a,,,,d,,,,,s
      a,,,,d,,,,,s
      a,,,,,,,,,s
      ,,,,,,,,,c
      ,,,,,,,,,c
      ,,,,,,,,,c
    stdin: |
      board.txt
    expected: |
      [prompt]
      > board.txt
      [any text]
      Board is valid.
      [any text]
    ends: either
    traits:
      the board is valid: [1]
      the file can be read: [1]
      the file ends with a newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship stands upright: [1]
      a ship is in the first column: [1]
      a ship is in the first row: [1]
      a ship is in the last column: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]

  - id: tight-cluster
    title: All five ships touch one another
    board: |-
      ,,,,b,,,,,
      ,,,,b,,,,,
      ,,,,b,,,,,
      ,,,,b,d,d,,,
      ,,a,a,a,a,a,,,
      ,s,s,s,c,,,,,
      ,,,,c,,,,,
      ,,,,c,,,,,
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
    ends: either
    traits:
      the board is valid: [1]
      the file can be read: [1]
      the file has no final newline: [1]
      the file has ten rows: [1]
      the board is 10 by 10: [1]
      every ship is there: [1]
      a ship lies across: [1]
      a ship stands upright: [1]
      a ship is in the first row: [1]

  - id: other-file-name
    title: A valid fleet in a file with a long name that is not .txt
    file: Second_Player-layout_for_the_final_round_of_the_spring_tournament_v2.csv
    board: |
      a,a,a,a,a,,,,,c
      ,,,,,,,,,c
      ,,,,,,,,,c
      ,,,,,,,,,
      ,,,,,,,,,
      ,b,b,b,b,,,,,
      ,,,,,,,,,
      ,,,s,,,,,,
      ,,,s,,,,,,d
      ,,,s,,,,,,d
    stdin: |
      Second_Player-layout_for_the_final_round_of_the_spring_tournament_v2.csv
    expected: |
      [prompt]
      > Second_Player-layout_for_the_final_round_of_the_spring_tournament_v2.csv
      [any text]
      Board is valid.
      [any text]
    ends: either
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
      a ship stands upright: [1]
      a ship is in the last column: [1]
      a ship is in the last row: [1]
      an upright ship ends in the last row: [1]

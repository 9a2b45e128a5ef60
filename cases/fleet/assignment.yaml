format: 2
name: fleet
title: Battleship fleet validator
language: cpp
input_file: {key: board, name: board.txt}
reference: {package: battleship_reference.fleet}

groups:
  - name: valid
    points: 20
    title: Valid fleets
    # Accepting every board is no evidence of validating.
    needs: {groups: [ships], share: 0.4}
  - {name: unreadable, points: 5, title: Files that cannot be read}
  - {name: rows, points: 10, title: Too many or too few rows}
  - {name: columns, points: 12, title: Too many or too few columns}
  - {name: entries, points: 15, title: Invalid entries and missing ships}
  - {name: ships, points: 28, title: Ships in the wrong shape}
  - {name: retry, points: 6, title: "Asking again, and ending after a valid board"}
  - {name: only-verdict, points: 4, title: Printing nothing but the verdict}

# A prompt, or other text that is passed over, may not hold a verdict or a reason (F1, F8).
# "Enter a file to see if the board is valid:" holds none.
answer_pattern: >-
  Board is (valid[.!]|invalid[:.!])|(?i:board is invalid:\s*board\b)|(?im:^[^\w\n]*board is
  (in)?valid[^\w\n]*?(:|$)|^\w+:\s*board is (in)?valid[.!]?$)|Board has
  (too (many|few) (rows|columns)|invalid entries|incorrect format)|Board file could not be read

near_miss_share: 0.5
slips: {fee: 2, max_fees: 6}
fixed_answer_share: 0

limits:
  cpu_seconds: 2
  wall_seconds: 6
  memory_mb: 512
  processes: 32
  output_kb: 256
  disk_mb: 64

hints:
  - after: \A(?![\s\S]*Board is invalid)
    expected: "^Board is invalid:"
    actual: ^Board (has|file)
    say: 'A reason came without its verdict. Print "Board is invalid: " before it.'
    true_of: ['The reason has no "Board is invalid:"']
  - expected: Board (is valid|has)
    actual: Board file could not be read
    fails_all: the file can be read
    say: Every file that can be read was reported as unreadable. It is in the current folder, under
      the name that is typed.
  - expected: row \d
    off_by: -1
    say: A number is one too low, every time. Rows and columns count from 1.
    true_of:
      - A long row is counted from 0
      - A short row is counted from 0
      - The ship's column is counted from 0
  - expected: incorrect format on row
    actual: Board is valid
    say: A misshapen ship passed. Each is one straight, unbroken line of exactly its length.

# Rows of the wrong length.
format: 2
group: columns
cases:
  - id: bad-case-1
    title: "badCase1: a row that is too short"
    file: badCase1.txt
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =**B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      a row is too short: []

  - id: bad-case-2
    title: "badCase2: a row that is too long"
    file: badCase2.txt
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =****B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      a row is too long: []

  - id: first-row-short
    title: The top row is too short
    board: |
      4, 5
      ====
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a row is too short: []

  - id: first-row-long
    title: The top row is too long
    board: |
      4, 5
      ======
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a row is too long: []

  - id: last-row-short
    title: The bottom row of a tall board is too short
    board: |
      13, 4
      ====
      =B*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      ===
    seed: 36
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      a row is too short: []

  - id: last-row-long
    title: The bottom row is too long, with no newline after it
    board: |-
      4, 5
      =====
      =B**=
      =***=
      ======
    seed: 36
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the file has no final newline: []
      a row is too long: []

  - id: all-rows-long
    title: Every row is longer than the header says
    board: |
      4, 4
      =====
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      a row is too long: []

  - id: all-rows-short
    title: Every row is shorter than the header says
    board: |
      4, 6
      =====
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a row is too short: []

  - id: long-and-short
    title: One row is too long and the next too short
    board: |
      4, 5
      =====
      =B***=
      =**=
      =====
    seed: 36
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a row is too short: []
      a row is too long: []

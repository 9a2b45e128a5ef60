# Rows of the wrong length.
format: 1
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

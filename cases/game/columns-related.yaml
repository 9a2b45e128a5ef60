# Faults of one kind in related cells, which may cancel or hide each other.
format: 2
group: columns
cases:
  - id: columns-that-cancel
    title: Row 7 is long by 1 and row 0 short by 1 (12 by 8)
    board: |
      12,8
      =======
      =B**B**=
      =******=
      =******=
      =******=
      =***B*B=
      =******=
      =*******=
      =*****B=
      =B*****=
      =******=
      ========
    seed: 1432517033
    expected: |
      ERROR - COL MISMATCH
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the header has no space: []
      a row is too short: []
      a row is too long: []

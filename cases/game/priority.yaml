# Files with several kinds of fault.
format: 1
group: priority
cases:
  - id: missing-dat
    title: "A .dat file that does not exist: the extension comes first"
    file: x.dat
    seed: 36
    expected: |
      ERROR - FILE DOES NOT END WITH .TXT

  - id: columns-before-boundary
    title: "A gap and an inner boundary, then a short row: the column count comes first"
    board: |
      5, 6
      ==*===
      =*=**=
      =*B**=
      =***=
      ======
    seed: 36
    expected: |
      ERROR - COL MISMATCH

  - id: columns-before-symbol
    title: "An unknown symbol, then a long row, and no boat: the column count comes first"
    board: |
      5, 6
      ======
      =****=
      =*X**=
      =****=
      =======
    seed: 36
    expected: |
      ERROR - COL MISMATCH

  - id: gap-before-symbol
    title: "An unknown symbol, then a gap: the boundary comes first"
    board: |
      5, 6
      ======
      =X***=
      =*B**=
      =****=
      ===*==
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY

  - id: wall-before-symbol
    title: "An unknown symbol, then an inner boundary: the boundary comes first"
    board: |
      5, 6
      ======
      =X***=
      =*B**=
      =**=*=
      ======
    seed: 36
    expected: |
      ERROR - BOUNDARY NOT ON EDGE

  - id: symbol-on-edge
    title: An unknown symbol on the edge is a missing boundary
    board: |
      5, 6
      ======
      =****=
      =*B**X
      =****=
      ======
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY

  - id: symbol-before-boat
    title: "An unknown symbol in place of the only boat: the symbol comes first"
    board: |
      5, 6
      ======
      =****=
      =*b**=
      =****=
      ======
    seed: 36
    expected: |
      ERROR - UNKNOWN SYMBOL

  - id: boundary-before-boat
    title: "The only boat is on the edge: the boundary comes first"
    board: |
      5, 6
      ======
      =****=
      =****=
      =****=
      ==B===
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY

  - id: wall-before-boat
    title: "An inner boundary in place of the only boat: the boundary comes first"
    board: |
      5, 6
      ======
      =****=
      =*=**=
      =****=
      ======
    seed: 36
    expected: |
      ERROR - BOUNDARY NOT ON EDGE

  - id: both-boundary-faults
    title: "A gap and an inner boundary: either message passes"
    board: |
      5, 6
      ======
      =**=*=
      =*B**=
      *****=
      ======
    seed: 36
    expected: |
      [either]
      ERROR - MISSING BOUNDARY
      [or]
      ERROR - BOUNDARY NOT ON EDGE
      [end]

  - id: space-after-row
    title: A space after a row makes it too long
    board: |
      5, 6
      ======
      =****=
      =*B**= 
      =****=
      ======
    seed: 36
    expected: |
      ERROR - COL MISMATCH

# Files with several kinds of fault.
format: 2
group: priority
cases:
  - id: missing-dat
    title: "A .dat file that does not exist: the extension comes first"
    file: x.dat
    seed: 36
    expected: |
      ERROR - FILE DOES NOT END WITH .TXT
    traits:
      the file has a fault: []
      the file's name does not end in .txt: []
      the file has several kinds of fault: []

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
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a row is too short: []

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
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a row is too long: []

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
    traits:
      the file has a fault: []
      the edge has a gap: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the bottom row has a gap: []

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
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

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
    traits:
      the file has a fault: []
      the edge has a gap: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the right side has a gap: []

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
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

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
    traits:
      the file has a fault: []
      the edge has a gap: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the bottom row has a gap: []
      a boat stands on the edge: []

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
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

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
    traits:
      the file has a fault: []
      the edge has a gap: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the left side has a gap: []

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
    traits:
      the file has a fault: []
      a row has the wrong length: []
      the file has several kinds of fault: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a row is too long: []

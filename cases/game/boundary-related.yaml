# Faults of one kind in related cells, which may cancel or hide each other.
format: 2
group: boundary
cases:
  - id: boundary-opposite-each-other
    title: "'*' opposite each other, starting at row 7, column 2 (8 by 14)"
    board: |
      8, 14
      ===========*==
      =B***********=
      =************=
      =************=
      =************=
      =************=
      =********B***=
      ==*===========
    seed: 0
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      the top row has a gap: []
      the bottom row has a gap: []

  - id: boundary-walls-whole-row
    title: "'=' along a whole row, starting at row 1, column 2 (12 by 8)"
    board: |
      12,8
      ========
      ========
      =******=
      =******=
      =******=
      =******=
      =******=
      =******=
      =******=
      =******=
      =*****B=
      ========
    seed: -739137253
    expected: |
      ERROR - BOUNDARY NOT ON EDGE
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the header has no space: []

  - id: boundary-whole-column
    title: "'*' down a whole column, starting at row 0, column 1 (16 by 6)"
    board: |
      16,6
      =*====
      =B**B=
      =****=
      =**B*=
      =****=
      =B***=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =B*B*=
      =*====
    seed: 0
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the header has no space: []
      the top row has a gap: []
      the bottom row has a gap: []

  - id: boundary-in-four-mirrored
    title: "'B' in four mirrored places, starting at row 9, column 0 (10 by 10)"
    board: |-
      10, 10
      B========B
      =********=
      =*******B=
      =********=
      =***B***B=
      =********=
      =********=
      =********=
      =B****B*B=
      B========B
    seed: -1970457667
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board has ten rows or more: []
      the board has ten columns or more: []
      the file has no final newline: []
      the top row has a gap: []
      the bottom row has a gap: []
      the left side has a gap: []
      the right side has a gap: []
      a boat stands on the edge: []

  - id: boundary-whole-row
    title: "'*' along a whole row, starting at row 0, column 5 (10 by 11)"
    board: |-
      10, 11
      ***********
      =B*B*****B=
      =B********=
      =B***B****=
      =*********=
      =********B=
      =*********=
      =***B*****=
      =B**B**BB*=
      ===========
    seed: 0
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten rows or more: []
      the board has ten columns or more: []
      the file has no final newline: []
      the top row has a gap: []
      the left side has a gap: []
      the right side has a gap: []

  - id: boundary-mirrored-left-to-right
    title: "'*' mirrored left to right, starting at row 0, column 5 (16 by 6)"
    board: |-
      16,6
      *====*
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =B***=
      ======
    seed: 249
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the header has no space: []
      the file has no final newline: []
      the top row has a gap: []
      the left side has a gap: []
      the right side has a gap: []

  - id: boundary-walls-mirrored-left-to-right
    title: "'=' mirrored left to right, starting at row 14, column 1 (16 by 6)"
    board: |
      16, 6
      ======
      =****=
      =****=
      =****=
      =****=
      =****=
      =***B=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      =****=
      ==**==
      ======
    seed: 786
    expected: |
      ERROR - BOUNDARY NOT ON EDGE
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []

  - id: boundary-one-above-the-other
    title: "'*' one above the other, starting at row 0, column 0 (13 by 8)"
    board: |
      13, 8
      *=======
      *B****B=
      =******=
      =*****B=
      =*****B=
      =******=
      =******=
      =******=
      =******=
      =******=
      =******=
      =B*B***=
      ========
    seed: 437
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the top row has a gap: []
      the left side has a gap: []

  - id: boundary-walls-whole-column
    title: "'=' down a whole column, starting at row 1, column 8 (11 by 10)"
    board: |-
      11,10
      ==========
      =*B**B**==
      =*******==
      =*****B*==
      =*******==
      =*******==
      =*******==
      =***B***==
      =*******==
      =B******B=
      ==========
    seed: 352
    expected: |
      ERROR - BOUNDARY NOT ON EDGE
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the board has ten columns or more: []
      the header has no space: []
      the file has no final newline: []

  - id: boundary-mirrored-top-to-bottom
    title: "'*' mirrored top to bottom, starting at row 9, column 3 (10 by 10)"
    board: |
      10, 10
      ===*======
      =B***B*BB=
      =*B******=
      =********=
      =********=
      =********=
      =B*******=
      =********=
      =********=
      ===*======
    seed: 133
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board has ten rows or more: []
      the board has ten columns or more: []
      the top row has a gap: []
      the bottom row has a gap: []

  - id: boundary-side-by-side
    title: "'*' side by side, starting at row 0, column 0 (7 by 16)"
    board: |-
      7, 16
      **==============
      =*B************=
      =**************=
      =**************=
      =**************=
      =**************=
      ================
    seed: -2147483648
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      the file has no final newline: []
      the top row has a gap: []
      the left side has a gap: []

  - id: boundary-two-symbols-mirrored-left-to-right
    title: "'*' and 'B' mirrored left to right, starting at row 6, column 8 (12 by 9)"
    board: |
      12,9
      =========
      =*******=
      =*******=
      =*******=
      =*******=
      =*******=
      B********
      =*******=
      =*******=
      =*******=
      =**B****=
      =========
    seed: -141306513
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the header has no space: []
      the left side has a gap: []
      the right side has a gap: []
      a boat stands on the edge: []

  - id: boundary-swapped
    title: "'B' with row and column swapped, starting at row 0, column 6 (10 by 7)"
    board: |
      10,7
      ======B
      =****B=
      =*****=
      =*****=
      =B****=
      =B****=
      B*****=
      =*****=
      =*****=
      =======
    seed: 2147483647
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the header has no space: []
      the top row has a gap: []
      the left side has a gap: []
      the right side has a gap: []
      a boat stands on the edge: []

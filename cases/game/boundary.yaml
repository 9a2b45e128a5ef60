# Missing and misplaced boundaries.
format: 2
group: boundary
cases:
  - id: bad-case-3
    title: "badCase3: a gap in the top boundary"
    file: badCase3.txt
    board: |
      7, 10
      ====*=====
      =********=
      =***B**B*=
      =***B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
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

  - id: bad-case-4
    title: "badCase4: a gap in the bottom boundary"
    file: badCase4.txt
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =***B**B*=
      =***B**B*=
      =********=
      ====*=====
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      the bottom row has a gap: []

  - id: bad-case-5
    title: "badCase5: a gap in the left boundary"
    file: badCase5.txt
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      ****B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      the left side has a gap: []

  - id: bad-case-8
    title: "badCase8: a boundary inside the board"
    file: badCase8.txt
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =*=*B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
    expected: |
      ERROR - BOUNDARY NOT ON EDGE
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []

  - id: bad-case-9
    title: "badCase9: eight rows under a header of 7"
    file: badCase9.txt
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =***B**B*=
      =***B**B*=
      =********=
      =********=
      ==========
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      the bottom row has a gap: []

  - id: gap-top-left
    title: A gap in the top left corner
    board: |
      4, 5
      *====
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the top row has a gap: []
      the left side has a gap: []

  - id: gap-top-right
    title: A gap in the top right corner
    board: |
      4, 5
      ====*
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the top row has a gap: []
      the right side has a gap: []

  - id: gap-bottom-left
    title: A gap in the bottom left corner
    board: |
      4, 5
      =====
      =B**=
      =***=
      *====
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the bottom row has a gap: []
      the left side has a gap: []

  - id: gap-bottom-right
    title: A gap in the bottom right corner
    board: |
      4, 5
      =====
      =B**=
      =***=
      ====*
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the bottom row has a gap: []
      the right side has a gap: []

  - id: gap-right-first-row
    title: A gap in the right boundary, in the first inner row
    board: |
      4, 5
      =====
      =B***
      =***=
      =====
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the right side has a gap: []

  - id: gap-right-tall
    title: A gap in the right boundary, in the last inner row of a tall board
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
      =***
      ====
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the right side has a gap: []

  - id: gap-bottom-wide
    title: A gap near the right end of the bottom boundary of a wide board
    board: |
      4, 14
      ==============
      =B***********=
      =************=
      ============*=
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      the bottom row has a gap: []

  - id: boat-on-top-edge
    title: A boat on the top boundary, far along a wide board
    board: |
      4, 14
      ============B=
      =B***********=
      =************=
      ==============
    seed: 36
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
      a boat stands on the edge: []

  - id: boat-on-left-edge
    title: A boat on the left boundary of a tall board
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
      B**=
      ====
    seed: 36
    expected: |
      ERROR - MISSING BOUNDARY
    traits:
      the file has a fault: []
      the edge has a gap: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the left side has a gap: []
      a boat stands on the edge: []

  - id: wall-top-left
    title: A boundary in the first inner cell
    board: |
      5, 6
      ======
      ==***=
      =*B**=
      =****=
      ======
    seed: 36
    expected: |
      ERROR - BOUNDARY NOT ON EDGE
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

  - id: wall-top-right
    title: A boundary in the last inner column of a wide board
    board: |
      4, 14
      ==============
      =B**********==
      =************=
      ==============
    seed: 36
    expected: |
      ERROR - BOUNDARY NOT ON EDGE
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []

  - id: wall-bottom-left
    title: A boundary in the last inner row of a tall board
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
      ==*=
      ====
    seed: 36
    expected: |
      ERROR - BOUNDARY NOT ON EDGE
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []

  - id: wall-bottom-right
    title: A boundary in the last inner cell
    board: |
      5, 6
      ======
      =****=
      =*B**=
      =***==
      ======
    seed: 36
    expected: |
      ERROR - BOUNDARY NOT ON EDGE
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

  - id: wall-across
    title: A whole inner row of boundary
    board: |
      6, 6
      ======
      =****=
      =*B**=
      ======
      =****=
      ======
    seed: 36
    expected: |
      ERROR - BOUNDARY NOT ON EDGE
    traits:
      the file has a fault: []
      a boundary stands inside the board: []
      the board is read: []

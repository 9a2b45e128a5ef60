# Faults of one kind in related cells, which may cancel or hide each other.
format: 2
group: symbols
cases:
  - id: symbols-mirrored-left-to-right
    title: "' ' mirrored left to right, starting at row 7, column 6 (10 by 11)"
    board: |
      10,11
      ===========
      =B***B****=
      =********B=
      =*********=
      =*B*******=
      =*********=
      =*********=
      =*** * ***=
      =B*******B=
      ===========
    seed: 0
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten rows or more: []
      the board has ten columns or more: []
      the header has no space: []

  - id: symbols-mirrored-top-to-bottom
    title: "' ' mirrored top to bottom, starting at row 8, column 9 (10 by 11)"
    board: |
      10,11
      ===========
      =******** =
      =*********=
      =B********=
      =*********=
      =*********=
      =*********=
      =*********=
      =******** =
      ===========
    seed: 0
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten rows or more: []
      the board has ten columns or more: []
      the header has no space: []

  - id: symbols-whole-column
    title: "'X' down a whole column, starting at row 1, column 1 (7 by 16)"
    board: |
      7,16
      ================
      =X*******B*****=
      =X***B*********=
      =X*************=
      =X*************=
      =B*************=
      ================
    seed: 1669275
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      the header has no space: []

  - id: symbols-whole-row
    title: "'X' along a whole row, starting at row 1, column 9 (10 by 11)"
    board: |
      10, 11
      ===========
      =BXXXXXXXX=
      =*********=
      =*********=
      =*********=
      =*********=
      =*********=
      =*********=
      =*********=
      ===========
    seed: 971
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten rows or more: []
      the board has ten columns or more: []

  - id: symbols-side-by-side
    title: "'|' side by side, starting at row 1, column 2 (10 by 12)"
    board: |-
      10, 12
      ============
      =B||B******=
      =B*********=
      =**********=
      =******B*B*=
      =**B*******=
      =***B******=
      =*B****B**B=
      =B*B*******=
      ============
    seed: -81
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten rows or more: []
      the board has ten columns or more: []
      the file has no final newline: []

  - id: symbols-two-symbols-side-by-side
    title: "' ' and '.' side by side, starting at row 2, column 13 (8 by 16)"
    board: |-
      8, 16
      ================
      =**************=
      =***********. *=
      =B*************=
      =**************=
      =**************=
      =BB************=
      ================
    seed: 0
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      the file has no final newline: []

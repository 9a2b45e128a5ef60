# Unknown symbols and boards with no boat.
format: 2
group: symbols
cases:
  - id: bad-case-6
    title: "badCase6: an unknown symbol"
    file: badCase6.txt
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =*X*B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []

  - id: symbol-h
    title: An H in the file, in the first inner cell
    board: |
      5, 6
      ======
      =H***=
      =*B**=
      =****=
      ======
    seed: 36
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

  - id: symbol-dot
    title: A dot in the file, in the last inner cell
    board: |
      5, 6
      ======
      =****=
      =*B**=
      =***.=
      ======
    seed: 36
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

  - id: symbol-small-b
    title: A lower-case b, in the last inner column of a wide board
    board: |
      4, 14
      ==============
      =B**********b=
      =************=
      ==============
    seed: 36
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []

  - id: symbol-space
    title: A space, in the last inner row of a tall board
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
      = *=
      ====
    seed: 36
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []

  - id: symbol-digit
    title: A digit right after a boat
    board: |
      5, 6
      ======
      =****=
      =*B7*=
      =****=
      ======
    seed: 36
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

  - id: symbol-comma
    title: A comma inside the board
    board: |
      5, 6
      ======
      =****=
      =,B**=
      =****=
      ======
    seed: 36
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

  - id: bad-case-7
    title: "badCase7: no boat"
    file: badCase7.txt
    board: |
      7, 10
      ==========
      =********=
      =********=
      =********=
      =********=
      =********=
      ==========
    seed: 36
    expected: |
      ERROR - NO BOAT
    traits:
      the file has a fault: []
      the board has no boat: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []

  - id: no-boat-tiny
    title: The smallest board, with no boat
    board: |
      3, 3
      ===
      =*=
      ===
    seed: 36
    expected: |
      ERROR - NO BOAT
    traits:
      the file has a fault: []
      the board has no boat: []
      the board is read: []

  - id: vertical-bar
    title: A vertical bar inside the board
    board: |
      4, 6
      ======
      =B***=
      =**|*=
      ======
    seed: 36
    expected: |
      ERROR - UNKNOWN SYMBOL
    traits:
      the file has a fault: []
      the board has an unknown symbol: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []

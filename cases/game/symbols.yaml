# Unknown symbols and boards with no boat.
format: 1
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

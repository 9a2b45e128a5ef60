# Valid boards and the first map.
format: 2
group: map
cases:
  - id: handout-map
    title: The handout's board, with its boats hidden
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =***B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
    expected: |
      Map:
      ==========
      =********=
      =********=
      =********=
      =********=
      =********=
      ==========
      You have 10 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []

  - id: tiny-map
    title: The smallest board, with the header 3,3 and no newline at the end
    board: |-
      3,3
      ===
      =B=
      ===
    seed: 0
    expected: |
      Map:
      ===
      =*=
      ===
      You have 10 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the header has no space: []
      the file has no final newline: []
      the board has only one boat: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []

  - id: tall-map
    title: A board over 100 rows tall whose only boat is in the last inner cell
    board: |
      103, 3
      ===
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =B=
      ===
    seed: -1
    expected: |
      Map:
      ===
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      =*=
      ===
      You have 10 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      the board has only one boat: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []

  - id: wide-map
    title: A board over 100 columns wide whose only boat is at the far right
    board: |
      3,130
      ==================================================================================================================================
      =*******************************************************************************************************************************B=
      ==================================================================================================================================
    seed: 36
    expected: |
      Map:
      ==================================================================================================================================
      =********************************************************************************************************************************=
      ==================================================================================================================================
      You have 10 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      the header has no space: []
      the board has only one boat: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []

  - id: dotted-name
    title: A board with no water, in a file whose name has two dots
    file: My.map_2.txt
    board: |
      4, 4
      ====
      =BB=
      =BB=
      ====
    seed: 36
    expected: |
      Map:
      ====
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the file's name has several dots: []
      the board is read: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []

  - id: short-name
    title: A board whose only boat is in the first inner cell, in a.txt
    file: a.txt
    board: |
      4, 5
      =====
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      Map:
      =====
      =***=
      =***=
      =====
      You have 10 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has only one boat: []

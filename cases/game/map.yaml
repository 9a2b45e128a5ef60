# Valid boards and the first map.
format: 1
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

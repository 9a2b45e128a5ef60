# Bad input during the game.
format: 1
group: errors
cases:
  - id: empty-line
    title: An empty line, first thing and after a hit and a miss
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
    stdin: |2

      3 4

      1 1

      2 2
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
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ==========
      =********=
      =********=
      =********=
      =********=
      =********=
      ==========
      You have 10 shots remaining.
      [end]
      Please enter a coordinate:
      > 3 4
      3, 4 was a HIT!
      Map:
      ==========
      =********=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ==========
      =********=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1 1
      1, 1 was a MISS!
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > 2 2
      2, 2 was a MISS!
      Map:
      ==========
      =.*******=
      =*.******=
      =***H****=
      =********=
      =********=
      ==========
      You have 7 shots remaining.
      Please enter a coordinate:
    ends: waiting

  - id: one-number
    title: One number, first thing and after a hit and a miss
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
    stdin: |
      3
      3 4
      12
      1 1
      -1
      345
      0
      2 2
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
      > 3
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ==========
      =********=
      =********=
      =********=
      =********=
      =********=
      ==========
      You have 10 shots remaining.
      [end]
      Please enter a coordinate:
      > 3 4
      3, 4 was a HIT!
      Map:
      ==========
      =********=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      Please enter a coordinate:
      > 12
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ==========
      =********=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1 1
      1, 1 was a MISS!
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      Please enter a coordinate:
      > -1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > 345
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > 0
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > 2 2
      2, 2 was a MISS!
      Map:
      ==========
      =.*******=
      =*.******=
      =***H****=
      =********=
      =********=
      ==========
      You have 7 shots remaining.
      Please enter a coordinate:
    ends: waiting

  - id: on-the-boundary
    title: Shots on each side of the boundary
    board: |
      5, 6
      ======
      =****=
      =*B**=
      =****=
      ======
    seed: 36
    stdin: |
      0 2
      4 2
      2 0
      2 5
      1 1
    expected: |
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 0 2
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 4 2
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 2 0
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 2 5
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a MISS!
      Map:
      ======
      =.***=
      =****=
      =****=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
    ends: waiting

  - id: on-the-corners
    title: Shots on each corner, and on one of them twice
    board: |
      5, 6
      ======
      =****=
      =*B**=
      =****=
      ======
    seed: 36
    stdin: |
      0 0
      0 5
      4 0
      4 5
      4 5
      1 1
    expected: |
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 0 5
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 4 0
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 4 5
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 4 5
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a MISS!
      Map:
      ======
      =.***=
      =****=
      =****=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
    ends: waiting

  - id: just-outside
    title: Shots just past each side of a tall board
    board: |
      7, 4
      ====
      =B*=
      =**=
      =**=
      =**=
      =**=
      ====
    seed: 36
    stdin: |
      -1 1
      1 -1
      7 1
      1 4
      7 4
      2 5
      -2 -2
      2 2
    expected: |
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > -1 1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 7 1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 4
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 7 4
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 2 5
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > -2 -2
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 2 2
      2, 2 was a MISS!
      Map:
      ====
      =**=
      =*.=
      =**=
      =**=
      =**=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
    ends: waiting

  - id: far-outside
    title: Shots far outside a wide board, up to the ends of int
    board: |
      4, 9
      =========
      =B******=
      =*******=
      =========
    seed: 36
    stdin: |
      4 2
      6 2
      2 9
      100 100
      2147483647 1
      1 -2147483648
      2 7
    expected: |
      Map:
      =========
      =*******=
      =*******=
      =========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 4 2
      ERROR - OUT OF BOUNDS
      Map:
      =========
      =*******=
      =*******=
      =========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 6 2
      ERROR - OUT OF BOUNDS
      Map:
      =========
      =*******=
      =*******=
      =========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 2 9
      ERROR - OUT OF BOUNDS
      Map:
      =========
      =*******=
      =*******=
      =========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 100 100
      ERROR - OUT OF BOUNDS
      Map:
      =========
      =*******=
      =*******=
      =========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 2147483647 1
      ERROR - OUT OF BOUNDS
      Map:
      =========
      =*******=
      =*******=
      =========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 -2147483648
      ERROR - OUT OF BOUNDS
      Map:
      =========
      =*******=
      =*******=
      =========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 2 7
      2, 7 was a MISS!
      Map:
      =========
      =*******=
      =******.=
      =========
      You have 9 shots remaining.
      Please enter a coordinate:
    ends: waiting

  - id: repeated-shots
    title: A hit and a miss, each shot again at once and later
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
    stdin: |
      3 4
      3 4
      1 1
      1 1
      4 3
      3 4
      1 1
      2 2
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
      > 3 4
      3, 4 was a HIT!
      Map:
      ==========
      =********=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      Please enter a coordinate:
      > 3 4
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ==========
      =********=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1 1
      1, 1 was a MISS!
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 1
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > 4 3
      4, 3 was a MISS!
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =**.*****=
      =********=
      ==========
      You have 7 shots remaining.
      Please enter a coordinate:
      > 3 4
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =**.*****=
      =********=
      ==========
      You have 7 shots remaining.
      [end]
      Please enter a coordinate:
      > 1 1
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ==========
      =.*******=
      =********=
      =***H****=
      =**.*****=
      =********=
      ==========
      You have 7 shots remaining.
      [end]
      Please enter a coordinate:
      > 2 2
      2, 2 was a MISS!
      Map:
      ==========
      =.*******=
      =*.******=
      =***H****=
      =**.*****=
      =********=
      ==========
      You have 6 shots remaining.
      Please enter a coordinate:
    ends: waiting

  - id: repeat-is-no-win
    title: Hitting one of two boats three times does not win
    board: |
      4, 5
      =====
      =B**=
      =**B=
      =====
    seed: 36
    stdin: |
      1 1
      1 1
      1 1
      0 0
      1 1
    expected: |
      Map:
      =====
      =***=
      =***=
      =====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a HIT!
      Map:
      =====
      =H**=
      =***=
      =====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 1
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      =====
      =H**=
      =***=
      =====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1 1
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      =====
      =H**=
      =***=
      =====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =H**=
      =***=
      =====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 1
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      =====
      =H**=
      =***=
      =====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
    ends: waiting

  - id: errors-on-last-shot
    title: Every error with one shot left
    board: |
      5, 6
      ======
      =B***=
      =****=
      =***B=
      ======
    seed: 36
    stdin: |
      1 1
      1 2
      1 3
      1 4
      2 1
      2 2
      2 3
      2 4
      3 1

      4
      0 0
      9 9
      1 1
      3 1
    expected: |
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a HIT!
      Map:
      ======
      =H***=
      =****=
      =****=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      1, 2 was a MISS!
      Map:
      ======
      =H.**=
      =****=
      =****=
      ======
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 3
      1, 3 was a MISS!
      Map:
      ======
      =H..*=
      =****=
      =****=
      ======
      You have 7 shots remaining.
      Please enter a coordinate:
      > 1 4
      1, 4 was a MISS!
      Map:
      ======
      =H...=
      =****=
      =****=
      ======
      You have 6 shots remaining.
      Please enter a coordinate:
      > 2 1
      2, 1 was a MISS!
      Map:
      ======
      =H...=
      =.***=
      =****=
      ======
      You have 5 shots remaining.
      Please enter a coordinate:
      > 2 2
      2, 2 was a MISS!
      Map:
      ======
      =H...=
      =..**=
      =****=
      ======
      You have 4 shots remaining.
      Please enter a coordinate:
      > 2 3
      2, 3 was a MISS!
      Map:
      ======
      =H...=
      =...*=
      =****=
      ======
      You have 3 shots remaining.
      Please enter a coordinate:
      > 2 4
      2, 4 was a MISS!
      Map:
      ======
      =H...=
      =....=
      =****=
      ======
      You have 2 shots remaining.
      Please enter a coordinate:
      > 3 1
      3, 1 was a MISS!
      Map:
      ======
      =H...=
      =....=
      =.***=
      ======
      You have 1 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ======
      =H...=
      =....=
      =.***=
      ======
      You have 1 shots remaining.
      [end]
      Please enter a coordinate:
      > 4
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ======
      =H...=
      =....=
      =.***=
      ======
      You have 1 shots remaining.
      [end]
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =H...=
      =....=
      =.***=
      ======
      You have 1 shots remaining.
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =H...=
      =....=
      =.***=
      ======
      You have 1 shots remaining.
      Please enter a coordinate:
      > 1 1
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ======
      =H...=
      =....=
      =.***=
      ======
      You have 1 shots remaining.
      [end]
      Please enter a coordinate:
      > 3 1
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ======
      =H...=
      =....=
      =.***=
      ======
      You have 1 shots remaining.
      [end]
      Please enter a coordinate:
    ends: waiting

  - id: endless-errors
    title: Over a hundred errors in a row do not end the game
    board: |
      3, 4
      ====
      =B*=
      ====
    seed: 36
    stdin: |
      1 2
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
      0 0

      1
      9 9
      1 2
      -1 -1
      2 3
    expected: |
      Map:
      ====
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 2
      1, 2 was a MISS!
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 1
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 9 9
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > -1 -1
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 3
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =*.=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
    ends: waiting

# Bad input during the game.
format: 2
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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      something is typed: [1, 2, 3, 4, 5, 6]
      the input is refused: [1, 3, 5]
      the input is not two numbers or RAND: [1, 3, 5]
      the line is empty: [1, 3, 5]
      two numbers are typed: [2, 4, 6]
      the typed row and column differ: [2]
      a shot is fired: [2, 4, 6]
      a shot hits: [2]
      a shot misses: [4, 6]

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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8]
      the input is refused: [1, 3, 5, 6, 7]
      the input is not two numbers or RAND: [1, 3, 5, 6, 7]
      two numbers are typed: [2, 4, 8]
      the typed row and column differ: [2]
      a shot is fired: [2, 4, 8]
      a shot hits: [2]
      a shot misses: [4, 8]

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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has only one boat: []
      something is typed: [1, 2, 3, 4, 5]
      two numbers are typed: [1, 2, 3, 4, 5]
      the typed row and column differ: [1, 2, 3, 4]
      a typed shot is on the boundary: [1, 2, 3, 4]
      the input is refused: [1, 2, 3, 4]
      a shot is out of bounds: [1, 2, 3, 4]
      a shot is fired: [5]
      a shot misses: [5]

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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has only one boat: []
      something is typed: [1, 2, 3, 4, 5, 6]
      two numbers are typed: [1, 2, 3, 4, 5, 6]
      a typed shot is on the boundary: [1, 2, 3, 4, 5]
      the input is refused: [1, 2, 3, 4, 5]
      a shot is out of bounds: [1, 2, 3, 4, 5]
      the typed row and column differ: [2, 3, 4, 5]
      a shot is fired: [6]
      a shot misses: [6]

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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has only one boat: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8]
      the typed row and column differ: [1, 2, 3, 4, 5, 6]
      a typed number is negative: [1, 2, 7]
      a typed shot is off the board: [1, 2, 3, 4, 5, 6, 7]
      the input is refused: [1, 2, 3, 4, 5, 6, 7]
      a shot is out of bounds: [1, 2, 3, 4, 5, 6, 7]
      a typed shot is in the last inner column: [8]
      a shot is fired: [8]
      a shot misses: [8]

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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has only one boat: []
      something is typed: [1, 2, 3, 4, 5, 6, 7]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7]
      the typed row and column differ: [1, 2, 3, 5, 6, 7]
      a typed shot is off the board: [1, 2, 3, 4, 5, 6]
      the input is refused: [1, 2, 3, 4, 5, 6]
      a shot is out of bounds: [1, 2, 3, 4, 5, 6]
      a typed number has several digits: [4, 5]
      a typed number is negative: [6]
      a typed shot is in the last inner row: [7]
      a typed shot is in the last inner column: [7]
      a shot is fired: [7]
      a shot misses: [7]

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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8]
      the typed row and column differ: [1, 2, 5, 6]
      a shot is fired: [1, 3, 5, 8]
      a shot hits: [1]
      an earlier hit is typed again: [2, 6]
      the input is refused: [2, 4, 6, 7]
      a shot is repeated: [2, 4, 6, 7]
      a shot misses: [3, 5, 8]
      an earlier miss is typed again: [4, 7]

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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5]
      two numbers are typed: [1, 2, 3, 4, 5]
      a shot is fired: [1]
      a shot hits: [1]
      an earlier hit is typed again: [2, 3, 5]
      the input is refused: [2, 3, 4, 5]
      a shot is repeated: [2, 3, 5]
      a typed shot is on the boundary: [4]
      a shot is out of bounds: [4]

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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 14, 15]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      a shot hits: [1]
      the typed row and column differ: [2, 3, 4, 5, 7, 8, 9, 15]
      a shot misses: [2, 3, 4, 5, 6, 7, 8, 9]
      a typed shot is in the last inner column: [4, 8]
      a typed shot is in the last inner row: [9, 15]
      one shot is left: [9]
      the input is refused: [10, 11, 12, 13, 14, 15]
      the input is not two numbers or RAND: [10, 11]
      the line is empty: [10]
      a typed shot is on the boundary: [12]
      a shot is out of bounds: [12, 13]
      a typed shot is off the board: [13]
      an earlier hit is typed again: [14]
      a shot is repeated: [14, 15]
      an earlier miss is typed again: [15]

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
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has only one boat: []
      a boat is in the last inner row: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106]
      two numbers are typed: [1, 2, 5, 6, 7, 8, 9, 12, 13, 14, 15, 16, 19, 20, 21, 22, 23, 26, 27, 28, 29, 30, 33, 34, 35, 36, 37, 40, 41, 42, 43, 44, 47, 48, 49, 50, 51, 54, 55, 56, 57, 58, 61, 62, 63, 64, 65, 68, 69, 70, 71, 72, 75, 76, 77, 78, 79, 82, 83, 84, 85, 86, 89, 90, 91, 92, 93, 96, 97, 98, 99, 100, 103, 104, 105, 106]
      the typed row and column differ: [1, 6, 8, 13, 15, 20, 22, 27, 29, 34, 36, 41, 43, 48, 50, 55, 57, 62, 64, 69, 71, 76, 78, 83, 85, 90, 92, 97, 99, 104, 106]
      a typed shot is in the last inner row: [1, 6, 13, 20, 27, 34, 41, 48, 55, 62, 69, 76, 83, 90, 97, 104]
      a typed shot is in the last inner column: [1, 6, 13, 20, 27, 34, 41, 48, 55, 62, 69, 76, 83, 90, 97, 104]
      a shot is fired: [1]
      a shot misses: [1]
      a typed shot is on the boundary: [2, 8, 9, 15, 16, 22, 23, 29, 30, 36, 37, 43, 44, 50, 51, 57, 58, 64, 65, 71, 72, 78, 79, 85, 86, 92, 93, 99, 100, 106]
      the input is refused: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106]
      a shot is out of bounds: [2, 5, 7, 8, 9, 12, 14, 15, 16, 19, 21, 22, 23, 26, 28, 29, 30, 33, 35, 36, 37, 40, 42, 43, 44, 47, 49, 50, 51, 54, 56, 57, 58, 61, 63, 64, 65, 68, 70, 71, 72, 75, 77, 78, 79, 82, 84, 85, 86, 89, 91, 92, 93, 96, 98, 99, 100, 103, 105, 106]
      the input is not two numbers or RAND: [3, 4, 10, 11, 17, 18, 24, 25, 31, 32, 38, 39, 45, 46, 52, 53, 59, 60, 66, 67, 73, 74, 80, 81, 87, 88, 94, 95, 101, 102]
      the line is empty: [3, 10, 17, 24, 31, 38, 45, 52, 59, 66, 73, 80, 87, 94, 101]
      a typed shot is off the board: [5, 7, 12, 14, 19, 21, 26, 28, 33, 35, 40, 42, 47, 49, 54, 56, 61, 63, 68, 70, 75, 77, 82, 84, 89, 91, 96, 98, 103, 105]
      an earlier miss is typed again: [6, 13, 20, 27, 34, 41, 48, 55, 62, 69, 76, 83, 90, 97, 104]
      a shot is repeated: [6, 13, 20, 27, 34, 41, 48, 55, 62, 69, 76, 83, 90, 97, 104]
      a typed number is negative: [7, 14, 21, 28, 35, 42, 49, 56, 63, 70, 77, 84, 91, 98, 105]

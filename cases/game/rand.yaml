# Random shots.
format: 2
group: rand
cases:
  - id: walk-through
    title: The handout's walk-through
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
      1 1
      0 0
      RAND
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
      > 0 0
      ERROR - OUT OF BOUNDS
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
      > RAND
      2, 5 was a MISS!
      Map:
      ==========
      =.*******=
      =****.***=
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
      something is typed: [1, 2, 3, 4]
      two numbers are typed: [1, 2, 3]
      the typed row and column differ: [1]
      a shot is fired: [1, 2, 4]
      a shot hits: [1]
      a shot misses: [2, 4]
      a typed shot is on the boundary: [3]
      the input is refused: [3]
      a shot is out of bounds: [3]
      RAND is typed: [4]

  - id: rand-negative-seed
    title: RAND hits, misses and hits with a negative seed
    board: |
      6, 9
      =========
      =B******=
      =*******=
      =*******=
      =B*****B=
      =========
    seed: -12
    stdin: |
      RAND
      RAND
      RAND
    expected: |
      Map:
      =========
      =*******=
      =*******=
      =*******=
      =*******=
      =========
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      4, 1 was a HIT!
      Map:
      =========
      =*******=
      =*******=
      =*******=
      =H******=
      =========
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      3, 6 was a MISS!
      Map:
      =========
      =*******=
      =*******=
      =*****.*=
      =H******=
      =========
      You have 8 shots remaining.
      Please enter a coordinate:
      > RAND
      4, 7 was a HIT!
      Map:
      =========
      =*******=
      =*******=
      =*****.*=
      =H*****H=
      =========
      You have 7 shots remaining.
      Please enter a coordinate:
    ends: waiting
    hints:
      "1, 1 was a HIT!": The column seems to be drawn before the row. That would give this very shot.
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3]
      RAND is typed: [1, 2, 3]
      a shot is fired: [1, 2, 3]
      a shot hits: [1, 3]
      RAND is typed again: [2, 3]
      a shot misses: [2]

  - id: rand-on-boundaries
    title: RAND lands on each side of the boundary and is not drawn again
    board: |
      5, 6
      ======
      =B***=
      =****=
      =****=
      ======
    seed: 4303
    stdin: |
      RAND
      RAND
      RAND
      RAND
      RAND
    expected: |
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      2, 4 was a MISS!
      Map:
      ======
      =****=
      =***.=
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
      RAND is typed: [1, 2, 3, 4, 5]
      the input is refused: [1, 2, 3, 4]
      a shot is out of bounds: [1, 2, 3, 4]
      RAND is typed again: [2, 3, 4, 5]
      a shot is fired: [5]
      a shot misses: [5]

  - id: rand-on-old-shots
    title: RAND lands on its own earlier hit and miss
    board: |
      5, 6
      ======
      =B*B*=
      =****=
      =****=
      ======
    seed: 15773
    stdin: |
      RAND
      RAND
      RAND
      RAND
      RAND
    expected: |
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      1, 3 was a HIT!
      Map:
      ======
      =**H*=
      =****=
      =****=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      2, 4 was a MISS!
      Map:
      ======
      =**H*=
      =***.=
      =****=
      ======
      You have 8 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ======
      =**H*=
      =***.=
      =****=
      ======
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > RAND
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ======
      =**H*=
      =***.=
      =****=
      ======
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > RAND
      1, 2 was a MISS!
      Map:
      ======
      =*.H*=
      =***.=
      =****=
      ======
      You have 7 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      something is typed: [1, 2, 3, 4, 5]
      RAND is typed: [1, 2, 3, 4, 5]
      a shot is fired: [1, 2, 5]
      a shot hits: [1]
      RAND is typed again: [2, 3, 4, 5]
      a shot misses: [2, 5]
      the input is refused: [3, 4]
      a shot is repeated: [3, 4]

  - id: rand-among-typed
    title: RAND among typed shots and errors, which draw no numbers
    board: |
      6, 7
      =======
      =B****=
      =***B*=
      =*****=
      =*****=
      =======
    seed: 2
    stdin: |
      4 1
      RAND

      0 0
      RAND
      2 4
      5
      RAND
    expected: |
      Map:
      =======
      =*****=
      =*****=
      =*****=
      =*****=
      =======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 4 1
      4, 1 was a MISS!
      Map:
      =======
      =*****=
      =*****=
      =*****=
      =.****=
      =======
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      =======
      =*****=
      =*****=
      =*****=
      =.****=
      =======
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      =======
      =*****=
      =*****=
      =*****=
      =.****=
      =======
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      =======
      =*****=
      =*****=
      =*****=
      =.****=
      =======
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      2, 4 was a HIT!
      Map:
      =======
      =*****=
      =***H*=
      =*****=
      =.****=
      =======
      You have 8 shots remaining.
      Please enter a coordinate:
      > 2 4
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      =======
      =*****=
      =***H*=
      =*****=
      =.****=
      =======
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > 5
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      =======
      =*****=
      =***H*=
      =*****=
      =.****=
      =======
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > RAND
      3, 1 was a MISS!
      Map:
      =======
      =*****=
      =***H*=
      =.****=
      =.****=
      =======
      You have 7 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8]
      two numbers are typed: [1, 4, 6]
      the typed row and column differ: [1, 6]
      a typed shot is in the last inner row: [1]
      a shot is fired: [1, 5, 8]
      a shot misses: [1, 8]
      RAND is typed: [2, 5, 8]
      the input is refused: [2, 3, 4, 6, 7]
      a shot is repeated: [2, 6]
      the input is not two numbers or RAND: [3, 7]
      the line is empty: [3]
      a typed shot is on the boundary: [4]
      a shot is out of bounds: [4]
      RAND is typed again: [5, 8]
      a shot hits: [5]
      an earlier hit is typed again: [6]

  - id: rand-powers-of-two
    title: RAND on an 8 by 16 board with the largest seed
    board: |
      8, 16
      ================
      =B*************=
      =**************=
      =**************=
      =**************=
      =**************=
      =*************B=
      ================
    seed: 2147483647
    stdin: |
      RAND
      RAND
      RAND
      RAND
    expected: |
      Map:
      ================
      =**************=
      =**************=
      =**************=
      =**************=
      =**************=
      =**************=
      ================
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      4, 14 was a MISS!
      Map:
      ================
      =**************=
      =**************=
      =**************=
      =*************.=
      =**************=
      =**************=
      ================
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      6, 13 was a MISS!
      Map:
      ================
      =**************=
      =**************=
      =**************=
      =*************.=
      =**************=
      =************.*=
      ================
      You have 8 shots remaining.
      Please enter a coordinate:
      > RAND
      6, 10 was a MISS!
      Map:
      ================
      =**************=
      =**************=
      =**************=
      =*************.=
      =**************=
      =*********.**.*=
      ================
      You have 7 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      ================
      =**************=
      =**************=
      =**************=
      =*************.=
      =**************=
      =*********.**.*=
      ================
      You have 7 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4]
      RAND is typed: [1, 2, 3, 4]
      a shot is fired: [1, 2, 3]
      a shot misses: [1, 2, 3]
      RAND is typed again: [2, 3, 4]
      the input is refused: [4]
      a shot is out of bounds: [4]

  - id: rand-tall
    title: RAND on a tall board with the smallest seed
    board: |
      12, 5
      =====
      =B**=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =**B=
      =====
    seed: -2147483648
    stdin: |
      RAND
      RAND
      RAND
      RAND
      RAND
    expected: |
      Map:
      =====
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =====
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      8, 3 was a MISS!
      Map:
      =====
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =**.=
      =***=
      =***=
      =====
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =**.=
      =***=
      =***=
      =====
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =***=
      =**.=
      =***=
      =***=
      =====
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      3, 2 was a MISS!
      Map:
      =====
      =***=
      =***=
      =*.*=
      =***=
      =***=
      =***=
      =***=
      =**.=
      =***=
      =***=
      =====
      You have 8 shots remaining.
      Please enter a coordinate:
      > RAND
      3, 3 was a MISS!
      Map:
      =====
      =***=
      =***=
      =*..=
      =***=
      =***=
      =***=
      =***=
      =**.=
      =***=
      =***=
      =====
      You have 7 shots remaining.
      Please enter a coordinate:
    ends: waiting
    hints:
      "8, 2 was a MISS!": The column seems to be drawn before the row. That would give this very shot.
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5]
      RAND is typed: [1, 2, 3, 4, 5]
      a shot is fired: [1, 4, 5]
      a shot misses: [1, 4, 5]
      RAND is typed again: [2, 3, 4, 5]
      the input is refused: [2, 3]
      a shot is out of bounds: [2, 3]

  - id: rand-seed-zero
    title: RAND fourteen times on a small board with seed 0
    board: |
      4, 5
      =====
      =BBB=
      =BBB=
      =====
    seed: 0
    stdin: |
      RAND
      RAND
      RAND
      RAND
      RAND
      RAND
      RAND
      RAND
      RAND
      RAND
      RAND
      RAND
      RAND
      RAND
    expected: |
      Map:
      =====
      =***=
      =***=
      =====
      You have 10 shots remaining.
      Please enter a coordinate:
      > RAND
      2, 3 was a HIT!
      Map:
      =====
      =***=
      =**H=
      =====
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =***=
      =**H=
      =====
      You have 9 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      =====
      =***=
      =**H=
      =====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > RAND
      2, 1 was a HIT!
      Map:
      =====
      =***=
      =H*H=
      =====
      You have 8 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =***=
      =H*H=
      =====
      You have 8 shots remaining.
      Please enter a coordinate:
      > RAND
      1, 2 was a HIT!
      Map:
      =====
      =*H*=
      =H*H=
      =====
      You have 7 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      =====
      =*H*=
      =H*H=
      =====
      You have 7 shots remaining.
      [end]
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =*H*=
      =H*H=
      =====
      You have 7 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =*H*=
      =H*H=
      =====
      You have 7 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =*H*=
      =H*H=
      =====
      You have 7 shots remaining.
      Please enter a coordinate:
      > RAND
      1, 3 was a HIT!
      Map:
      =====
      =*HH=
      =H*H=
      =====
      You have 6 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =*HH=
      =H*H=
      =====
      You have 6 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =*HH=
      =H*H=
      =====
      You have 6 shots remaining.
      Please enter a coordinate:
      > RAND
      ERROR - OUT OF BOUNDS
      Map:
      =====
      =*HH=
      =H*H=
      =====
      You have 6 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
      RAND is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
      a shot is fired: [1, 4, 6, 11]
      a shot hits: [1, 4, 6, 11]
      RAND is typed again: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
      the input is refused: [2, 3, 5, 7, 8, 9, 10, 12, 13, 14]
      a shot is out of bounds: [2, 5, 8, 9, 10, 12, 13, 14]
      a shot is repeated: [3, 7]

# Winning and losing.
format: 2
group: endings
cases:
  - id: win-at-once
    title: A win with the first shot on the smallest board
    board: |
      3, 3
      ===
      =B=
      ===
    seed: 36
    stdin: |
      1 1
    expected: |
      Map:
      ===
      =*=
      ===
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a HIT!
      [any order]
      [like a line with "you win" or "you won"] (?i).*(you win|you won).*
      [and]
      [optional]
      [optional]
      Map:
      [end]
      ===
      =H=
      ===
      [end]
      [and]
      [optional]
      You have 9 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board has only one boat: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1]
      two numbers are typed: [1]
      a typed shot is in the last inner row: [1]
      a typed shot is in the last inner column: [1]
      a shot is fired: [1]
      a shot hits: [1]
      the game ends: [1]
      the game is won: [1]

  - id: win-with-shots-left
    title: A win on the handout's board after a miss and some errors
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
      2 4
      3 4
      1 1
      4 4
      4 4
      2 7

      3 7
      0 0
      4 7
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
      > 2 4
      2, 4 was a HIT!
      Map:
      ==========
      =********=
      =***H****=
      =********=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      Please enter a coordinate:
      > 3 4
      3, 4 was a HIT!
      Map:
      ==========
      =********=
      =***H****=
      =***H****=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a MISS!
      Map:
      ==========
      =.*******=
      =***H****=
      =***H****=
      =********=
      =********=
      ==========
      You have 7 shots remaining.
      Please enter a coordinate:
      > 4 4
      4, 4 was a HIT!
      Map:
      ==========
      =.*******=
      =***H****=
      =***H****=
      =***H****=
      =********=
      ==========
      You have 6 shots remaining.
      Please enter a coordinate:
      > 4 4
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ==========
      =.*******=
      =***H****=
      =***H****=
      =***H****=
      =********=
      ==========
      You have 6 shots remaining.
      [end]
      Please enter a coordinate:
      > 2 7
      2, 7 was a HIT!
      Map:
      ==========
      =.*******=
      =***H**H*=
      =***H****=
      =***H****=
      =********=
      ==========
      You have 5 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ==========
      =.*******=
      =***H**H*=
      =***H****=
      =***H****=
      =********=
      ==========
      You have 5 shots remaining.
      [end]
      Please enter a coordinate:
      > 3 7
      3, 7 was a HIT!
      Map:
      ==========
      =.*******=
      =***H**H*=
      =***H**H*=
      =***H****=
      =********=
      ==========
      You have 4 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ==========
      =.*******=
      =***H**H*=
      =***H**H*=
      =***H****=
      =********=
      ==========
      You have 4 shots remaining.
      Please enter a coordinate:
      > 4 7
      4, 7 was a HIT!
      [any order]
      [like a line with "you win" or "you won"] (?i).*(you win|you won).*
      [and]
      [optional]
      [optional]
      Map:
      [end]
      ==========
      =.*******=
      =***H**H*=
      =***H**H*=
      =***H**H*=
      =********=
      ==========
      [end]
      [and]
      [optional]
      You have 3 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 8, 9, 10]
      the typed row and column differ: [1, 2, 6, 8, 10]
      a shot is fired: [1, 2, 3, 4, 6, 8, 10]
      a shot hits: [1, 2, 4, 6, 8, 10]
      a shot misses: [3]
      an earlier hit is typed again: [5]
      the input is refused: [5, 7, 9]
      a shot is repeated: [5]
      the input is not two numbers or RAND: [7]
      the line is empty: [7]
      a typed shot is on the boundary: [9]
      a shot is out of bounds: [9]
      the game ends: [10]
      the game is won: [10]

  - id: win-with-ninth-shot
    title: A win with one shot to spare
    board: |
      5, 6
      ======
      =****=
      =****=
      =B***=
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
      1, 1 was a MISS!
      Map:
      ======
      =.***=
      =****=
      =****=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      1, 2 was a MISS!
      Map:
      ======
      =..**=
      =****=
      =****=
      ======
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 3
      1, 3 was a MISS!
      Map:
      ======
      =...*=
      =****=
      =****=
      ======
      You have 7 shots remaining.
      Please enter a coordinate:
      > 1 4
      1, 4 was a MISS!
      Map:
      ======
      =....=
      =****=
      =****=
      ======
      You have 6 shots remaining.
      Please enter a coordinate:
      > 2 1
      2, 1 was a MISS!
      Map:
      ======
      =....=
      =.***=
      =****=
      ======
      You have 5 shots remaining.
      Please enter a coordinate:
      > 2 2
      2, 2 was a MISS!
      Map:
      ======
      =....=
      =..**=
      =****=
      ======
      You have 4 shots remaining.
      Please enter a coordinate:
      > 2 3
      2, 3 was a MISS!
      Map:
      ======
      =....=
      =...*=
      =****=
      ======
      You have 3 shots remaining.
      Please enter a coordinate:
      > 2 4
      2, 4 was a MISS!
      Map:
      ======
      =....=
      =....=
      =****=
      ======
      You have 2 shots remaining.
      Please enter a coordinate:
      > 3 1
      3, 1 was a HIT!
      [any order]
      [like a line with "you win" or "you won"] (?i).*(you win|you won).*
      [and]
      [optional]
      [optional]
      Map:
      [end]
      ======
      =....=
      =....=
      =H***=
      ======
      [end]
      [and]
      [optional]
      You have 1 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has only one boat: []
      a boat is in the last inner row: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      a shot misses: [1, 2, 3, 4, 5, 6, 7, 8]
      the typed row and column differ: [2, 3, 4, 5, 7, 8, 9]
      a typed shot is in the last inner column: [4, 8]
      a typed shot is in the last inner row: [9]
      a shot hits: [9]
      the game ends: [9]
      the game is won: [9]
      one shot is left: [9]

  - id: win-with-last-shot
    title: A win with the tenth shot
    board: |
      5, 6
      ======
      =****=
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
      3 4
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
      1, 1 was a MISS!
      Map:
      ======
      =.***=
      =****=
      =****=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      1, 2 was a MISS!
      Map:
      ======
      =..**=
      =****=
      =****=
      ======
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 3
      1, 3 was a MISS!
      Map:
      ======
      =...*=
      =****=
      =****=
      ======
      You have 7 shots remaining.
      Please enter a coordinate:
      > 1 4
      1, 4 was a MISS!
      Map:
      ======
      =....=
      =****=
      =****=
      ======
      You have 6 shots remaining.
      Please enter a coordinate:
      > 2 1
      2, 1 was a MISS!
      Map:
      ======
      =....=
      =.***=
      =****=
      ======
      You have 5 shots remaining.
      Please enter a coordinate:
      > 2 2
      2, 2 was a MISS!
      Map:
      ======
      =....=
      =..**=
      =****=
      ======
      You have 4 shots remaining.
      Please enter a coordinate:
      > 2 3
      2, 3 was a MISS!
      Map:
      ======
      =....=
      =...*=
      =****=
      ======
      You have 3 shots remaining.
      Please enter a coordinate:
      > 2 4
      2, 4 was a MISS!
      Map:
      ======
      =....=
      =....=
      =****=
      ======
      You have 2 shots remaining.
      Please enter a coordinate:
      > 3 1
      3, 1 was a MISS!
      Map:
      ======
      =....=
      =....=
      =.***=
      ======
      You have 1 shots remaining.
      Please enter a coordinate:
      > 3 4
      3, 4 was a HIT!
      [any order]
      [like a line with "you win" or "you won"] (?i).*(you win|you won).*
      [and]
      [optional]
      [optional]
      Map:
      [end]
      ======
      =....=
      =....=
      =.**H=
      ======
      [end]
      [and]
      [optional]
      You have 0 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has only one boat: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      a shot misses: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      the typed row and column differ: [2, 3, 4, 5, 7, 8, 9, 10]
      a typed shot is in the last inner column: [4, 8, 10]
      a typed shot is in the last inner row: [9, 10]
      one shot is left: [9]
      a shot hits: [10]
      the game ends: [10]
      the game is won: [10]
      the tenth shot is fired: [10]

  - id: win-with-ten-hits
    title: Ten boats and ten hits, with errors before the last
    board: |
      5, 6
      ======
      =**BB=
      =BBBB=
      =BBBB=
      ======
    seed: 36
    stdin: |
      1 3
      1 4
      2 1
      2 2
      2 3
      2 4
      3 1
      3 2
      3 3
      0 0
      1 3
      3 4
    expected: |
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 3
      1, 3 was a HIT!
      Map:
      ======
      =**H*=
      =****=
      =****=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 4
      1, 4 was a HIT!
      Map:
      ======
      =**HH=
      =****=
      =****=
      ======
      You have 8 shots remaining.
      Please enter a coordinate:
      > 2 1
      2, 1 was a HIT!
      Map:
      ======
      =**HH=
      =H***=
      =****=
      ======
      You have 7 shots remaining.
      Please enter a coordinate:
      > 2 2
      2, 2 was a HIT!
      Map:
      ======
      =**HH=
      =HH**=
      =****=
      ======
      You have 6 shots remaining.
      Please enter a coordinate:
      > 2 3
      2, 3 was a HIT!
      Map:
      ======
      =**HH=
      =HHH*=
      =****=
      ======
      You have 5 shots remaining.
      Please enter a coordinate:
      > 2 4
      2, 4 was a HIT!
      Map:
      ======
      =**HH=
      =HHHH=
      =****=
      ======
      You have 4 shots remaining.
      Please enter a coordinate:
      > 3 1
      3, 1 was a HIT!
      Map:
      ======
      =**HH=
      =HHHH=
      =H***=
      ======
      You have 3 shots remaining.
      Please enter a coordinate:
      > 3 2
      3, 2 was a HIT!
      Map:
      ======
      =**HH=
      =HHHH=
      =HH**=
      ======
      You have 2 shots remaining.
      Please enter a coordinate:
      > 3 3
      3, 3 was a HIT!
      Map:
      ======
      =**HH=
      =HHHH=
      =HHH*=
      ======
      You have 1 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ======
      =**HH=
      =HHHH=
      =HHH*=
      ======
      You have 1 shots remaining.
      Please enter a coordinate:
      > 1 3
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ======
      =**HH=
      =HHHH=
      =HHH*=
      ======
      You have 1 shots remaining.
      [end]
      Please enter a coordinate:
      > 3 4
      3, 4 was a HIT!
      [any order]
      [like a line with "you win" or "you won"] (?i).*(you win|you won).*
      [and]
      [optional]
      [optional]
      Map:
      [end]
      ======
      =**HH=
      =HHHH=
      =HHHH=
      ======
      [end]
      [and]
      [optional]
      You have 0 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
      the typed row and column differ: [1, 2, 3, 5, 6, 7, 8, 11, 12]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9, 12]
      a shot hits: [1, 2, 3, 4, 5, 6, 7, 8, 9, 12]
      a typed shot is in the last inner column: [2, 6, 12]
      a typed shot is in the last inner row: [7, 8, 9, 12]
      one shot is left: [9]
      a typed shot is on the boundary: [10]
      the input is refused: [10, 11]
      a shot is out of bounds: [10]
      an earlier hit is typed again: [11]
      a shot is repeated: [11]
      the game ends: [12]
      the game is won: [12]
      the tenth shot is fired: [12]

  - id: win-by-rand
    title: RAND wins with the last shot
    board: |
      5, 6
      ======
      =****=
      =***B=
      =****=
      ======
    seed: 4
    stdin: |
      1 1
      1 2
      1 3
      1 4
      2 1
      2 2
      2 3
      3 1
      3 2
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
      > 1 2
      1, 2 was a MISS!
      Map:
      ======
      =..**=
      =****=
      =****=
      ======
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 3
      1, 3 was a MISS!
      Map:
      ======
      =...*=
      =****=
      =****=
      ======
      You have 7 shots remaining.
      Please enter a coordinate:
      > 1 4
      1, 4 was a MISS!
      Map:
      ======
      =....=
      =****=
      =****=
      ======
      You have 6 shots remaining.
      Please enter a coordinate:
      > 2 1
      2, 1 was a MISS!
      Map:
      ======
      =....=
      =.***=
      =****=
      ======
      You have 5 shots remaining.
      Please enter a coordinate:
      > 2 2
      2, 2 was a MISS!
      Map:
      ======
      =....=
      =..**=
      =****=
      ======
      You have 4 shots remaining.
      Please enter a coordinate:
      > 2 3
      2, 3 was a MISS!
      Map:
      ======
      =....=
      =...*=
      =****=
      ======
      You have 3 shots remaining.
      Please enter a coordinate:
      > 3 1
      3, 1 was a MISS!
      Map:
      ======
      =....=
      =...*=
      =.***=
      ======
      You have 2 shots remaining.
      Please enter a coordinate:
      > 3 2
      3, 2 was a MISS!
      Map:
      ======
      =....=
      =...*=
      =..**=
      ======
      You have 1 shots remaining.
      Please enter a coordinate:
      > RAND
      2, 4 was a HIT!
      [any order]
      [like a line with "you win" or "you won"] (?i).*(you win|you won).*
      [and]
      [optional]
      [optional]
      Map:
      [end]
      ======
      =....=
      =...H=
      =..**=
      ======
      [end]
      [and]
      [optional]
      You have 0 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has only one boat: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      a shot misses: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      the typed row and column differ: [2, 3, 4, 5, 7, 8, 9]
      a typed shot is in the last inner column: [4]
      a typed shot is in the last inner row: [8, 9]
      one shot is left: [9]
      RAND is typed: [10]
      a shot hits: [10]
      the game ends: [10]
      the game is won: [10]
      the tenth shot is fired: [10]

  - id: loss-by-rand
    title: RAND misses with the last shot
    board: |
      5, 6
      ======
      =B***=
      =****=
      =**BB=
      ======
    seed: 4
    stdin: |
      1 1
      1 2
      1 3
      1 4
      2 1
      2 2
      2 3
      3 1
      3 2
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
      > 3 1
      3, 1 was a MISS!
      Map:
      ======
      =H...=
      =...*=
      =.***=
      ======
      You have 2 shots remaining.
      Please enter a coordinate:
      > 3 2
      3, 2 was a MISS!
      Map:
      ======
      =H...=
      =...*=
      =..**=
      ======
      You have 1 shots remaining.
      Please enter a coordinate:
      > RAND
      2, 4 was a MISS!
      [any order]
      Sir, there are 2 ship points remaining. You Lost!
      [and]
      [optional]
      [optional]
      Map:
      [end]
      [either]
      ======
      =H...=
      =....=
      =..**=
      ======
      [or]
      ======
      =H...=
      =....=
      =..BB=
      ======
      [end]
      [end]
      [and]
      [optional]
      You have 0 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      a shot hits: [1]
      the typed row and column differ: [2, 3, 4, 5, 7, 8, 9]
      a shot misses: [2, 3, 4, 5, 6, 7, 8, 9, 10]
      a typed shot is in the last inner column: [4]
      a typed shot is in the last inner row: [8, 9]
      one shot is left: [9]
      RAND is typed: [10]
      the game ends: [10]
      the game is lost: [10]
      the tenth shot is fired: [10]

  - id: loss-by-one
    title: A loss with one boat cell left, in the last inner corner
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
      3 2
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
      > 3 2
      3, 2 was a MISS!
      [any order]
      Sir, there are 1 ship points remaining. You Lost!
      [and]
      [optional]
      [optional]
      Map:
      [end]
      [either]
      ======
      =H...=
      =....=
      =..**=
      ======
      [or]
      ======
      =H...=
      =....=
      =..*B=
      ======
      [end]
      [end]
      [and]
      [optional]
      You have 0 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      a shot hits: [1]
      the typed row and column differ: [2, 3, 4, 5, 7, 8, 9, 10]
      a shot misses: [2, 3, 4, 5, 6, 7, 8, 9, 10]
      a typed shot is in the last inner column: [4, 8]
      a typed shot is in the last inner row: [9, 10]
      one shot is left: [9]
      the game ends: [10]
      the game is lost: [10]
      the tenth shot is fired: [10]

  - id: loss-on-a-hit
    title: Ten hits are not enough for eleven boat cells
    board: |
      5, 6
      ======
      =BBBB=
      =BBBB=
      =BBB*=
      ======
    seed: 36
    stdin: |
      1 2
      1 3
      1 4
      2 1
      2 2
      2 3
      2 4
      3 1
      3 2
      3 3
    expected: |
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 2
      1, 2 was a HIT!
      Map:
      ======
      =*H**=
      =****=
      =****=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 3
      1, 3 was a HIT!
      Map:
      ======
      =*HH*=
      =****=
      =****=
      ======
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 4
      1, 4 was a HIT!
      Map:
      ======
      =*HHH=
      =****=
      =****=
      ======
      You have 7 shots remaining.
      Please enter a coordinate:
      > 2 1
      2, 1 was a HIT!
      Map:
      ======
      =*HHH=
      =H***=
      =****=
      ======
      You have 6 shots remaining.
      Please enter a coordinate:
      > 2 2
      2, 2 was a HIT!
      Map:
      ======
      =*HHH=
      =HH**=
      =****=
      ======
      You have 5 shots remaining.
      Please enter a coordinate:
      > 2 3
      2, 3 was a HIT!
      Map:
      ======
      =*HHH=
      =HHH*=
      =****=
      ======
      You have 4 shots remaining.
      Please enter a coordinate:
      > 2 4
      2, 4 was a HIT!
      Map:
      ======
      =*HHH=
      =HHHH=
      =****=
      ======
      You have 3 shots remaining.
      Please enter a coordinate:
      > 3 1
      3, 1 was a HIT!
      Map:
      ======
      =*HHH=
      =HHHH=
      =H***=
      ======
      You have 2 shots remaining.
      Please enter a coordinate:
      > 3 2
      3, 2 was a HIT!
      Map:
      ======
      =*HHH=
      =HHHH=
      =HH**=
      ======
      You have 1 shots remaining.
      Please enter a coordinate:
      > 3 3
      3, 3 was a HIT!
      [any order]
      Sir, there are 1 ship points remaining. You Lost!
      [and]
      [optional]
      [optional]
      Map:
      [end]
      [either]
      ======
      =*HHH=
      =HHHH=
      =HHH*=
      ======
      [or]
      ======
      =BHHH=
      =HHHH=
      =HHH*=
      ======
      [end]
      [end]
      [and]
      [optional]
      You have 0 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      the typed row and column differ: [1, 2, 3, 4, 6, 7, 8, 9]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      a shot hits: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      a typed shot is in the last inner column: [3, 7]
      a typed shot is in the last inner row: [8, 9, 10]
      one shot is left: [9]
      the game ends: [10]
      the game is lost: [10]
      the tenth shot is fired: [10]

  - id: loss-with-errors
    title: A loss with no hit on a tall board, with errors that cost nothing
    board: |
      9, 4
      ====
      =B*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =BB=
      ====
    seed: 36
    stdin: |
      2 1
      2 1
      2 2

      3 1
      3 2
      0 0
      4 1
      4 2
      5 1
      5 2
      6 1
      8 8
      6 2
    expected: |
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 2 1
      2, 1 was a MISS!
      Map:
      ====
      =**=
      =.*=
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 1
      ERROR - ALREADY SHOT THERE
      [optional]
      Map:
      ====
      =**=
      =.*=
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 9 shots remaining.
      [end]
      Please enter a coordinate:
      > 2 2
      2, 2 was a MISS!
      Map:
      ====
      =**=
      =..=
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 8 shots remaining.
      Please enter a coordinate:
      >
      ERROR - NEED TWO NUMBERS OR RAND
      [optional]
      Map:
      ====
      =**=
      =..=
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 8 shots remaining.
      [end]
      Please enter a coordinate:
      > 3 1
      3, 1 was a MISS!
      Map:
      ====
      =**=
      =..=
      =.*=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 7 shots remaining.
      Please enter a coordinate:
      > 3 2
      3, 2 was a MISS!
      Map:
      ====
      =**=
      =..=
      =..=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 6 shots remaining.
      Please enter a coordinate:
      > 0 0
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =**=
      =..=
      =..=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 6 shots remaining.
      Please enter a coordinate:
      > 4 1
      4, 1 was a MISS!
      Map:
      ====
      =**=
      =..=
      =..=
      =.*=
      =**=
      =**=
      =**=
      ====
      You have 5 shots remaining.
      Please enter a coordinate:
      > 4 2
      4, 2 was a MISS!
      Map:
      ====
      =**=
      =..=
      =..=
      =..=
      =**=
      =**=
      =**=
      ====
      You have 4 shots remaining.
      Please enter a coordinate:
      > 5 1
      5, 1 was a MISS!
      Map:
      ====
      =**=
      =..=
      =..=
      =..=
      =.*=
      =**=
      =**=
      ====
      You have 3 shots remaining.
      Please enter a coordinate:
      > 5 2
      5, 2 was a MISS!
      Map:
      ====
      =**=
      =..=
      =..=
      =..=
      =..=
      =**=
      =**=
      ====
      You have 2 shots remaining.
      Please enter a coordinate:
      > 6 1
      6, 1 was a MISS!
      Map:
      ====
      =**=
      =..=
      =..=
      =..=
      =..=
      =.*=
      =**=
      ====
      You have 1 shots remaining.
      Please enter a coordinate:
      > 8 8
      ERROR - OUT OF BOUNDS
      Map:
      ====
      =**=
      =..=
      =..=
      =..=
      =..=
      =.*=
      =**=
      ====
      You have 1 shots remaining.
      Please enter a coordinate:
      > 6 2
      6, 2 was a MISS!
      [any order]
      Sir, there are 3 ship points remaining. You Lost!
      [and]
      [optional]
      [optional]
      Map:
      [end]
      [either]
      ====
      =**=
      =..=
      =..=
      =..=
      =..=
      =..=
      =**=
      ====
      [or]
      ====
      =B*=
      =..=
      =..=
      =..=
      =..=
      =..=
      =BB=
      ====
      [end]
      [end]
      [and]
      [optional]
      You have 0 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
      two numbers are typed: [1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
      the typed row and column differ: [1, 2, 5, 6, 8, 9, 10, 11, 12, 14]
      a shot is fired: [1, 3, 5, 6, 8, 9, 10, 11, 12, 14]
      a shot misses: [1, 3, 5, 6, 8, 9, 10, 11, 12, 14]
      an earlier miss is typed again: [2]
      the input is refused: [2, 4, 7, 13]
      a shot is repeated: [2]
      a typed shot is in the last inner column: [3, 6, 9, 11, 14]
      the input is not two numbers or RAND: [4]
      the line is empty: [4]
      a typed shot is on the boundary: [7]
      a shot is out of bounds: [7, 13]
      one shot is left: [12]
      a typed shot is off the board: [13]
      the game ends: [14]
      the game is lost: [14]
      the tenth shot is fired: [14]

  - id: loss-large
    title: A loss on a large board with over 100 boat cells left
    board: |
      22, 31
      ===============================
      =**B***B***B***B***B***B***B*B=
      =*B***B***B***B***B***B***B**B=
      =B***B***B***B***B***B***B***B=
      =***B***B***B***B***B***B***BB=
      =**B***B***B***B***B***B***B*B=
      =*B***B***B***B***B***B***B**B=
      =B***B***B***B***B***B***B***B=
      =***B***B***B***B***B***B***BB=
      =**B***B***B***B***B***B***B*B=
      =*B***B***B***B***B***B***B**B=
      =B***B***B***B***B***B***B***B=
      =***B***B***B***B***B***B***BB=
      =**B***B***B***B***B***B***B*B=
      =*B***B***B***B***B***B***B**B=
      =B***B***B***B***B***B***B***B=
      =***B***B***B***B***B***B***BB=
      =**B***B***B***B***B***B***B*B=
      =*B***B***B***B***B***B***B**B=
      =B***B***B***B***B***B***B***B=
      =***B***B***B***B***B***B***BB=
      ===============================
    seed: 36
    stdin: |
      20 29
      1 1
      1 29
      20 1
      10 10
      11 20
      19 28
      2 2
      15 3
      3 15
    expected: |
      Map:
      ===============================
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      ===============================
      You have 10 shots remaining.
      Please enter a coordinate:
      > 20 29
      20, 29 was a HIT!
      Map:
      ===============================
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =****************************H=
      ===============================
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a MISS!
      Map:
      ===============================
      =.****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =****************************H=
      ===============================
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 29
      1, 29 was a HIT!
      Map:
      ===============================
      =.***************************H=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =****************************H=
      ===============================
      You have 7 shots remaining.
      Please enter a coordinate:
      > 20 1
      20, 1 was a MISS!
      Map:
      ===============================
      =.***************************H=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =.***************************H=
      ===============================
      You have 6 shots remaining.
      Please enter a coordinate:
      > 10 10
      10, 10 was a HIT!
      Map:
      ===============================
      =.***************************H=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*********H*******************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =.***************************H=
      ===============================
      You have 5 shots remaining.
      Please enter a coordinate:
      > 11 20
      11, 20 was a MISS!
      Map:
      ===============================
      =.***************************H=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*********H*******************=
      =*******************.*********=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =.***************************H=
      ===============================
      You have 4 shots remaining.
      Please enter a coordinate:
      > 19 28
      19, 28 was a MISS!
      Map:
      ===============================
      =.***************************H=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*********H*******************=
      =*******************.*********=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =***************************.*=
      =.***************************H=
      ===============================
      You have 3 shots remaining.
      Please enter a coordinate:
      > 2 2
      2, 2 was a HIT!
      Map:
      ===============================
      =.***************************H=
      =*H***************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*********H*******************=
      =*******************.*********=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =***************************.*=
      =.***************************H=
      ===============================
      You have 2 shots remaining.
      Please enter a coordinate:
      > 15 3
      15, 3 was a MISS!
      Map:
      ===============================
      =.***************************H=
      =*H***************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*********H*******************=
      =*******************.*********=
      =*****************************=
      =*****************************=
      =*****************************=
      =**.**************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =***************************.*=
      =.***************************H=
      ===============================
      You have 1 shots remaining.
      Please enter a coordinate:
      > 3 15
      3, 15 was a MISS!
      [any order]
      Sir, there are 156 ship points remaining. You Lost!
      [and]
      [optional]
      [optional]
      Map:
      [end]
      [either]
      ===============================
      =.***************************H=
      =*H***************************=
      =**************.**************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =*********H*******************=
      =*******************.*********=
      =*****************************=
      =*****************************=
      =*****************************=
      =**.**************************=
      =*****************************=
      =*****************************=
      =*****************************=
      =***************************.*=
      =.***************************H=
      ===============================
      [or]
      ===============================
      =.*B***B***B***B***B***B***B*H=
      =*H***B***B***B***B***B***B**B=
      =B***B***B***B*.*B***B***B***B=
      =***B***B***B***B***B***B***BB=
      =**B***B***B***B***B***B***B*B=
      =*B***B***B***B***B***B***B**B=
      =B***B***B***B***B***B***B***B=
      =***B***B***B***B***B***B***BB=
      =**B***B***B***B***B***B***B*B=
      =*B***B***H***B***B***B***B**B=
      =B***B***B***B***B**.B***B***B=
      =***B***B***B***B***B***B***BB=
      =**B***B***B***B***B***B***B*B=
      =*B***B***B***B***B***B***B**B=
      =B*.*B***B***B***B***B***B***B=
      =***B***B***B***B***B***B***BB=
      =**B***B***B***B***B***B***B*B=
      =*B***B***B***B***B***B***B**B=
      =B***B***B***B***B***B***B**.B=
      =.**B***B***B***B***B***B***BH=
      ===============================
      [end]
      [end]
      [and]
      [optional]
      You have 0 shots remaining.
      [end]
      [end]
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten rows or more: []
      the board has ten columns or more: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      the typed row and column differ: [1, 3, 4, 6, 7, 9, 10]
      a typed number has several digits: [1, 3, 4, 5, 6, 7, 9, 10]
      a typed shot is in the last inner row: [1, 4]
      a typed shot is in the last inner column: [1, 3]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      a shot hits: [1, 3, 5, 8]
      a shot misses: [2, 4, 6, 7, 9, 10]
      one shot is left: [9]
      the game ends: [10]
      the game is lost: [10]
      the tenth shot is fired: [10]

"""Every word that the game prints. After a change, run `grade regenerate game`."""

NOT_TXT = "ERROR - FILE DOES NOT END WITH .TXT"
NO_FILE = "ERROR - FILE DOES NOT EXIST"
COL_MISMATCH = "ERROR - COL MISMATCH"
MISSING_BOUNDARY = "ERROR - MISSING BOUNDARY"
NOT_ON_EDGE = "ERROR - BOUNDARY NOT ON EDGE"
UNKNOWN_SYMBOL = "ERROR - UNKNOWN SYMBOL"
NO_BOAT = "ERROR - NO BOAT"

MAP = "Map:"
SHOTS_LEFT = "You have {shots} shots remaining."
PROMPT = "Please enter a coordinate:"
HIT = "{row}, {col} was a HIT!"
MISS = "{row}, {col} was a MISS!"

NEED_NUMBERS = "ERROR - NEED TWO NUMBERS OR RAND"
OUT_OF_BOUNDS = "ERROR - OUT OF BOUNDS"
ALREADY_SHOT = "ERROR - ALREADY SHOT THERE"

WIN = "You win!"
WIN_PHRASES = ("you win", "you won")
LOSS = "Sir, there are {boats} ship points remaining. You Lost!"

"""Every word that the validator prints. After a change, run `grade regenerate fleet`."""

PROMPT = "Enter the name of a board file:"
VALID = "Board is valid."
INVALID = "Board is invalid:"

UNREADABLE = "Board file could not be read."
TOO_MANY_ROWS = "Board has too many rows."
TOO_FEW_ROWS = "Board has too few rows."
TOO_MANY_COLUMNS = "Board has too many columns in row {row}."
TOO_FEW_COLUMNS = "Board has too few columns in row {row}."
INVALID_ENTRIES = "Board has invalid entries."
# The handout lost its placeholders. The reference prints the first reading; all of them pass.
# For one reading only, keep the comma after it.
INCORRECT_FORMAT = (
    "Board has incorrect format on row {row} at column starting at {col}.",
    "Board has incorrect format on row {row} at column {col} starting at {letter}{col}.",
)

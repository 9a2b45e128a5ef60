"""The validator at the console: `python -m battleship_reference.fleet`."""

from ..console import ask, read_file
from . import messages
from .rules import faults


def main() -> None:
    while (name := ask(messages.PROMPT)) is not None:
        found = faults(read_file(name.strip()))
        if not found:
            print(messages.VALID)
            return
        print(messages.INVALID, found[0][0])


if __name__ == "__main__":
    main()

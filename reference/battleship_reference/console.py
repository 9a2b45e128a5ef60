"""What both programs need from the world."""

import sys


def read_file(name: str) -> str | None:
    """A file's text, also as Windows editors save it, or None if it cannot be read."""
    try:
        with open(name, "rb") as file:
            data = file.read()
    except (OSError, ValueError):
        return None
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").rstrip("\n")


def ask(prompt: str) -> str | None:
    """The next typed line, or None at the end of input."""
    try:
        print(prompt, flush=True)
        line = sys.stdin.buffer.readline()
    except KeyboardInterrupt:
        return None
    return line.decode(errors="replace").rstrip("\r\n") if line else None

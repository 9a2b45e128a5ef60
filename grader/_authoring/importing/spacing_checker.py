"""Kattis's default validator with `space_change_sensitive`, as a checker for imported tests."""

CHECKER = r"""# Called by grade with the output on standard input. 42 accepts it, and 43 rejects it.
import math
import re
import sys
from itertools import zip_longest

flags = sys.argv[4:]
given = dict(zip(flags, flags[1:]))
absolute, relative = (
    float(given.get(f"float_{kind}_tolerance", given.get("float_tolerance", -1)))
    for kind in ("absolute", "relative")
)


def number(word):
    try:
        return float(word) if b"_" not in word and math.isfinite(float(word)) else None
    except ValueError:
        return None


def agree(wanted, printed):
    right, got = number(wanted), number(printed)
    if max(absolute, relative) >= 0 and right is not None:
        return got is not None and abs(right - got) <= max(absolute, relative * abs(right))
    return wanted == printed if "case_sensitive" in flags else wanted.lower() == printed.lower()


with open(sys.argv[2], "rb") as file:
    texts = file.read(), sys.stdin.buffer.read()
line = 1
for wanted, printed in zip_longest(*(re.findall(rb"\s|\S+", t) for t in texts), fillvalue=b""):
    if not agree(wanted, printed):
        sides = [repr(s.decode(errors="replace")) if s else "nothing" for s in (printed, wanted)]
        print(f"on line {line}, {sides[0]} was printed instead of {sides[1]}")
        sys.exit(43)
    line += wanted == b"\n"
sys.exit(42)
"""

"""What the rulings allow a program to print, and a case to hold. The harness calls these."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from grader import Expected, Scenario

from . import messages
from .generators import draft
from .layout import HANDOUT_EXAMPLE
from .rules import SIZE, faults, parse
from .shrinking import smaller
from .traits import traits

__all__ = ["expected", "generate", "group_of", "objections", "smaller"]

_ANY_FILE = ("retry", "only-verdict")


def expected(scenario: Scenario, group: str) -> Expected:
    if not scenario.stdin:
        raise ValueError("the script must type the name of a board file")
    strict = group == "only-verdict"
    lines = ["[prompt]"]
    for name in scenario.stdin:
        reasons = [reason for fault in faults(scenario.files.get(name)) for reason in fault]
        lines += [f"> {name}", *([] if strict else ["[any text]"])]
        if not reasons:
            lines.append(messages.VALID)
        else:
            choice = ["[either]", *[line for r in reasons for line in (r, "[or]")][:-1], "[end]"]
            lines += [
                messages.INVALID,
                "[same line or next]",
                *(choice if reasons[1:] else reasons),
            ]
        lines.append("[prompt]" if strict else "[any text]")
        if not reasons:
            break
    whole = Expected(lines=tuple(lines), ends="either", traits=traits(scenario, group))
    return replace(whole, ends="waiting" if reasons else "exit") if group == "retry" else whole


def group_of(scenario: Scenario) -> str:
    if len(scenario.stdin) != 1:
        return "retry"
    text = scenario.files.get(scenario.stdin[0])
    if text is None:
        return "unreadable"
    grid, found = parse(text), faults(text)
    if not found:
        return "valid"
    if len(grid) != SIZE:
        return "rows"
    if any(len(fields) != SIZE for fields in grid):
        return "columns"
    return "entries" if found[0] == [messages.INVALID_ENTRIES] else "ships"


def objections(scenario: Scenario, group: str) -> Iterator[str]:
    if len(scenario.stdin) > 1 and group != "retry":
        yield "only the retry group may ask for a second file (F8)"
    for turn, name in enumerate(scenario.stdin, 1):
        text = scenario.files.get(name)
        found = faults(text)
        if name.split() != [name]:
            yield "a file name is one word with no spaces (F1)"
        if not found and turn < len(scenario.stdin):
            yield f"the program ends after {name}, which is valid (F8)"
        if group == "only-verdict" and (len(found) > 1 or any(_in_pieces(f) for f in found)):
            yield "the only-verdict group needs a file that draws exactly one message (F7)"
        if text and text.removesuffix("\n") != HANDOUT_EXAMPLE:
            yield from _file_objections(name, text, len(found))


def _in_pieces(reasons: list[str]) -> bool:
    return len(reasons) > len(messages.INCORRECT_FORMAT)


def _file_objections(name: str, text: str, fault_count: int) -> Iterator[str]:
    lines = text.removesuffix("\n").split("\n")
    if not all(line.strip() and line.isascii() and line.isprintable() for line in lines):
        yield f"{name} must be printable ASCII with no blank lines"
    if fault_count > 1:
        yield f"{name} has {fault_count} faults, and a case holds one (F7)"
    for row, fields in enumerate(parse(text)):
        # A program that keeps only ten by ten would rightly see a second fault.
        if any(fields[SIZE if row < SIZE else 0 :]):
            yield f"{name} has an entry beyond the 10 by 10 grid, which is a second fault (F7)"


def generate(group: str, rng: Random) -> tuple[str, Scenario]:
    while True:
        title, scenario = draft(group, rng)
        if (group in _ANY_FILE or group_of(scenario) == group) and not any(
            objections(scenario, group)
        ):
            return title, scenario

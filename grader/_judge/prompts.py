"""Telling a prompt from an answer, for `prompts: any`."""

import re
from collections.abc import Sequence
from contextlib import suppress

from grader._suite.case import Case, dialogue_of
from grader._suite.dialogue import DialogueError, FreeText, Item, Line, leaves
from grader._suite.settings import Settings

PROMPT_ENDINGS = ("?", ":", ">")
_NUMBER = r"-?\d+(?:\.\d+)?"


def _is_prompt(item: Item | None) -> bool:
    return isinstance(item, Line) and item.text.endswith(PROMPT_ENDINGS)


def with_any_prompt(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """A turn that ends in a read, with its prompt set free."""
    kept = items[:-1] if items and _is_prompt(items[-1]) else items
    return (*kept, FreeText(is_prompt=True))


def pattern_of_answers(cases: Sequence[Case], settings: Settings) -> str:
    """Finds a line that some case expects after input, with any numbers in it. No free prompt may
    hold one. Only public cases count, if there are any, so that a student's check agrees."""
    lines: set[str] = set()
    for case in [case for case in cases if not case.hidden] or cases:
        if settings.compare_in(case.group).prompts == "any":
            with suppress(DialogueError):  # in a case that is about to be regenerated
                items = leaves(sum(dialogue_of(case.expected, settings).turns[1:], ()))
                lines |= {i.text for i in items if isinstance(i, Line) and not _is_prompt(i)}
    patterns = {_NUMBER.join(map(re.escape, re.split(_NUMBER, line))) for line in lines}
    return f"(?m)^(?:{'|'.join(sorted(patterns))})$" if patterns else ""

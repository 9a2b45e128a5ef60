"""Telling a prompt from an answer, for `prompts: any`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from grader._course.case import Case, dialogue_of
from grader._course.dialogue import DialogueError, FreeText, Item, Line, leaves
from grader._course.settings import Compare, Settings

PROMPT_ENDINGS = ("?", ":", ">")
_ANY_PROMPT = FreeText(is_prompt=True)
_NUMBER = r"-?\d+(?:\.\d+)?"


def _is_prompt(item: Item | None) -> bool:
    return isinstance(item, Line) and item.text.endswith(PROMPT_ENDINGS)


def with_any_prompt(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """A turn that ends in a read, with its prompt set free."""
    has_prompt = items and (_is_prompt(items[-1]) or items[-1] == _ANY_PROMPT)
    return (*(items[:-1] if has_prompt else items), _ANY_PROMPT)


def ends_in_one_free_line(items: Sequence[Item], compare: Compare) -> bool:
    """Whether the turn ends in a prompt that `prompts: any` frees. That goes for a last `[prompt]`
    too, as `record` writes one for each prompt there."""
    return compare.prompts == "any" and bool(items) and items[-1] == _ANY_PROMPT


@dataclass(frozen=True)
class AnswerPatterns:
    """Patterns for the lines that cases expect after input. No free prompt may hold one."""

    of_public_cases: str = ""
    of_all_cases: str = ""

    def banned_in(self, case: Case) -> str:
        """A public case goes by public ones alone, so that a student's check agrees."""
        return self.of_all_cases if case.hidden else self.of_public_cases


NO_ANSWERS = AnswerPatterns()


def answers_of(cases: Sequence[Case], settings: Settings) -> AnswerPatterns:
    public = [case for case in cases if not case.hidden]
    return AnswerPatterns(_pattern(public, settings), _pattern(cases, settings))


def _pattern(cases: Sequence[Case], settings: Settings) -> str:
    """With any numbers, any indent, and with or without a full stop."""
    lines: set[str] = set()
    for case in cases:
        if settings.compare_in(case.group).prompts == "any":
            with suppress(DialogueError):  # in a case that is about to be regenerated
                items = leaves(sum(dialogue_of(case.expected, settings).turns[1:], ()))
                lines |= {i.text for i in items if isinstance(i, Line) and not _is_prompt(i)}
    pieces = (re.split(_NUMBER, line.strip()) for line in lines)
    patterns = {_NUMBER.join(map(re.escape, each)) for each in pieces}
    return f"(?m)^ *(?:{'|'.join(sorted(patterns))})[.!]? *$" if patterns else ""

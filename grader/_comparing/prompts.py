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
    """The items of a turn that ends in a read, with any prompt allowed in place of its own."""
    has_prompt = items and (_is_prompt(items[-1]) or items[-1] == _ANY_PROMPT)
    return (*(items[:-1] if has_prompt else items), _ANY_PROMPT)


def ends_in_one_free_line(items: Sequence[Item], compare: Compare) -> bool:
    """Whether the turn ends in a prompt that `prompts: any` lets be any single line.

    That includes a last `[prompt]`, since `record` writes one for each prompt in that mode.
    """
    return compare.prompts == "any" and bool(items) and items[-1] == _ANY_PROMPT


@dataclass(frozen=True)
class AnswerPatterns:
    """Patterns for the lines that cases expect after input. No free prompt may hold one."""

    of_public_cases: str = ""
    of_all_cases: str = ""

    def banned_in(self, case: Case) -> str:
        """The pattern for a case. A public one uses only public cases, as a student's check
        does."""
        return self.of_all_cases if case.hidden else self.of_public_cases


NO_ANSWERS = AnswerPatterns()


def answers_of(cases: Sequence[Case], settings: Settings) -> AnswerPatterns:
    public = [case for case in cases if not case.hidden]
    return AnswerPatterns(_pattern(public, settings), _pattern(cases, settings))


def _pattern(cases: Sequence[Case], settings: Settings) -> str:
    """A pattern for the cases' answer lines, with any numbers, indent and final full stop."""
    lines: set[str] = set()
    for case in cases:
        if settings.compare_in(case.group).prompts == "any":
            with suppress(DialogueError):  # in a case that is about to be regenerated
                items = leaves(sum(dialogue_of(case, settings).turns[1:], ()))
                lines |= {i.text for i in items if isinstance(i, Line) and not _is_prompt(i)}
    pieces = (re.split(_NUMBER, line.strip()) for line in lines)
    patterns = {_NUMBER.join(map(re.escape, each)) for each in pieces}
    return f"(?m)^ *(?:{'|'.join(sorted(patterns))})[.!]? *$" if patterns else ""

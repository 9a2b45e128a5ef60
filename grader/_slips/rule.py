"""Whether an edit that makes cases pass is accepted, is proposed to a TA, or is never allowed.

docs/slips.md has the rule as a table. When in doubt, the edit is proposed.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property

from grader._comparing.messages import has_wording
from grader._comparing.prompts import PROMPT_ENDINGS
from grader._slips.changes import Shown, Sighting
from grader._slips.phrases import ALIKE, Phrases, split_phrases
from grader._slips.words import (
    NUMBER,
    has_the_words_of,
    is_akin,
    similarity,
    tokens,
    word_changes,
    words,
)

_SIGN = re.compile(r"(?<![\w)\-])[-+\u2212][^\w\s\-]?(?=\d|[a-z]\b)")
_SIGN_AFTER_A_LETTER = re.compile(r"(?m)[^\W\d][-+*#]+(?=[.!]?\s*$)")
_COMPARISON = re.compile(r"(?<=[\w)%])\s*([<>]=?|[!=]=|[≤≥≠])\s*(?=[\w($]|-\d)")
_OPERATORS = set("+-*/^%×÷")  # noqa: RUF001
_BETWEEN_VALUES = re.compile(r"(?<=\d) ?([-+*/^%×÷]) ?(?=\d)|([√∛±])")  # noqa: RUF001


class Allowed(IntEnum):
    """What the rule says of an edit. Of several answers, the greatest decides."""

    ACCEPTED = 0
    PROPOSED = 1
    NEVER = 2


class Change:
    """What one sighting of an edit does to the output."""

    def __init__(self, sighting: Sighting, phrases: Phrases, rivals: Sequence[str]) -> None:
        self._sighting, self._phrases, self._rivals = sighting, phrases, rivals
        self._old, self._new = sighting.old, sighting.new
        if "/n" not in self._new.text:  # the slash leans the wrong way
            self._old = replace(self._old, text=re.sub("/n", "\n", self._old.text))
        self.removed, self.added = word_changes(self._old.text, self._new.text, phrases.words)
        self._written_words = set(words(sighting.wording))
        was, now = split_phrases(self._old.lines), split_phrases(self._new.lines)
        self._was = [phrase for phrase in was if phrase not in now]
        self._now = [phrase for phrase in now if phrase not in was]

    def _shape(self, phrase: str) -> str:
        return self._phrases.shape(self._sighting.case, phrase)

    @cached_property
    def is_in_a_prompt(self) -> bool:
        """Whether all that it rewrites is prompts, and it removes no other phrase."""
        are_prompts = all(self._shape(each) in self._phrases.prompts for each in self._now)
        return are_prompts and 0 < len(self._now) >= len(self._was)

    @property
    def words_of_its_place(self) -> list[str]:
        """The words that a case expects if the edited text belongs in it.

        There are none for an answer, as it stands where other answers would.
        """
        phrases = split_phrases(self._new.lines)
        is_in_an_answer = any(self._is_answer(p) and p in self._new.text for p in phrases) or any(
            map(self._is_answer, phrases if not words(self._new.text) else ())
        )
        return [] if is_in_an_answer else words(self._new.text)

    @property
    def line(self) -> str:
        return self._new.lines

    def allowed(self) -> Allowed:
        if self._changes_a_sign() or self._is_another_message():
            return Allowed.NEVER
        if self._supplies_an_answer() or self._removes_a_right_message():
            return Allowed.NEVER
        found = max(self._rule_on_numbers(), self._rule_on_drawings(), self._rule_on_operators())
        return max(found, self._rule_on_words()) if self.removed or self.added else found

    def _changes_a_sign(self) -> bool:
        """Whether the edit changes a plus or minus sign, or a comparison such as `<`."""

        def signs(shown: Shown) -> list[str]:
            # One character of context is enough to see whether a digit follows or comes before.
            around, start = shown.before[-1:] + shown.text + shown.after[:2], len(shown.before[-1:])
            found = _SIGN.finditer(around)
            return [m[0][0] for m in found if start <= m.start() < start + len(shown.text)]

        def comparisons(shown: Shown) -> list[str]:
            return [sign for p in split_phrases(shown.lines) for sign in _COMPARISON.findall(p)]

        def last_signs(shown: Shown) -> list[str]:
            return [found[1:] for found in _SIGN_AFTER_A_LETTER.findall(shown.lines)]

        if self.is_in_a_prompt:
            return False
        old, new = self._old, self._new
        if any(map(self._is_answer, self._now)) and last_signs(old) != last_signs(new):
            return True
        # Text that is removed whole, such as a debug line, may hold any of these.
        is_removed = bool(self.removed) and split_phrases(old.text + "x")[-1] == "x"
        is_removed = is_removed or (bool(self.removed) and not old.after.strip())
        return any(
            found(old) != found(new) and (bool(found(new)) or not is_removed)
            for found in (signs, comparisons)
        )

    def _is_another_message(self) -> bool:
        """Whether the old text is right somewhere else, so that the program chose the wrong one."""
        shapes = set(map(self._shape, self._was)) - set(map(self._shape, self._now))
        telling = (s for s in shapes if words(s) or not _OPERATORS.isdisjoint(s))
        is_spacing = "".join(self._old.text.split()) == "".join(self._new.text.split())
        others = self._phrases.all.intersection(telling)
        if not any(map(words, self._now)):  # such as a prompt that reads like a later label
            others = {shape for shape in others if not shape.endswith(PROMPT_ENDINGS)}
        return not is_spacing and bool(others)

    def _supplies_an_answer(self) -> bool:
        """Whether the edit adds an answer where the program said nothing."""
        only_adds = bool(self.added) and not self.removed
        return only_adds and sum(map(self._is_answer, self._now)) > len(self._was)

    def _removes_a_right_message(self) -> bool:
        """Whether the edit removes an expected message. One printed twice or misplaced is a bug."""
        if self.added or not self.removed:
            return False
        gone = (p for p in split_phrases(self._old.text) if set(words(p)) <= set(self.removed))
        shapes = [self._shape(each) for each in gone if not each.endswith(PROMPT_ENDINGS)]
        return any(tuple(words(shape)) in self._phrases.wordings for shape in shapes)

    def _rule_on_numbers(self) -> Allowed:
        old, new = (Counter(NUMBER.findall(shown.text)) for shown in (self._old, self._new))
        if old == new or self.is_in_a_prompt:
            return Allowed.ACCEPTED
        if new - old:
            in_prompts = " ".join(p for p in self._now if self._shape(p) in self._phrases.prompts)
            if set(new - old) <= set(NUMBER.findall(in_prompts)):
                return Allowed.ACCEPTED
            return Allowed.NEVER if old - new else Allowed.PROPOSED
        before, text, after = self._old.before, self._old.text, self._old.after
        touches_a_value = (before[-1:].isdigit() and re.match(r"[.,]?\d", text)) or (
            after[:1].isdigit() and re.search(r"\d[.,]?\Z", text)
        )
        is_in_a_label = bool(words(text)) and not NUMBER.search(re.split(r"[:?>)]", text)[-1])
        is_text = self.removed or is_in_a_label
        return Allowed.ACCEPTED if is_text and not touches_a_value else Allowed.NEVER

    def _rule_on_drawings(self) -> Allowed:
        """A picture's cells may not change. `Drawings.is_same_picture` checks its white space."""
        drawings, old, new = self._phrases.drawings, self._old, self._new

        def cells(shown: Shown) -> str:
            return "".join("".join(filter(drawings.has_cells, shown.lines.split("\n"))).split())

        is_spacing = "".join(old.text.split()) == "".join(new.text.split())
        is_extra_message = self.removed[1:] and not self.added
        if not (is_spacing or is_extra_message) and cells(old) != cells(new):
            is_wording = any(len(word) > 1 for word in words(old.text + " " + new.text))
            if not is_wording or any(map(drawings.has_cells, new.text.split("\n"))):
                return Allowed.NEVER
        is_extra_row = old.text.strip() and not (new.text.strip() or words(old.text))
        has_only_drawings = drawings.cells and not any(map(has_wording, self._phrases.all))
        return Allowed.PROPOSED if is_extra_row and has_only_drawings else Allowed.ACCEPTED

    def _rule_on_operators(self) -> Allowed:
        """An operator or a unit that is added or swapped may change the meaning.

        A dash or a slash between every two of several values is only a separator.
        """

        def operators(shown: Shown) -> list[str]:
            return [a or b for a, b in _BETWEEN_VALUES.findall(shown.lines)]

        def units(shown: Shown) -> set[str]:
            return {c for c in shown.lines if c == "%" or unicodedata.category(c) == "Sc"}

        old, new = operators(self._old), operators(self._new)
        if self.is_in_a_prompt:
            return Allowed.ACCEPTED
        is_equation = "=" in self._new.lines and bool(self._new.before.strip() + self._new.after)
        is_separator = set(new) <= set("-/") and not is_equation and self._sighting.is_in_a_list
        if Counter(new) - Counter(old) and not is_separator:
            is_swap = set(old) - set(new) and set(old + new) <= set("+-*/")
            is_in_a_sum = is_equation or "+" in old + new
            return Allowed.NEVER if is_swap and is_in_a_sum else Allowed.PROPOSED
        was, now = units(self._sighting.unedited), units(self._new)
        return Allowed.PROPOSED if was - now and now - was else Allowed.ACCEPTED

    def _is_answer(self, phrase: str) -> bool:
        shaped = self._phrases.messages.shaped(self._sighting.case, phrase)
        if shaped.shape in self._phrases.prompts:
            return False
        # A word that only one case expects looks like data. From a literal, it is an answer.
        is_written = not self._written_words.isdisjoint(words(" ".join(shaped.data)))
        return is_written or self._phrases.is_answer(shaped.shape)

    def _keeps_its_words(self, phrase: str) -> bool:
        """Whether the old text had this phrase, but for its form or its spelling."""
        start = "".join(words(phrase))[:4]
        return any(
            word_changes(was, phrase, self._phrases.words) == ([], [])
            for was, letters in self._letters_of_old_phrases.items()
            if letters.startswith(start) or similarity(was, phrase) >= ALIKE
        )

    @cached_property
    def _letters_of_old_phrases(self) -> dict[str, str]:
        return {phrase: "".join(words(phrase)) for phrase in self._was}

    def _rule_on_words(self) -> Allowed:
        rewritten = [phrase for phrase in self._now if not self._keeps_its_words(phrase)]
        if self.added:  # a computed word after a new label is not rewritten
            rewritten = [
                each for each in rewritten if not self._written_words.isdisjoint(words(each))
            ]
        now = set(map(self._shape, self._now))
        others = self._phrases.all - now
        is_doubtful = any(map(self._is_answer, rewritten)) and not self._only_names_a_value()
        found = self._rule_on_rivals()
        for was in filter(words, map(self._shape, self._was)):
            meant = max((similarity(was, each) for each in now), default=0)
            for other in others:
                if similarity(was, other) > meant and similarity(was, other) >= ALIKE:
                    if (
                        self._phrases.is_answer(other)
                        and has_the_words_of(was, other)
                        and has_the_words_of(self._old.text, other)
                    ):
                        return Allowed.NEVER
                    is_doubtful |= bool(self.added) and other not in self._phrases.prompts
                is_doubtful |= similarity(was, other) >= meant and self._borrows_from(other)
        is_reordered = set(self.removed) & set(self.added) and self._was[1:]
        return max(found, Allowed.PROPOSED if is_doubtful or is_reordered else Allowed.ACCEPTED)

    def _borrows_from(self, other: str) -> bool:
        """Whether the replaced words look taken from another of the expected labels or prompts."""
        is_alike = self.is_in_a_prompt == (other in self._phrases.prompts)
        if not (self.added and is_alike) or self._phrases.is_answer(other):
            return False
        theirs = set(words(other)) - set(words(self._new.text))
        taken = sum(word in self.removed for word in theirs)
        akin = sum(is_akin(word, theirs) for word in self.removed)
        return bool(akin) and (
            2 * taken >= len(words(other)) or 2 * akin >= len(words(self._old.text))
        )

    def _only_names_a_value(self) -> bool:
        """Whether it is written as a label, "Grade: ", and stands before several answers alike."""
        is_label = (
            self._old.text.rstrip().endswith((":", "=", "\uff1a")) and self._old.after.strip()
        )
        return bool(is_label) and self._sighting.has_varied_sequel

    def _rivals_that_differ(self) -> list[str]:
        own = words(self._old.text)
        return [each for each in self._rivals if words(each) != own] if own else []

    def _rule_on_rivals(self) -> Allowed:
        """Text in one arm of a branch may be an answer, even if every case takes that arm.

        It is taken for one if its line has nothing computed in it.
        """
        rivals, case = self._rivals_that_differ(), self._sighting.case
        if self.is_in_a_prompt or not rivals:
            return Allowed.ACCEPTED
        given = set(tokens(" ".join(self._phrases.messages.given(case))))
        if set(tokens(self._sighting.computed)) - given - {" "}:
            return Allowed.ACCEPTED
        is_the_other_arm = self.removed and words(self._new.text) in map(words, rivals)
        return Allowed.NEVER if is_the_other_arm else Allowed.PROPOSED


def rule_on_moved_words(change: Change, others: Sequence[Change]) -> Allowed:
    """Rule on words that one edit removes and another adds.

    Two edits that trade words swap two labels, which is never allowed. A word that moves one way is
    harmless only if it crosses the one value in its line.
    """

    def gives(one: Change, other: Change) -> bool:
        are_labels = not (one.is_in_a_prompt or other.is_in_a_prompt)
        lost = (word for word in one.removed if not is_akin(word, one.added))
        return are_labels and any(is_akin(word, set(other.added) - set(one.added)) for word in lost)

    found = Allowed.ACCEPTED
    for other in others:
        ways = gives(change, other), gives(other, change)
        if all(ways):
            return Allowed.NEVER
        is_round_one_value = _phrase_with_value(change) == _phrase_with_value(other)
        if any(ways) and not (
            is_round_one_value and len(NUMBER.findall(_phrase_with_value(change))) < 2
        ):
            found = Allowed.PROPOSED
    return found


def _phrase_with_value(change: Change) -> str:
    return "".join([phrase for phrase in split_phrases(change.line) if NUMBER.search(phrase)][:1])

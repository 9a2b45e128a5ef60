"""The decisions that each form of the marking desk makes."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from grader._base.dates import parse_moment
from grader._base.errors import InputError
from grader._course.settings import Settings
from grader._decisions.overrides import is_from_overrides
from grader._decisions.saved import new_decision
from grader._intake.submission import Sources
from grader._marking.decided import Decided
from grader._marking.decision import (
    Act,
    AddPoints,
    Decision,
    Excuse,
    Extend,
    Marks,
    Mend,
    Remark,
    RuleOnCase,
    RuleOnWording,
    SetScore,
    Settle,
    Undo,
    wording_key,
)
from grader._marking.hand_marks import is_marked, latest_marks
from grader._marking.lateness import extends
from grader._marking.results import Grade
from grader._review.entries import Entries, in_words

_MOST_DAYS = 3650
_Decisions = Iterator[Decision[Any]]


@dataclass(frozen=True)
class Form:
    fields: Mapping[str, str]

    def text(self, name: str) -> str:
        return self.fields.get(name, "").replace("\r\n", "\n")

    def required(self, name: str) -> str:
        if not (text := self.text(name).strip()):
            raise InputError(f"Fill in the {name}, which the student will see.")
        return text

    def number(self, name: str, least: float = -math.inf) -> float:
        text = self.text(name).strip().replace(",", ".").replace("\u2212", "-") or "0"
        if not re.fullmatch(r"[+-]?(\d{1,6}(\.\d*)?|\.\d+)", text) or float(text) < least:
            example = "2 or 0.5" if least >= 0 else "-1 or 0.5"
            raise InputError(
                f"'{self.text(name)}' will not do here. Type a number such as {example}."
            )
        return float(text)


def _ids_to_replace(decisions: Iterable[Decision[Any]]) -> tuple[str, ...]:
    """An entry of the overrides file would stay in that file, and seem to hold."""
    ids = []
    for each in decisions:
        if is_from_overrides(each):
            raise InputError(f"{each.by} has decided that ({in_words(each)}). Change it there.")
        ids.append(each.id)
    return tuple(ids)


def _adding_up(decided: Decided) -> tuple[str, ...]:
    return tuple(each.id for each in decided.decisions if isinstance(each.what, AddPoints | Extend))


@dataclass(frozen=True)
class ClassForm:
    """One that decides something for the whole class."""

    form: Form
    by: str
    decided: Decided
    case_ids: Collection[str]

    def decisions(self) -> list[Decision[Any]]:
        actions = {"drop": self._case, "keep": self._case, "choose": self._choose}
        actions |= {"slip": self._wording, "wrong": self._wording}
        if (action := self.form.text("action")) not in actions:
            raise InputError("That form is not known. Load the page again.")
        return list(actions[action]())

    def _case(self) -> _Decisions:
        case, is_dropped = self.form.text("case"), self.form.text("action") == "drop"
        if case not in self.case_ids:
            raise InputError(f"There is no case '{case}'. Choose one from the list.")
        yield new_decision(
            RuleOnCase(case, is_dropped),
            self.by,
            reason=self.form.required("reason") if is_dropped else "",
            replaces=_ids_to_replace(d for d in self.decided.of(RuleOnCase) if d.what.case == case),
        )
        if not is_dropped:
            yield new_decision(Settle(case), self.by)

    def _wording(self) -> _Decisions:
        wording = self.form.text("printed"), self.form.text("expected")
        earlier = (
            each
            for each in self.decided.of(RuleOnWording)
            if wording_key(each.what.printed, each.what.expected) == wording_key(*wording)
        )
        what = RuleOnWording(*wording, "slip" if self.form.text("action") == "slip" else "wrong")
        yield new_decision(what, self.by, replaces=_ids_to_replace(earlier))

    def _choose(self) -> _Decisions:
        """The chosen one of several that conflict is made anew. So if two TAs choose differently,
        that is a conflict too."""
        for rivals in self.decided.conflicts:
            for chosen in (each for each in rivals if each.id == self.form.text("decision")):
                replaced = (d for d in rivals if not (d is chosen and is_from_overrides(d)))
                yield new_decision(
                    Undo() if is_from_overrides(chosen) else chosen.what,
                    self.by,
                    student=chosen.student,
                    platform_id=chosen.platform_id,
                    work=chosen.work,
                    reason=chosen.reason,
                    saw=chosen.saw
                    if isinstance(chosen.what, SetScore)
                    else _adding_up(self.decided),
                    replaces=_ids_to_replace(replaced),
                )


@dataclass(frozen=True)
class StudentForm:
    """One that is sent from a student's page."""

    form: Form
    by: str
    entries: Entries
    result: Grade
    settings: Settings
    sources: Callable[[], Sources]

    def decisions(self) -> list[Decision[Any]]:
        """Only for what the form changes, so that it never conflicts with another TA's work on
        something else."""
        actions: dict[str, Callable[[], _Decisions]] = {
            "marks": self._marks,
            "finish": lambda: self._marks(is_done=True),
            "reopen": lambda: self._marks(is_done=False),
            "comment": self._line_comment,
            "uncomment": lambda: self._undo(self._at_index(self.entries.line_comments)),
            "change": self._change,
            "unchange": lambda: self._undo(self._at_index(self.entries.changes)),
            "unexcuse": lambda: self._undo(self.entries.excusals),
            "settle": lambda: iter([self._decision(Settle(self.form.text("question")))]),
            "mend": self._mend,
            "unmend": lambda: self._undo(self.entries.decided.on_this_work(Mend)),
        }
        if (action := self.form.text("action")) in actions:
            return list(actions[action]())
        return ClassForm(self.form, self.by, self.entries.decided, ()).decisions()

    def _decision(
        self, what: Act, replaced: Iterable[Decision[Any]] = (), reason: str = ""
    ) -> Decision[Any]:
        return new_decision(
            what,
            self.by,
            student=self.result.student,
            platform_id=self.result.platform_id,
            work=self.result.work,
            reason=reason,
            replaces=_ids_to_replace(replaced),
            saw=_adding_up(self.entries.decided),
        )

    def _at_index(self, listed: Sequence[Decision[Any]]) -> Sequence[Decision[Any]]:
        return listed[int(self.form.number("index", 0)) :][:1]

    def _undo(self, undone: Sequence[Decision[Any]]) -> _Decisions:
        if undone:
            yield self._decision(Undo(), undone)

    def _marks(self, is_done: bool | None = None) -> _Decisions:
        decided = self.entries.decided
        for group in self.settings.rubric if self.result.work else ():
            ticked = [i.id for i in group.items if f"item.{group.name}.{i.id}" in self.form.fields]
            other, old = self.form.number(f"other.{group.name}"), latest_marks(group, decided)
            still_offered = {item.id for item in group.items} & set(old.items)
            if is_done is not None or (set(ticked), other) != (still_offered, old.other):
                stays_done = is_marked(group, decided) if is_done is None else is_done
                marks = Marks(group.name, tuple(ticked), other, stays_done, group.starts_at > 0)
                yield self._decision(
                    marks, (each for each in decided.of(Marks) if each.what.group == group.name)
                )
        if (comment := self.form.text("comment")) != self.entries.comment:
            if comment.strip():
                yield self._decision(Remark(comment), self.entries.comments)
            else:
                yield from self._undo(self.entries.comments)

    def _line_comment(self) -> _Decisions:
        file, line = self.form.text("file"), int(self.form.number("line"))
        lines = self.result.sources.get(file, "").split("\n")
        if file not in self.result.sources or not 1 <= line <= len(lines):
            raise InputError("That line is no longer there. Load the page again.")
        text = self.form.required("comment")
        yield self._decision(Remark(text, file, line, lines[line - 1].strip()))

    def _change(self) -> _Decisions:
        kind, reason = self.form.text("kind"), self.form.required("reason")
        if kind == "excuse":
            yield self._decision(Excuse(), self.entries.excusals, reason)
            return
        self.form.required("value")
        if kind == "score":
            score = SetScore(self.form.number("value", 0), self.result.automatic_score)
            yield self._decision(score, self.entries.decided.of(SetScore), reason)
        elif kind == "points":
            yield self._decision(AddPoints(self.form.number("value")), reason=reason)
        elif kind == "days":
            yield self._decision(Extend(days=self._days()), reason=reason)
        else:
            yield self._decision(Extend(until=self._until()), reason=reason)

    def _days(self) -> float:
        if (days := self.form.number("value", 0.01)) > _MOST_DAYS:
            raise InputError(f"An extension can be for at most {_MOST_DAYS} days. Check it.")
        return days

    def _until(self) -> datetime:
        try:
            until = parse_moment(self.form.text("value"))
        except ValueError as error:
            raise InputError(f"Not a time: {error}") from error
        if not extends(until, self.settings.late):
            raise InputError("That is not after the due time, so it extends nothing. Check it.")
        return until

    def _mend(self) -> _Decisions:
        edited = {
            path: self.form.text(f"file.{path}")
            for path, text in self.sources().files.items()
            if f"file.{path}" in self.form.fields and self.form.text(f"file.{path}") != text
        }
        if not edited:
            raise InputError("The copy is the same as the hand-in. Edit it first.")
        mend, reason = Mend(edited, self.form.number("deduction", 0)), self.form.text("reason")
        yield self._decision(mend, self.entries.decided.on_this_work(Mend), reason.strip())

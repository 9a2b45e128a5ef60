"""The decisions that each form of the marking desk makes."""

import math
import re
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from grader._base.dates import parse_moment
from grader._base.errors import InputError
from grader._course.settings import Settings
from grader._decisions.line_comments import at_line
from grader._decisions.overrides import is_from_overrides
from grader._decisions.saved import new_decision
from grader._decisions.taking_back import TakeBack
from grader._intake.submission import Sources
from grader._marking.decided import Decided
from grader._marking.decision import (
    Act,
    AddItem,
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
    SetTime,
    Settle,
    Undo,
    wording_key,
)
from grader._marking.hand_in import HandIn
from grader._marking.hand_marks import is_marked, latest_marks
from grader._marking.lateness import extends, has_a_time
from grader._marking.results import Grade
from grader._marking.term import attempts_meant_by
from grader._review.entries import Entries, in_words
from grader._review.history import Save, save_to_undo
from grader._review.teams import whose

_MOST_DAYS = 3650
_A_DAY = 24 * 3600  # a time with no zone may be in another than ours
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


def _moment(text: str) -> datetime:
    try:
        return parse_moment(text)
    except ValueError as error:
        raise InputError(f"Not a time: {error}") from error


def _ids_to_replace(decisions: Iterable[Decision[Any]]) -> tuple[str, ...]:
    """Refuses an entry of the overrides file, which would stay in that file and seem to hold."""
    ids = []
    for each in decisions:
        if is_from_overrides(each):
            raise InputError(f"{each.by} has decided that ({in_words(each)}). Change it there.")
        ids.append(each.id)
    return tuple(ids)


def seen_by_the_ta(decided: Decided) -> tuple[str, ...]:
    """For a new decision's `saw`: the adjustments and extensions that its page showed."""
    return tuple(each.id for each in decided.decisions if isinstance(each.what, AddPoints | Extend))


def _item_from(form: Form, group: str, item: str) -> AddItem:
    say = " ".join(form.required("wording").split())
    form.required("points")
    return AddItem(group, item, form.number("points"), say)


def untimed_attempts(attempts: Sequence[HandIn], settings: Settings) -> list[int]:
    """The numbers of the attempts whose time of hand-in a TA can give."""
    is_due = settings.late and settings.late.due
    return [each.attempt for each in attempts if is_due and each.work and not has_a_time(each)]


@dataclass(frozen=True)
class ClassForm:
    """A form that decides something for the whole class."""

    form: Form
    by: str
    decided: Decided
    case_ids: Collection[str]

    def decisions(self) -> list[Decision[Any]]:
        actions = {"drop": self._case, "keep": self._case, "choose": self._choose}
        actions |= {"slip": self._wording, "wrong": self._wording}
        actions |= {"reprice": self._item, "unitem": self._item}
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

    def _item(self) -> _Decisions:
        earlier = [d for d in self.decided.of(AddItem) if d.what.id == self.form.text("item")]
        if not earlier:
            raise InputError("That item is no longer there. Load the page again.")
        what: Act = Undo()
        if self.form.text("action") == "reprice":
            what = _item_from(self.form, earlier[0].what.group, earlier[0].what.id)
        yield new_decision(what, self.by, replaces=_ids_to_replace(earlier))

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
                    person=chosen.person,
                    work=chosen.work,
                    reason=chosen.reason,
                    saw=chosen.saw
                    if isinstance(chosen.what, SetScore)
                    else seen_by_the_ta(self.decided),
                    replaces=_ids_to_replace(replaced),
                )


@dataclass(frozen=True)
class StudentForm:
    """A form that is sent from a student's page."""

    form: Form
    by: str
    entries: Entries
    result: Grade
    settings: Settings
    sources: Callable[[], Sources]
    history: Callable[[], Sequence[Save]]
    attempts: Sequence[HandIn]

    def decisions(self) -> list[Decision[Any]]:
        """Only for what the form changes, so that it never conflicts with another TA's work on
        something else."""
        actions: dict[str, Callable[[], _Decisions]] = {
            "marks": self._marks,
            "finish": lambda: self._marks(is_done=True),
            "reopen": lambda: self._marks(is_done=False),
            "comment": self._line_comment,
            "change": self._change,
            "remove": self._remove,
            "unexcuse": lambda: self._undo(self.entries.excusals),
            "settle": lambda: iter([self._decision(Settle(self.form.text("question")))]),
            "undo": self._take_back,
            "time": self._time,
            "item": self._new_item,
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
            **whose(self.result),
            work=self.result.work,
            reason=reason,
            replaces=_ids_to_replace(replaced),
            saw=seen_by_the_ta(self.entries.decided),
        )

    def _remove(self) -> _Decisions:
        """By its id, as a save that was on its way may have moved it in its list."""
        listed = (*self.entries.line_comments, *self.entries.changes)
        return self._undo([each for each in listed if each.id == self.form.text("decision")])

    def _undo(self, undone: Sequence[Decision[Any]]) -> _Decisions:
        if undone:
            yield self._decision(Undo(), undone)

    def _take_back(self) -> _Decisions:
        if not (save := save_to_undo(self.history(), self.by)):
            raise InputError("Only your own last save for this student can be undone.")
        # An item that came with its first tick stays, as others may have it by now.
        ids = (each.id for each in save.decisions if not isinstance(each.what, AddItem))
        yield self._decision(TakeBack(tuple(ids)))

    def _new_item(self) -> _Decisions:
        """For the whole class, and ticked for this student."""
        group = next((g for g in self.settings.rubric if g.name == self.form.text("group")), None)
        if not (group and self.result.work):
            raise InputError("That group is no longer in the rubric. Load the page again.")
        item = _item_from(self.form, group.name, f"added-{secrets.token_hex(4)}")
        if any(each.say.casefold() == item.say.casefold() for each in group.items):
            raise InputError("The rubric has an item with that wording. Tick it, or reword this.")
        old, is_done = (
            latest_marks(group, self.entries.decided),
            is_marked(group, self.entries.decided),
        )
        marks = Marks(group.name, (*old.items, item.id), old.other, is_done, group.starts_at > 0)
        yield self._decision(marks, self.entries.marks_to_replace(group.name))
        yield new_decision(item, self.by)

    def _time(self) -> _Decisions:
        attempt = int(self.form.number("attempt"))
        if attempt not in untimed_attempts(self.attempts, self.settings):
            raise InputError("That hand-in has a time of its own. Give an extension.")
        at = _moment(self.form.text("at"))
        if at.timestamp() > datetime.now().timestamp() + _A_DAY:
            raise InputError("That time is still to come. Check it.")
        given = self.entries.decided.of(SetTime)
        earlier = (each for each in given if attempt in attempts_meant_by(each, self.attempts))
        work = next(each.work for each in self.attempts if each.attempt == attempt)
        yield replace(self._decision(SetTime(at, attempt), earlier), work=work)

    def _marks(self, is_done: bool | None = None) -> _Decisions:
        decided, rubric = self.entries.decided, self.settings.rubric
        offered = {f"item.{group.name}.{item.id}" for group in rubric for item in group.items}
        if any(name.startswith("item.") and name not in offered for name in self.form.fields):
            raise InputError(
                "Not saved: an item that you ticked is no longer in the rubric. "
                "Untick it, or load the page again."
            )
        for group in rubric if self.result.work else ():
            ticked = [i.id for i in group.items if f"item.{group.name}.{i.id}" in self.form.fields]
            other, old = self.form.number(f"other.{group.name}"), latest_marks(group, decided)
            still_offered = {item.id for item in group.items} & set(old.items)
            if is_done is not None or (set(ticked), other) != (still_offered, old.other):
                stays_done = is_marked(group, decided) if is_done is None else is_done
                marks = Marks(group.name, tuple(ticked), other, stays_done, group.starts_at > 0)
                yield self._decision(marks, self.entries.marks_to_replace(group.name))
        if (comment := self.form.text("comment")) != self.entries.comment:
            if comment.strip():
                yield self._decision(Remark(comment), self.entries.comments)
            else:
                yield from self._undo(self.entries.comments)

    def _line_comment(self) -> _Decisions:
        file, line = self.form.text("file"), int(self.form.number("line"))
        lines = self.result.sources.get(file, "").split("\n")
        # The page says what the line held, as a mend may have moved it since.
        source = self.form.text("source").strip()
        if file not in self.result.sources or not (1 <= line <= len(lines) or source):
            raise InputError("That line is no longer there. Load the page again.")
        remark = Remark(self.form.required("comment"), file, line, source)
        if 1 <= line <= len(lines) and source in ("", lines[line - 1].strip()):
            remark = at_line(remark, self.result.sources[file], line)
        edited = [e for e in self.entries.line_comments if e.id == self.form.text("edited")]
        if self.form.text("edited") and not edited:
            raise InputError(
                "Not saved: that comment has changed. Copy your text, and edit it again."
            )
        yield self._decision(remark, edited)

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
        until = _moment(self.form.text("value"))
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

"""What each form of the marking desk does to a student's review."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from grader._base.dates import parse_moment
from grader._base.errors import InputError
from grader._course.settings import Settings
from grader._intake.submission import Sources
from grader._marking.lateness import extends
from grader._marking.results import Comment, Result
from grader._marking.review import Change, ClassReview, GroupMark, Mend, Review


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


@dataclass(frozen=True)
class Edit:
    """One form, sent for one student."""

    form: Form
    review: Review
    result: Result
    settings: Settings
    sources: Callable[[], Sources]

    def applied(self) -> Review:
        actions: dict[str, Callable[[], Review]] = {
            "marks": self._marks,
            "finish": lambda: replace(self._marks(), marked_work=self.result.work),
            "reopen": lambda: replace(self._marks(), marked_work=""),
            "comment": self._comment,
            "uncomment": self._uncomment,
            "change": self._change,
            "unchange": self._unchange,
            "unexcuse": lambda: replace(self.review, excused=""),
            "settle": self._settle,
            "mend": self._mend,
            "unmend": lambda: replace(self.review, mend=None),
        }
        if (action := self.form.text("action")) not in actions:
            raise InputError("That form is not known. Load the page again.")
        return actions[action]()

    def _marks(self) -> Review:
        # If the rubric has outgrown the old marks, saving a comment must not finish them.
        has_gaps = any(mark.score is None for mark in self.result.hand_marks)
        is_outgrown = has_gaps and self.review.marked_work == self.result.work
        marks = {
            group.name: GroupMark(
                tuple(i.id for i in group.items if f"item.{group.name}.{i.id}" in self.form.fields),
                self.form.number(f"other.{group.name}"),
            )
            for group in self.settings.rubric
        }
        return replace(
            self.review,
            marked_work="" if is_outgrown else self.review.marked_work,
            marks=self.review.marks | marks,
            comment=self.form.text("comment"),
        )

    def _comment(self) -> Review:
        file, line = self.form.text("file"), int(self.form.number("line"))
        lines = self.result.sources.get(file, "").split("\n")
        if file not in self.result.sources or not 1 <= line <= len(lines):
            raise InputError("That line is no longer there. Load the page again.")
        comment = Comment(self.form.required("comment"), file, line, lines[line - 1].strip())
        return replace(self.review, line_comments=(*self.review.line_comments, comment))

    def _uncomment(self) -> Review:
        index, old = int(self.form.number("index", 0)), self.review.line_comments
        return replace(self.review, line_comments=old[:index] + old[index + 1 :])

    def _change(self) -> Review:
        kind, reason = self.form.text("kind"), self.form.required("reason")
        if kind == "excuse":
            return replace(self.review, excused=reason)
        self.form.required("value")
        if kind == "points":
            change = Change(reason=reason, points=self.form.number("value"))
        elif kind == "score":
            change = Change(reason=reason, score=self.form.number("value", 0))
        elif kind == "days":
            change = Change(reason=reason, days=self.form.number("value", 0.01))
        else:
            change = Change(reason=reason, until=self._until())
        change = replace(change, work=self.result.work)
        return replace(self.review, changes=(*self.review.changes, change))

    def _until(self) -> datetime:
        try:
            until = parse_moment(self.form.text("value"))
        except ValueError as error:
            raise InputError(f"Not a time: {error}") from error
        if not extends(until, self.settings.late):
            raise InputError("That is not after the due time, so it extends nothing. Check it.")
        return until

    def _unchange(self) -> Review:
        index, old = int(self.form.number("index", 0)), self.review.changes
        return replace(self.review, changes=old[:index] + old[index + 1 :])

    def _settle(self) -> Review:
        settled = dict.fromkeys((*self.review.settled, self.form.text("question")))
        return replace(self.review, settled=tuple(settled))

    def _mend(self) -> Review:
        edited = {
            path: self.form.text(f"file.{path}")
            for path, text in self.sources().files.items()
            if f"file.{path}" in self.form.fields and self.form.text(f"file.{path}") != text
        }
        if not edited:
            raise InputError("The copy is the same as the hand-in. Edit it first.")
        deduction, reason = self.form.number("deduction", 0), self.form.text("reason").strip()
        mend = Mend(work=self.result.work, files=edited, deduction=deduction, reason=reason)
        return replace(self.review, mend=mend)


def class_edit(form: Form, review: ClassReview, case_ids: list[str]) -> ClassReview:
    case, action = form.text("case"), form.text("action")
    if case not in case_ids:
        raise InputError(f"There is no case '{case}'. Choose one from the list.")
    if action == "drop":
        return replace(review, dropped=review.dropped | {case: form.required("reason")})
    others = {each: reason for each, reason in review.dropped.items() if each != case}
    return replace(review, dropped=others, kept=tuple(dict.fromkeys((*review.kept, case))))

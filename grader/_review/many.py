"""One comment or adjustment for all who share a mistake or a wording."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._decisions.class_decisions import ClassDecisions
from grader._decisions.saved import new_decision
from grader._decisions.taking_back import taken_back
from grader._marking.decided import Decided
from grader._marking.decision import Act, AddPoints, Decision, Remark
from grader._marking.results import Grade
from grader._marking.run import Mistake
from grader._reports.class_wordings import class_wordings
from grader._reports.summary import common_mistakes
from grader._review.entries import in_words
from grader._review.forms import Form, seen_by_the_ta
from grader._review.teams import whose


@dataclass(frozen=True)
class Shared:
    """A mistake or a wording, with the students who have it."""

    headline: str
    students: Sequence[Grade]
    mistake: Mistake | None = None  # the first student's

    @property
    def key(self) -> str:
        """It changes with the students, so that nobody is decided on who was not shown."""
        whose = [(each.student, each.work) for each in self.students]
        return digest(self.headline, self.mistake and self.mistake.cases, whose)[:16]


def shared_in(results: Sequence[Grade]) -> list[Shared]:
    """The commonest first."""
    common = (each for each in common_mistakes(results) if each.mistake)
    mistakes = [Shared(each.headline, each.students, each.mistake) for each in common]
    wordings = [Shared(each.sentence, each.students) for each in class_wordings(results)]
    return sorted([*mistakes, *wordings], key=lambda each: -len(each.students))


def decisions_for_many(
    form: Form, headline: str, students: Iterable[tuple[Grade, Decided]], by: str
) -> Iterator[Decision[Any]]:
    """Nobody gets the same comment or adjustment twice, so it is safe to repeat for latecomers."""
    acts: list[tuple[Act, str]] = []
    if comment := form.text("comment").strip():
        acts.append((Remark(comment), ""))
    if amount := form.number("points"):
        acts.append((AddPoints(amount), form.required("reason")))
    elif form.text("reason").strip():
        raise InputError("Fill in the points that the reason is for, or make it the comment.")
    if not acts:
        raise InputError("Fill in a comment, or points and their reason.")
    for result, decided in students:
        held = [(each.what, each.reason) for each in decided.decisions]
        about = {"work": result.work, "saw": seen_by_the_ta(decided), "for_all_who": headline}
        for what, reason in (act for act in acts if act not in held):
            yield new_decision(what, by, reason=reason, **whose(result), **about)


@dataclass(frozen=True)
class Batch:
    """One save for many."""

    decisions: Sequence[Decision[Any]]

    @property
    def first(self) -> Decision[Any]:
        return self.decisions[0]

    @property
    def size(self) -> int:
        return len({each.student for each in self.decisions})

    @property
    def lines(self) -> list[str]:
        return list(dict.fromkeys(f"{in_words(d)} {d.reason}".strip() for d in self.decisions))


def batches_in(decisions: ClassDecisions) -> list[Batch]:
    """Those that stand, newest first."""
    saves = decisions.by_file.values()
    gone = taken_back(each for own in saves for each in own)
    once = {own[0].id: Batch(own) for own in saves if own and own[0].for_all_who}
    standing = (each for name, each in once.items() if name not in gone)
    return sorted(standing, key=lambda each: str(each.first.at), reverse=True)

"""What every page of the desk needs: the results as they may be shown, links, and saving."""

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, NoReturn, TypeVar

import flask
from flask import request
from msgspec.structs import replace

from grader._base.errors import HarnessError, InputError
from grader._base.text import counted
from grader._decisions.line_comments import is_at_its_text
from grader._decisions.overrides import is_from_overrides
from grader._grading.results_folder import ResultsFolder
from grader._marking.decided import Decided
from grader._marking.decision import Decision
from grader._marking.hand_marks import hand_score, is_marked, latest_marks
from grader._marking.results import AssignmentInfo, Grade, Results
from grader._review.blind import Blindfold
from grader._review.entries import VersionPart, in_words
from grader._review.forms import Form
from grader._review.links import find_student, link_name
from grader._review.masks import require_no_stand_in
from grader._review.split import markers_of
from grader._review.waiting import waiting_in
from grader._web import server
from grader._web.desk_regrades import Regrades
from grader._web.highlighting import highlighted_lines

T = TypeVar("T")
CONFLICT = (
    "Not saved: this was changed in another tab, by another TA, in the rubric or by a new "
    "hand-in, after you opened it. Copy what you typed, and load the page again."
)


class View:
    """A grade is *real*, or else *shown*. The two differ only when the marking is blind."""

    def __init__(self, graded: ResultsFolder, marker: str, is_blind: bool) -> None:
        self.graded, self.marker = graded, marker
        self.lock = threading.RLock()
        self.regrades = Regrades(self.lock)
        self.blindfold = Blindfold() if is_blind else None
        self.secret = secrets.token_urlsafe(24)
        self.home = f"/{self.secret}/"
        self._real: Results | None = None
        self.templates = server.page_templates()
        self.templates.globals.update(
            home=self.home,
            marker=marker,
            is_blind=is_blind,
            link=self.link,
            link_name=link_name,
            base_of=self.base_of,
            highlighted=highlighted_lines,
            hand_score=hand_score,
            latest_marks=latest_marks,
            is_marked=is_marked,
            is_at_its_text=is_at_its_text,
            in_words=in_words,
            is_from_overrides=is_from_overrides,
        )
        self.templates.filters.update(moment=_moment)

    def refresh(self) -> None:
        self.graded.refresh()
        self._follow()

    def _follow(self) -> None:
        if (real := self.graded.results) is self._real:
            return
        self.results = self.blindfold.results(real) if self.blindfold else real
        self._places = {_whose(self.shown(each)): n for n, each in enumerate(real.submissions)}
        self._markers: dict[str, dict[str, str]] = {}
        self._real = real

    def shown(self, real: Grade) -> Grade:
        return self.blindfold.grade(real) if self.blindfold else real

    def real(self, shown: Grade) -> Grade:
        return self.graded.results.submissions[self._places[_whose(shown)]]

    def decided(self, shown: Grade) -> Decided:
        hand_in = self.graded.hand_ins[self._places[_whose(shown)]]
        return self.graded.decisions[shown.assignment].about(hand_in)

    def hide(self, value: T, shown: Grade, paths: Sequence[str] = ()) -> T:
        return self.blindfold.hide(value, self.real(shown), paths) if self.blindfold else value

    def hide_everyone(self, text: str) -> str:
        return self.blindfold.hide_everyone(text) if self.blindfold else text

    @property
    def warnings(self) -> list[str]:
        warnings = self.graded.warnings
        if warnings and self.blindfold:
            count = counted(len(warnings), "warning")
            return [f"{count} may name students. To read them, run `grade review` without --blind."]
        return warnings

    def student(self, name: str) -> Grade:
        """The shown grade that a link means."""
        found = find_student(name, self.results.submissions)
        unsaved = "Not saved. " * (request.method == "POST")
        return found or not_found(f"{unsaved}That student is not in this run. See the class.")

    def assignment(self, name: str) -> AssignmentInfo:
        found = next((each for each in self.results.assignments if each.name == name), None)
        return found or not_found("That assignment is not in these results.")

    def link(self, shown: Grade) -> str:
        return f"{self.home}student/{link_name(shown)}"

    def base_of(self, assignment: str) -> str:
        """The path that the class, the queue and the pairs lie under: in a course, one for each
        assignment."""
        is_apart = assignment and self.results.course
        return f"{self.home}assignment/{assignment}/" if is_apart else self.home

    def in_view(self, assignment: str) -> Results:
        """In a course, one assignment, as if it had been graded alone."""
        results = self.results
        if not (assignment and results.course):
            return results
        info = self.assignment(assignment)
        own = tuple(results.of(info))
        return replace(results, course=None, assignments=(info,), submissions=own)

    def markers(self, assignment: str) -> Mapping[str, str]:
        """Who is to mark each real student, if the class is split."""
        if assignment not in self._markers:
            self._markers[assignment] = markers_of(self.graded.decisions[assignment])
        return self._markers[assignment]

    def given_to(self, shown: Grade) -> str:
        markers = self.markers(shown.assignment)
        return markers.get(self.real(shown).student, "") if markers else ""

    def my_share(self) -> Callable[[Grade], bool]:
        """A test of whether a student is this TA's to mark. One who was given to nobody is every
        TA's, and a TA with no share marks everyone."""
        me = self.marker.casefold()
        names = (each.name for each in self.results.assignments)
        split = {n for n in names if me in map(str.casefold, set(self.markers(n).values()))}
        return lambda r: r.assignment not in split or self.given_to(r).casefold() in ("", me)

    def page(self, template: str, viewed: str, **values: object) -> str:
        results, course = self.in_view(viewed), self.results.course
        mine = [] if results.course else list(filter(self.my_share(), results.submissions))
        return self.templates.get_template(template).render(
            results=results,
            in_course=course is not None,
            rule=course.attempts if course else "last",
            viewed=viewed,
            base=self.base_of(viewed),
            waiting=None if results.course else waiting_in(mine),
            has_share=len(mine) < len(results.submissions) and not results.course,
            regrades=list(self.regrades.by_link.values()),
            hide_everyone=self.hide_everyone,
            **values,
        )

    def require_no_stand_ins(self, *fields: str) -> None:
        """Refuses the form if any of these fields, which several students will read, holds a
        stand-in such as `hidden_name1`."""
        for name in fields if self.blindfold else ():
            require_no_stand_in(request.form.get(name, ""))

    def with_real_wordings(self, form: Form, assignment: str) -> list[Form]:
        """A blind ruling becomes one form for each wording that was shown as the one ruled on.
        Any other form stays as it is."""
        if not (self.blindfold and form.text("action") in ("slip", "wrong")):
            return [form]
        own = (each for each in self.graded.results.submissions if each.assignment == assignment)
        meant = self.blindfold.real_wordings(
            request.form.get("printed", ""), request.form.get("expected", ""), own
        )
        return [Form({**form.fields, "printed": p, "expected": e}) for p, e in meant]

    def save(self, assignment: str, decisions: Sequence[Decision[Any]]) -> None:
        try:
            self.graded.save(assignment, decisions)
        except (InputError, HarnessError) as error:
            raise InputError(f"Not saved. {error}") from error
        self._follow()


def not_found(why: str) -> NoReturn:
    flask.abort(server.plain(why, 404))


def form_unless_stale(version: str, fields: Mapping[str, str] | None = None) -> Form:
    """The form that was sent. It is refused if its page showed other decisions or other work."""
    form = Form(request.form if fields is None else fields)
    action = form.text("action")
    # A new ruling for the class, or a mend, is no reason to refuse one student's marks.
    parts = [VersionPart.OWN, VersionPart.WORK]
    if action in ("slip", "wrong", "choose"):
        parts.append(VersionPart.CLASS)
    if action in ("mend", "unmend", "undo", "choose"):
        parts.append(VersionPart.MENDS)
    sent, now = (dict(enumerate(each.split("."))) for each in (form.text("version"), version))
    if any(sent.get(part) != now.get(part) for part in parts):
        flask.abort(server.plain(CONFLICT, 409))
    return form


def _whose(result: Grade) -> tuple[str, str]:
    return result.assignment, result.student


def _moment(when: datetime) -> str:
    return f"{when:%Y-%m-%d %H:%M %Z}".strip()

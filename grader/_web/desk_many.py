"""The desk's pages for one decision about many students, with a preview and an undo."""

from dataclasses import dataclass
from urllib.parse import urlencode

import flask
from flask import request

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._decisions.saved import new_decision
from grader._decisions.taking_back import TakeBack
from grader._marking.decision import AddPoints
from grader._marking.results import Grade
from grader._review.forms import Form
from grader._review.links import link_name
from grader._review.many import Shared, batches_in, decisions_for_many, shared_in
from grader._web import server
from grader._web.desk_class import course_page
from grader._web.desk_view import View, not_found


@dataclass(frozen=True)
class _Row:
    """What a decision would do to one student."""

    shown: Grade
    after: float | None
    gets_anything: bool
    gets_points: bool

    @property
    def changes_once_marked(self) -> bool:
        """The score so far may hide an adjustment, as it stops at 0."""
        is_open = self.shown.is_unmarked and not self.shown.excused
        return self.gets_points and is_open and self.after == self.shown.current_score

    @property
    def changes(self) -> bool:
        return self.after != self.shown.current_score or self.changes_once_marked


def _query() -> str:
    """Carries on the student whose page the TA came from, so that they can go back there."""
    name = request.args.get("student")
    return f"?{urlencode({'student': name})}" if name else ""


def list_page(view: View, assignment: str = "") -> str:
    if (results := view.in_view(assignment)).course:
        return course_page(view)
    one = view.student(name) if (name := request.args.get("student")) else None
    rows = [
        (
            info.name,
            [each for each in shared_in(results.of(info)) if not one or one in each.students],
            batches_in(view.graded.decisions[info.name]),
        )
        for info in results.assignments
    ]
    return view.page("desk_many.html", assignment, rows=rows, one=one, query=_query())


def undo(view: View, name: str) -> str:
    batches = batches_in(view.graded.decisions[view.assignment(name).name])
    batch = next((each for each in batches if each.first.id == request.form.get("batch")), None)
    if not batch or batch.first.by != view.marker:
        raise InputError("That is undone already, or is another TA's. Load the page again.")
    ids = tuple(each.id for each in batch.decisions)
    view.save(name, [new_decision(TakeBack(ids), view.marker)])
    return list_page(view, name)


def _shared(view: View, name: str, key: str) -> Shared:
    every = shared_in(view.results.of(view.assignment(name)))
    found = next((each for each in every if each.key == key), None)
    return found or not_found("Who shares that has changed. Choose it again, under Many.")


def decision_page(view: View, name: str, key: str) -> str:
    shared = _shared(view, name, key)
    return view.page("desk_decide.html", name, shared=shared, rows=None, query=_query())


def decide(view: View, name: str, key: str) -> str:
    """Nothing is saved but what the TA has just seen in a preview."""
    shared, form = _shared(view, name, key), Form(request.form)
    view.require_no_stand_ins("comment", "reason")
    chosen = [each for each in shared.students if f"for.{link_name(each)}" in form.fields]
    if not chosen:
        raise InputError("Tick at least one student.")
    students = ((view.real(each), view.decided(each)) for each in chosen)
    decisions = list(decisions_for_many(form, shared.headline, students, view.marker))
    if not decisions:
        raise InputError("Each of these students has that already.")
    would_be = view.graded.preview(name, decisions).submissions
    after = {each.student: each.current_score for each in would_be if each.assignment == name}
    getting = {each.student for each in decisions}
    named = ((each, view.real(each).student) for each in chosen)
    adjusted = {each.student for each in decisions if isinstance(each.what, AddPoints)}
    rows = [_Row(each, after[who], who in getting, who in adjusted) for each, who in named]
    previewed = digest(
        [(row.shown.student, row.shown.current_score, row.after) for row in rows],
        [(each.student, each.what, each.reason) for each in decisions],
    )
    if form.text("action") == "apply":
        if form.text("previewed") != previewed:
            flask.abort(server.plain("Not saved: this is not what you saw. Preview it again.", 409))
        view.save(name, decisions)
    return view.page(
        "desk_decide.html", name, shared=shared, rows=rows, previewed=previewed, query=""
    )

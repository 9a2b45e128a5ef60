"""The desk's pages about a whole class: its table, its queue, and its split between TAs."""

import flask

from grader._base.cache import digest
from grader._marking.decision import AddItem, RuleOnCase, Settle
from grader._marking.results import Grade
from grader._review import split
from grader._review.earlier_comments import earlier_comments
from grader._review.entries import version_of
from grader._review.forms import ClassForm
from grader._review.teams import teams_in
from grader._review.waiting import waiting_in
from grader._web.desk_view import View, form_unless_stale


def course_page(view: View) -> str:
    rows, is_mine = [], view.my_share()
    for info in view.results.assignments:
        queued = waiting_in(own := view.results.of(info))
        rows.append((info, len(own), queued, [each for each in queued if is_mine(each.result)]))
    return view.page("desk_course.html", "", rows=rows, warnings=view.warnings)


def class_page(view: View, assignment: str = "") -> str:
    if (results := view.in_view(assignment)).course:
        return course_page(view)
    teams = [list(map(view.link, team)) for team in teams_in(results.submissions) if team[1:]]
    return view.page("desk_class.html", assignment, teams=teams)


def queue_page(view: View, assignment: str = "") -> str:
    if view.in_view(assignment).course:
        return course_page(view)
    decided = {name: each.of_class for name, each in view.graded.decisions.items()}
    return view.page(
        "desk_queue.html",
        assignment,
        warnings=view.warnings,
        decided=decided,
        versions={name: version_of(each.decisions) for name, each in decided.items()},
        kept={name: [d.what.question for d in own.of(Settle)] for name, own in decided.items()},
        on_cases={name: own.of(RuleOnCase) for name, own in decided.items()},
        added={name: own.of(AddItem) for name, own in decided.items()},
    )


def edit_class(view: View, name: str) -> str:
    info = view.assignment(name)
    decided = view.graded.decisions[name].of_class
    form = form_unless_stale(version_of(decided.decisions))
    view.require_no_stand_ins("wording", "reason")
    sent = (
        ClassForm(each, view.marker, decided, info.cases)
        for each in view.with_real_wordings(form, name)
    )
    view.save(name, [decision for each in sent for decision in each.decisions()])
    return queue_page(view, name)


def comments(view: View, name: str) -> flask.Response:
    real = {each.student: each for each in view.graded.results.of(view.assignment(name))}

    def names_nobody(student: str, text: str) -> bool:
        return student in real and view.hide(text, view.shown(real[student])) == text

    return flask.jsonify(earlier_comments(view.graded.decisions[name], names_nobody))


def split_page(view: View, assignment: str = "") -> str:
    if (results := view.in_view(assignment)).course:
        return course_page(view)

    def start(real: Grade) -> str:
        return view.link(view.shown(real))

    rows = [
        (info.name, split.shares(view.graded.results.of(info), view.markers(info.name)))
        for info in results.assignments
    ]
    versions = {each.name: _split_version(view, each.name) for each in results.assignments}
    return view.page("desk_split.html", assignment, rows=rows, start=start, versions=versions)


def edit_split(view: View, name: str) -> str:
    real = view.graded.results.of(view.assignment(name))
    form, decisions = form_unless_stale(_split_version(view, name)), view.graded.decisions[name]
    if form.text("action") == "unsplit":
        view.save(name, split.ended(decisions, view.marker))
    else:
        view.save(name, split.dealt(form.text("names"), real, decisions, view.marker))
    return split_page(view, name)


def _split_version(view: View, name: str) -> str:
    return digest(sorted(view.markers(name).items()))[:16]

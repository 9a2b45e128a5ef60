"""The desk's page for one student, and its forms."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from flask import request

from grader._base.errors import InputError
from grader._course.settings import RubricGroup
from grader._grading.run_record import kept_sources
from grader._intake.submission import Sources
from grader._marking.decision import AddItem, Decision
from grader._marking.results import Attempt, Grade
from grader._reports.queue import questions_about
from grader._review.attempt_changes import changes_between
from grader._review.entries import Entries
from grader._review.forms import StudentForm, untimed_attempts
from grader._review.history import Save, history_of, save_to_undo
from grader._review.new_work import new_work
from grader._review.teams import Team, team_key, teams_in
from grader._review.waiting import next_waiting
from grader._web.desk_regrades import Regrade
from grader._web.desk_view import View, form_unless_stale, not_found

_ITEM_KEYS = "123456789"


def _team_of(view: View, shown: Grade) -> Team:
    """The student's team, with its real grades even when the marking is blind."""
    key, same_work = team_key(shown), (r for r in view.results.submissions if r.work == shown.work)
    return Team([(view.real(r), view.decided(r)) for r in same_work if team_key(r) == key])


def _entries(view: View, shown: Grade) -> Entries:
    return Entries(view.decided(shown), _team_of(view, shown).results)


def _history(view: View, shown: Grade) -> list[Save]:
    decisions, student = view.graded.decisions[shown.assignment], view.real(shown).student
    shared = {each.id for each in view.decided(shown).decisions if each.student}
    return history_of(
        decisions.by_file.values(),
        lambda each: each.id in shared or decisions.owner(each) == student,
    )


def student_page(view: View, name: str) -> str:
    graded, shown = view.graded, view.student(name)
    real, team, entries = view.real(shown), _team_of(view, shown), _entries(view, shown)
    policy, history = graded.policy(shown.assignment), _history(view, shown)
    teams = teams_in(view.in_view(shown.assignment).submissions)
    place = next(n for n, members in enumerate(teams) if any(each is shown for each in members))
    unsaved = view.regrades.by_link.get(view.link(shown))
    edited = unsaved.mend if unsaved and unsaved.mend.work == real.work else entries.decided.mend
    handed_in = kept_sources(graded.folder, real.kept_as).files if real.work else {}
    news = new_work(graded.folder, real, entries.decided)
    personal = {
        "team": team,
        "history": history,
        "to_undo": save_to_undo(history, view.marker),
        "entries": entries,
        "mend": entries.decided.mend,
        "edited": edited,
        "copy": {**handed_in, **(edited.what.files if edited else {})},
        "new_work": news,
    }
    paths = [*handed_in, *(each.what.file for each in entries.line_comments)]
    paths += (each.path for each in (news and news.changes) or ())
    return view.page(
        "desk_student.html",
        shown.assignment,
        **dict(zip(personal, view.hide(list(personal.values()), shown, paths), strict=True)),
        version=entries.version,
        result=shown,
        given_to=view.given_to(shown),
        whole_term=[] if view.blindfold else _same_person(view, shown),
        assignment=view.assignment(shown.assignment),
        rubric=policy.rubric,
        item_keys=_item_keys(policy.rubric, entries),
        has_late_policy=policy.late is not None,
        untimed=untimed_attempts(graded.attempts_of(real), policy),
        questions=questions_about(shown),
        unsaved=unsaved,
        previous=teams[place - 1][0] if teams[1:] else None,
        following=teams[(place + 1) % len(teams)][0] if teams[1:] else None,
        next_waiting=next_waiting(shown, teams, view.my_share()),
    )


def _item_keys(rubric: Sequence[RubricGroup], entries: Entries) -> dict[tuple[str, str], str]:
    """Items that TAs added come last, so that a new one takes no key that the hands have learnt."""
    added = {(d.what.group, d.what.id): n for n, d in enumerate(entries.decided.of(AddItem))}
    items = [(group.name, item.id) for group in rubric for item in group.items]
    return dict(zip(sorted(items, key=lambda item: added.get(item, -1)), _ITEM_KEYS, strict=False))


def _same_person(view: View, result: Grade) -> list[Grade]:
    """This student's grade in each assignment, in the order of the due dates."""
    own = [r for r in view.results.submissions if result.person and r.person == result.person]
    return [r for info in view.results.assignments for r in own if r.assignment == info.name]


def changes_page(view: View, name: str) -> str:
    shown = view.student(name)
    old, new = (_attempt(shown, request.args.get(side, "")) for side in ("old", "new"))
    sources = (
        kept_sources(view.graded.folder, each.kept_as) if each.kept_as else Sources({})
        for each in (old, new)
    )
    changes = list(changes_between(*sources))
    changes = view.hide(changes, shown, [each.path for each in changes])
    values = {"result": shown, "old": old, "new": new, "changes": changes}
    return view.page("desk_changes.html", shown.assignment, **values)


def _attempt(result: Grade, number: str) -> Attempt:
    found = next((each for each in result.attempts if str(each.number) == number), None)
    return found or not_found("That student has no such attempt.")


def edit(view: View, name: str, on_saved: Callable[[], None]) -> str:
    graded, shown = view.graded, view.student(name)
    real, entries = view.real(shown), _entries(view, shown)
    view.require_no_stand_ins("wording")
    fields = view.blindfold.revealed(request.form, real) if view.blindfold else request.form
    form, link = form_unless_stale(entries.version, fields), view.link(shown)
    action = form.text("action")
    is_regrading = link in (each.link for each in view.regrades.running)
    if is_regrading and action in ("mend", "unmend", "undo", "dismiss"):
        raise InputError(
            "Not saved, as a mend of this work was being regraded. Try again after it."
        )
    if action == "dismiss":
        view.regrades.by_link.pop(link, None)
        return student_page(view, name)
    policy, attempts = graded.policy(shown.assignment), graded.attempts_of(real)
    sources = partial(kept_sources, graded.folder, real.kept_as)
    history = partial(_history, view, shown)
    made = (
        StudentForm(
            each, view.marker, entries, real, policy, sources, history, attempts
        ).decisions()
        for each in view.with_real_wordings(form, shown.assignment)
    )
    decisions = list(_team_of(view, shown).for_everyone(d for own in made for d in own))
    run = None
    if action == "mend":
        view.regrades.by_link.pop(link, None)
        if request.headers.get("Prefer") == "respond-async":
            run = graded.regrade_for(shown.assignment, decisions)
    if run:
        save = partial(_save_mend, view, shown, decisions, on_saved)
        view.regrades.start(Regrade(link, shown.student, decisions[0]), run, save)
    else:
        view.save(shown.assignment, decisions)
    return student_page(view, name)


def _save_mend(
    view: View,
    shown: Grade,
    decisions: Sequence[Decision[Any]],
    on_saved: Callable[[], None],
) -> None:
    """Needs no check for a stale page, as a mend names its work and the mends that it replaces.
    If new work came during the regrade, the mend is set aside. Another TA's mend is a conflict."""
    view.refresh()
    if shown.assignment not in view.graded.decisions:
        raise InputError(f"{shown.assignment} is no longer in these results.")
    view.save(shown.assignment, decisions)
    on_saved()

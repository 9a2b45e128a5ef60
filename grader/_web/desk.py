"""`grade review`: the marking desk."""

import hmac
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import flask
from flask import request

from grader._base.errors import HarnessError, InputError
from grader._base.text import visible_lines
from grader._decisions.overrides import is_from_overrides
from grader._grading.results_folder import ResultsFolder
from grader._grading.run_record import kept_sources
from grader._marking.decision import Decision, RuleOnCase, Settle
from grader._marking.hand_marks import hand_score, is_marked, latest_marks
from grader._marking.results import Grade
from grader._reports.html import anchor
from grader._reports.queue import questions_about, queue
from grader._review.entries import Entries, in_words, version_of
from grader._review.forms import ClassForm, Form, StudentForm
from grader._review.pairs import load_pairs
from grader._web import server
from grader._web.highlighting import highlighted_lines

_MOST_BYTES = 64 << 20
_SECONDS_BEFORE_WRITING = 2
_CONFLICT = (
    "Not saved: this was changed in another tab, by another TA or by a new hand-in, after you "
    "opened it. Copy what you typed, and load the page again."
)


class Desk:
    """What is entered is saved at once. The reports follow when the typing pauses."""

    def __init__(self, graded: ResultsFolder, marker: str) -> None:
        """`marker` is the name under which decisions are saved."""
        self._marker = marker
        self._graded, self._lock = graded, threading.RLock()
        self._writing: threading.Timer | None = None
        self._secret = secrets.token_urlsafe(24)
        self.home = f"/{self._secret}/"
        self._templates = server.page_templates()
        self._templates.globals.update(
            home=self.home,
            link=self._link,
            highlighted=highlighted_lines,
            hand_score=hand_score,
            latest_marks=latest_marks,
            is_marked=is_marked,
            in_words=in_words,
            is_from_overrides=is_from_overrides,
        )
        self.app = server.new_app(_MOST_BYTES)
        self.app.before_request(self._refusal)
        for kind in (InputError, HarnessError):
            self.app.register_error_handler(kind, lambda e: server.plain(str(e), 422))
        self._route("GET", "", self._class_page)
        self._route("POST", "class/<name>", self._edit_class)
        self._route("GET", "queue", self._queue_page)
        self._route("GET", "student/<name>", self._student_page)
        self._route("POST", "student/<name>", self._edit_student)
        self._route("GET", "pairs", self._pairs_page)
        self._route("GET", "pairs/<int:number>", self._pair_page)
        scripts = partial(server.script, self._templates, "report.js", "source_links.js", "desk.js")
        self.app.add_url_rule(f"{self.home}desk.js", "script", scripts)

    def _refusal(self) -> flask.Response | None:
        if not server.names_this_machine(request.host) or server.is_from_another_site(request):
            return server.plain("The desk answers only its own pages, on this machine.", 403)
        given = request.path.split("/")[1].encode(errors="replace")
        if not hmac.compare_digest(given, self._secret.encode()):
            return server.plain("Open the whole link that `grade review` printed.", 403)
        return None

    def _route(self, method: str, path: str, view: Callable[..., str]) -> None:
        def up_to_date(**arguments: object) -> str:
            with self._lock:
                self._graded.refresh()
                page = view(**arguments)
                self._write_soon()
                return page

        self.app.add_url_rule(self.home + path, f"{method} {path}", up_to_date, methods=[method])

    def _write_soon(self) -> None:
        if self._writing:
            self._writing.cancel()
        self._writing = threading.Timer(_SECONDS_BEFORE_WRITING, self._write_quietly)
        self._writing.daemon = True
        self._writing.start()

    def _write_quietly(self) -> None:
        # The next page, or the last writing, says what is wrong.
        with suppress(InputError, HarnessError):
            self.write_reports()

    def write_reports(self) -> None:
        with self._lock:
            self._graded.write()

    def _link(self, result: Grade) -> str:
        return f"{self.home}student/{anchor(result)}"

    def _page(self, template: str, **values: object) -> str:
        results = self._graded.results
        return self._templates.get_template(template).render(
            results=results,
            waiting=queue(results.submissions),
            **values,
        )

    def _class_page(self) -> str:
        return self._page("desk_class.html")

    def _queue_page(self) -> str:
        decided = {name: each.of_class for name, each in self._graded.decisions.items()}
        return self._page(
            "desk_queue.html",
            warnings=self._graded.warnings,
            decided=decided,
            versions={name: version_of(each.decisions) for name, each in decided.items()},
            kept={name: [d.what.question for d in own.of(Settle)] for name, own in decided.items()},
            on_cases={name: own.of(RuleOnCase) for name, own in decided.items()},
        )

    def _edit_class(self, name: str) -> str:
        decided = (self._graded.decisions.get(name) or flask.abort(404)).of_class
        info = next(each for each in self._graded.results.assignments if each.name == name)
        form = _form_for(version_of(decided.decisions))
        self._save(name, ClassForm(form, self._marker, decided, info.cases).decisions())
        return self._queue_page()

    def _save(self, assignment: str, decisions: list[Decision[Any]]) -> None:
        try:
            self._graded.save(assignment, decisions)
        except (InputError, HarnessError) as error:
            raise InputError(f"Not saved. {error}") from error

    def _result(self, name: str) -> Grade:
        found = (each for each in self._graded.results.submissions if anchor(each) == name)
        return next(found, None) or flask.abort(
            server.plain("That student is not in this run.", 404)
        )

    def _entries(self, result: Grade) -> Entries:
        hand_in = self._graded.hand_ins[self._graded.results.submissions.index(result)]
        return Entries(self._graded.decisions[result.assignment].about(hand_in))

    def _student_page(self, name: str) -> str:
        graded, result = self._graded, self._result(name)
        entries, policy = self._entries(result), graded.policy(result.assignment)
        everyone = list(graded.results.submissions)
        place = everyone.index(result)
        others = [*everyone[place + 1 :], *everyone[:place]]
        mend = entries.decided.mend
        handed_in = kept_sources(graded.folder, result.kept_as).files if result.work else {}
        return self._page(
            "desk_student.html",
            result=result,
            assignment=next(a for a in graded.results.assignments if a.name == result.assignment),
            rubric=policy.rubric,
            has_late_policy=policy.late is not None,
            entries=entries,
            questions=questions_about(result),
            mend=mend,
            copy={**handed_in, **(mend.what.files if mend else {})},
            previous=others[-1] if others else None,
            following=others[0] if others else None,
            next_waiting=next(filter(questions_about, others), None),
        )

    def _edit_student(self, name: str) -> str:
        result = self._result(name)
        entries, policy = self._entries(result), self._graded.policy(result.assignment)
        sources = partial(kept_sources, self._graded.folder, result.kept_as)
        sent = StudentForm(
            _form_for(entries.version), self._marker, entries, result, policy, sources
        )
        self._save(result.assignment, sent.decisions())
        return self._student_page(name)

    def _pairs_page(self) -> str:
        return self._page("desk_pairs.html", pairs=load_pairs(self._graded.folder))

    def _pair_page(self, number: int) -> str:
        folder = self._graded.folder
        pairs = load_pairs(folder) or []
        if not 1 <= number <= len(pairs):
            flask.abort(server.plain("There is no such pair. Run `grade similar`.", 404))
        try:
            sources = [kept_sources(folder, side.work).files for side in pairs[number - 1].sides]
        except InputError as error:
            raise InputError("That work has been replaced. Run `grade similar` again.") from error
        shown = [{path: visible_lines(text) for path, text in own.items()} for own in sources]
        return self._page("desk_pair.html", pairs=pairs, number=number, sources=shown)


def _form_for(version: str) -> Form:
    """The one that was sent, unless its page showed other decisions or other work."""
    form = Form(request.form)
    # A new ruling for the class is no reason to refuse one student's marks.
    parts = 3 if form.text("action") in ("slip", "wrong", "choose") else 2
    if form.text("version").split(".")[:parts] != version.split(".")[:parts]:
        flask.abort(server.plain(_CONFLICT, 409))
    return form

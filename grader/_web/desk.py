"""`grade review`: the marking desk."""

import hmac
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import flask
from flask import request

from grader._base.errors import HarnessError, InputError
from grader._base.text import visible_lines
from grader._grading.run_record import kept_sources
from grader._marking.final_score import hand_score
from grader._marking.results import Result
from grader._marking.review import GroupMark
from grader._reports.html import anchor
from grader._reports.queue import questions_about, queue
from grader._review.edits import Edit, Form, class_edit
from grader._review.graded_class import GradedClass
from grader._review.pairs import load_pairs
from grader._review.saving import ChangedElsewhereError, save, undone_on_error, version_of
from grader._web import server
from grader._web.highlighting import highlighted_lines

_MOST_BYTES = 64 << 20
_SECONDS_BEFORE_WRITING = 2
_CONFLICT = (
    "Not saved: this was changed in another tab, or by another TA, after you opened it. "
    "Copy what you typed, and load the page again."
)


class Desk:
    """What is entered is saved at once. The reports follow when the typing pauses."""

    def __init__(self, graded: GradedClass) -> None:
        self._graded, self._lock = graded, threading.RLock()
        self._writing: threading.Timer | None = None
        self._secret = secrets.token_urlsafe(24)
        self.home = f"/{self._secret}/"
        self._templates = server.page_templates()
        self._templates.globals.update(
            home=self.home, link=self._link, highlighted=highlighted_lines, hand_score=hand_score
        )
        self.app = server.new_app(_MOST_BYTES)
        self.app.before_request(self._refusal)
        for kind in (InputError, HarnessError):
            self.app.register_error_handler(kind, lambda e: server.plain(str(e), 422))
        self.app.register_error_handler(
            ChangedElsewhereError, lambda _: server.plain(_CONFLICT, 409)
        )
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

    def _link(self, result: Result) -> str:
        return f"{self.home}student/{anchor(result)}"

    def _page(self, template: str, **values: object) -> str:
        results = self._graded.results
        return self._templates.get_template(template).render(
            results=results,
            waiting=queue(results.submissions),
            warnings=self._graded.staff.warnings,
            **values,
        )

    def _class_page(self) -> str:
        return self._page("desk_class.html", **self._about_cases())

    def _queue_page(self) -> str:
        return self._page("desk_queue.html", **self._about_cases())

    def _about_cases(self) -> dict[str, object]:
        reviews = self._graded.staff.reviews
        versions = {name: version_of(each.class_file) for name, each in reviews.items()}
        return {"staff": self._graded.staff, "versions": versions}

    def _edit_class(self, name: str) -> str:
        reviews = self._graded.staff.reviews.get(name) or flask.abort(404)
        form = Form(request.form)
        edited = class_edit(form, reviews.of_class, self._graded.assignments[name].case_ids)
        with undone_on_error(reviews.class_file):
            save(reviews.class_file, edited, form.text("version"))
            self._graded.refresh()
        return self._queue_page()

    def _result(self, name: str) -> Result:
        found = (each for each in self._graded.results.submissions if anchor(each) == name)
        return next(found, None) or flask.abort(
            server.plain("That student is not in this run.", 404)
        )

    def _student_page(self, name: str) -> str:
        graded, result = self._graded, self._result(name)
        path, review = graded.staff.reviews[result.assignment].of(
            result.student, result.platform_id
        )
        everyone = list(graded.results.submissions)
        place = everyone.index(result)
        others = [*everyone[place + 1 :], *everyone[:place]]
        mend = review.mend_for(result.work)
        handed_in = kept_sources(graded.folder, result.work).files if result.work else {}
        return self._page(
            "desk_student.html",
            result=result,
            assignment=next(a for a in graded.results.assignments if a.name == result.assignment),
            rubric=graded.assignments[result.assignment].settings.rubric,
            has_late_policy=graded.assignments[result.assignment].settings.late is not None,
            review=review,
            no_mark=GroupMark(),
            version=f"{version_of(path)}.{result.work}",
            questions=questions_about(result),
            mend=mend,
            copy={**handed_in, **(mend.files if mend else {})},
            previous=others[-1] if others else None,
            following=others[0] if others else None,
            next_waiting=next(filter(questions_about, others), None),
        )

    def _edit_student(self, name: str) -> str:
        graded, result, form = self._graded, self._result(name), Form(request.form)
        path, review = graded.staff.reviews[result.assignment].of(
            result.student, result.platform_id
        )
        version, _, work = form.text("version").partition(".")
        if work != result.work:  # a resubmission was graded while the page was open
            raise ChangedElsewhereError
        settings = graded.assignments[result.assignment].settings
        edit = Edit(form, review, result, settings, partial(kept_sources, graded.folder, work))
        edited = edit.applied()
        with undone_on_error(path):
            save(path, edited, version)
            graded.refresh()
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

"""`grade review`: the marking desk's routes, and the guards that all of them share."""

import hmac
from collections.abc import Callable
from functools import partial

import flask
from flask import request

from grader._base.errors import HarnessError, InputError
from grader._grading.results_folder import ResultsFolder
from grader._marking.results import Results
from grader._web import desk_class, desk_many, desk_pairs, desk_student, server
from grader._web.desk_view import View
from grader._web.desk_writer import ReportWriter

_MOST_BYTES = 64 << 20
_SCRIPTS = (
    *("report.js", "source_links.js", "desk_saving.js", "desk_lines.js", "desk_offers.js"),
    *("desk_order.js", "desk_mend.js", "desk_keys.js"),
)
_Page = Callable[..., str | flask.Response]


class Desk:
    """What is entered is saved at once. The reports follow when the typing pauses."""

    def __init__(self, graded: ResultsFolder, marker: str, *, is_blind: bool = False) -> None:
        """`marker` is the name under which decisions are saved."""
        self.view = view = View(graded, marker, is_blind)
        self.home = view.home
        self._writer = ReportWriter(graded.folder)
        self._written: Results | None = None
        self.app = server.new_app(_MOST_BYTES)
        self.app.before_request(self._refusal)
        for kind in (InputError, HarnessError):
            self.app.register_error_handler(kind, self._problem)
        for base in ("", "assignment/<assignment>/"):
            self._route("GET", base, desk_class.class_page)
            self._route("GET", f"{base}queue", desk_class.queue_page)
            self._route("GET", f"{base}split", desk_class.split_page)
            self._route("GET", f"{base}many", desk_many.list_page)
            self._route("GET", f"{base}pairs", desk_pairs.pairs_page)
            self._route("GET", f"{base}pairs/<int:number>", desk_pairs.pair_page)
        self._route("POST", "class/<name>", desk_class.edit_class)
        self._route("POST", "split/<name>", desk_class.edit_split)
        self._route("GET", "comments/<name>", desk_class.comments)
        self._route("POST", "many/<name>", desk_many.undo)
        self._route("GET", "many/<name>/<key>", desk_many.decision_page)
        self._route("POST", "many/<name>/<key>", desk_many.decide)
        self._route("GET", "student/<name>", desk_student.student_page)
        self._route("POST", "student/<name>", partial(desk_student.edit, on_saved=self._saved))
        self._route("GET", "student/<name>/changes", desk_student.changes_page)
        scripts = partial(server.script, view.templates, *_SCRIPTS)
        self.app.add_url_rule(f"{self.home}desk.js", "script", scripts)

    def _refusal(self) -> flask.Response | None:
        if not server.names_this_machine(request.host) or server.is_from_another_site(request):
            return server.plain("The desk answers only its own pages, on this machine.", 403)
        given = request.path.split("/")[1].encode(errors="replace")
        if not hmac.compare_digest(given, self.view.secret.encode()):
            return server.plain("Open the whole link that `grade review` printed.", 403)
        return None

    def _problem(self, error: Exception) -> flask.Response:
        with self.view.lock:
            return server.plain(self.view.hide_everyone(str(error)), 422)

    def _route(self, method: str, path: str, page: _Page) -> None:
        def up_to_date(**arguments: object) -> str | flask.Response:
            with self.view.lock:
                self.view.refresh()
                answer = page(self.view, **arguments)
                self._saved()
                return answer

        self.app.add_url_rule(self.home + path, f"{method} {path}", up_to_date, methods=[method])

    def _saved(self) -> None:
        if self.view.graded.results is not self._written:
            self._written = self.view.graded.results
            self._write_soon()

    def _write_soon(self) -> None:
        self._writer.write_soon()

    def write_reports(self) -> None:
        with self.view.lock:
            self._writer.stop()
            self.view.graded.write()
            self._written = self.view.graded.results

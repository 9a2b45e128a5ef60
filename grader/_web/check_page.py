"""`grade serve`: the page where students check their work."""

import hashlib
import hmac
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import flask
from flask import request
from markdown_it import MarkdownIt
from markupsafe import Markup
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from grader._base.errors import InputError
from grader._course.assignment import Assignment
from grader._grading.checking import selection
from grader._grading.planning import fitting_assignments
from grader._intake.layout import one_submission
from grader._kinds.registry import describe
from grader._languages.registry import own_language
from grader._marking.results import Grade
from grader._marking.student_view import for_student
from grader._reports.feedback import Feedback
from grader._reports.spec import spec
from grader._sandbox import scratch
from grader._web import server
from grader._web.check_queue import CheckQueue, Ticket
from grader._web.rate_limit import RateLimit

NOT_HANDED_IN = "Checking is not handing in. Nothing that you send here is kept."
MOST_FILES = 2000
_WRONG_PASSPHRASES_A_MINUTE = 10
_SECONDS_BETWEEN_LOOKS = 0.5


@dataclass(frozen=True, kw_only=True)
class ServerLimits:
    passphrase: str
    upload_mb: int
    per_minute: int


class CheckPage:
    def __init__(
        self,
        assignments: Mapping[str, Assignment],
        queue: CheckQueue,
        uploads: Path,
        limits: ServerLimits,
    ) -> None:
        self._assignments, self._queue = assignments, queue
        self._uploads, self._limits = uploads, limits
        self._described = {n: describe(selection(a, (), ())) for n, a in assignments.items()}
        self._checks = RateLimit(limits.per_minute)
        self._guesses = RateLimit(_WRONG_PASSPHRASES_A_MINUTE)
        self._templates = server.page_templates()
        self._templates.globals.update(link=lambda _: "")
        front = self._templates.get_template("check.html").render(
            assignments=self._described,
            specs={name: _as_html(spec(each)) for name, each in assignments.items()},
            languages={name: own_language(a.settings).label for name, a in assignments.items()},
            notice=NOT_HANDED_IN,
            upload_mb=limits.upload_mb,
        )
        self.app = server.new_app(limits.upload_mb << 20)
        self.app.config["MAX_FORM_PARTS"] = MOST_FILES
        self.app.before_request(self._refusal)
        self.app.register_error_handler(InputError, lambda error: server.plain(str(error), 400))
        self.app.register_error_handler(HTTPException, self._explained)
        self.app.add_url_rule("/", "front", lambda: front)
        self.app.add_url_rule(
            "/check.js", "script", partial(server.script, self._templates, "check.js")
        )
        self.app.add_url_rule("/check", "check", self._check, methods=["POST"])
        self.app.add_url_rule("/tickets", "start", self._start, methods=["POST"])
        self.app.add_url_rule("/tickets/<ticket_id>", "progress", self._progress)

    def _explained(self, error: HTTPException) -> flask.Response:
        if isinstance(error, RequestEntityTooLarge):
            limit = f"{self._limits.upload_mb} MB or {MOST_FILES} files"
            return server.plain(f"That is over {limit}. Send only your source files.", 413)
        advice = "Open the front page, or run: curl -F work=@FILE URL/check"
        return server.plain(f"{error.name}. {advice}", error.code or 400)

    def _refusal(self) -> flask.Response | None:
        wanted, client = self._limits.passphrase, request.remote_addr or ""
        if server.is_from_another_site(request) or not (
            wanted or server.names_this_machine(request.host)
        ):
            return server.plain("This server answers only its own pages, under its own name.", 403)
        if not wanted:
            return None
        if not self._guesses.allows(client, counts=False):
            return _later("Too many wrong passphrases from your address. Wait a minute.", 429)
        given = request.authorization.password if request.authorization else None
        if given is not None and hmac.compare_digest(_hashed(given), _hashed(wanted)):
            return None
        self._guesses.allows(client, counts=given is not None)
        refusal = server.plain(
            "Give the course's passphrase as the password (curl -u :PASSPHRASE).", 401
        )
        refusal.headers["WWW-Authenticate"] = (
            'Basic realm="Any name, and the course passphrase", charset="UTF-8"'
        )
        return refusal

    def _queued(self) -> Ticket:
        client = request.remote_addr or ""
        full = _later("The queue is full. Try again in a minute.", 503)
        if self._queue.is_full:
            flask.abort(full)
        if not self._checks.allows(client):
            most = self._checks.per_minute
            flask.abort(_later(f"One address may check {most} times a minute. Wait a little.", 429))
        folder = Path(tempfile.mkdtemp(dir=self._uploads))
        try:
            work = _saved(request.files.getlist("work"), folder)
            ticket = Ticket(client, self._assignment_for(work), folder, work)
            return ticket if self._queue.add(ticket) else flask.abort(full)
        except BaseException:
            scratch.remove(folder)
            raise

    def _assignment_for(self, work: Path) -> str:
        names = list(self._assignments)
        if given := request.values.get("assignment"):
            names = [name for name in names if name == given]
        elif len(names) > 1:
            settings = {name: each.settings for name, each in self._assignments.items()}
            names = fitting_assignments(one_submission(work), settings)
        if len(names) != 1:
            choices = ", ".join(self._assignments)
            raise InputError(
                "Cannot tell which assignment this is. Check that you sent source files, or "
                f"name it with -F assignment=NAME: {choices}."
            )
        return names[0]

    def _check(self) -> flask.Response:
        """For curl, which waits for the answer."""
        ticket = self._queued()
        has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
        while not (ticket.is_done.wait(_SECONDS_BETWEEN_LOOKS) or has_gone()):
            self._queue.ask(ticket.id)
        result = self._handed_over(ticket)
        feedback = Feedback(self._described[ticket.assignment], offers_commands=False)
        return server.plain(f"{feedback.plain_text(result)}\n{NOT_HANDED_IN}")

    def _handed_over(self, ticket: Ticket) -> Grade:
        """The result, which the server then forgets. With none, the reply is the reason."""
        self._queue.forget(ticket)
        if not isinstance(ticket.outcome, Grade):
            flask.abort(server.plain(ticket.outcome or "", 503))
        return for_student(ticket.outcome)

    def _start(self) -> flask.Response:
        return server.plain(self._queued().id, 202)

    def _progress(self, ticket_id: str) -> flask.Response | str:
        ticket, ahead = self._queue.ask(ticket_id)
        if ticket is None:
            return server.plain("That check was dropped, as the page was away. Send it again.", 404)
        if not ticket.is_done.wait(_SECONDS_BETWEEN_LOOKS):
            waiting = f"Waiting, with {ahead} ahead of you…" if ahead else "You are next…"
            return server.plain("Running your program…" if ticket.started else waiting, 202)
        return self._templates.get_template("check_result.html").render(
            result=self._handed_over(ticket), assignment=self._described[ticket.assignment]
        )


def _as_html(markdown: str) -> Markup:
    """Any HTML in it stays text."""
    return Markup(MarkdownIt("js-default").render(markdown))


def _hashed(text: str) -> bytes:
    """So that not even the length shows in the time taken."""
    return hashlib.sha256(text.encode(errors="replace")).digest()


def _later(text: str, status: int) -> flask.Response:
    response = server.plain(text, status)
    response.headers["Retry-After"] = "60"
    return response


def _saved(files: Sequence[FileStorage], folder: Path) -> Path:
    """The one file that was sent, or a folder of them all."""
    root, paths = folder / "your work", []
    for file in files:
        parts = (file.filename or "").replace("\\", "/").split("/")
        if safe := [part for part in parts if part not in ("", ".", "..")]:
            paths.append(root.joinpath(*safe[-40:]))
            try:
                paths[-1].parent.mkdir(parents=True, exist_ok=True)
                file.save(paths[-1])
            except (OSError, ValueError) as error:
                raise InputError(
                    f"The file {safe[-1][:80]!r} cannot be taken. Rename it."
                ) from error
    if not paths:
        raise InputError("No file came. Choose your work, or run: curl -F work=@FILE URL/check")
    return paths[0] if len(paths) == 1 else root

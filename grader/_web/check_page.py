"""`grade serve`: the page where students check their work."""

import shlex
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import flask
from flask import request
from markdown_it import MarkdownIt
from markupsafe import Markup
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from grader._base.errors import InputError
from grader._base.text import counted, listed, visible
from grader._comparing.verdict import Verdict
from grader._course.case import joined_lines
from grader._grading.planning import fitting_assignments
from grader._intake.layout import one_submission
from grader._languages.registry import source_suffixes
from grader._marking.results import Grade
from grader._marking.run import Status
from grader._marking.student_view import for_student
from grader._reports.feedback import Feedback
from grader._reports.spec import two_totals
from grader._sandbox import scratch
from grader._web import server
from grader._web.check_advice import next_step, what_to_send
from grader._web.check_door import Door
from grader._web.check_offer import Offer
from grader._web.check_own_input import own_case
from grader._web.check_queue import CheckQueue, Ticket
from grader._web.check_reference import can_be_varied
from grader._web.check_request import Answer, Request
from grader._web.check_sides import Sides
from grader._web.rate_limit import RateLimit

NOT_HANDED_IN = "Checking is not handing in. Nothing that you send here is kept."
MOST_FILES = 2000
_SECONDS_BETWEEN_LOOKS = 0.5


@dataclass(frozen=True, kw_only=True)
class ServerLimits:
    passphrase: str
    upload_mb: int
    per_minute: int


class CheckPage:
    def __init__(
        self,
        offers: Callable[[], Mapping[str, Offer]],
        queue: CheckQueue,
        uploads: Path,
        limits: ServerLimits,
    ) -> None:
        self._offers, self._queue = offers, queue
        self._uploads, self._limits = uploads, limits
        self._checks = RateLimit(limits.per_minute)
        self._door = Door(limits.passphrase) if limits.passphrase else None
        self._templates = server.page_templates()
        self._templates.globals.update(link=lambda _: "", can_be_varied=can_be_varied)
        self._templates.filters.update(
            as_html=_as_html, command_line=shlex.join, joined_lines=joined_lines
        )
        self.app = server.new_app(limits.upload_mb << 20)
        self.app.config["MAX_FORM_PARTS"] = MOST_FILES
        self.app.before_request(self._refusal)
        self.app.register_error_handler(InputError, lambda error: server.plain(str(error), 400))
        self.app.register_error_handler(HTTPException, self._explained)
        self.app.add_url_rule("/", "front", self._front)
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
        if server.is_from_another_site(request) or not (
            self._door or server.names_this_machine(request.host)
        ):
            return server.plain("This server answers only its own pages, under its own name.", 403)
        return self._door.refusal() if self._door else None

    def _front(self) -> str:
        offers = self._offers()
        every = (source_suffixes(offer.assignment.settings) for offer in offers.values())
        return self._templates.get_template("check.html").render(
            offers=offers,
            suffixes=sorted({suffix for own in every for suffix in own}),
            notice=NOT_HANDED_IN,
            upload_mb=self._limits.upload_mb,
        )

    def _queued(self) -> Ticket:
        client = request.remote_addr or ""
        full = server.later("The queue is full. Try again in a minute.", 503)
        if self._queue.is_full:
            flask.abort(full)
        if not self._checks.allows(client):
            most = self._checks.per_minute
            flask.abort(
                server.later(f"One address may check {most} times a minute. Wait a little.", 429)
            )
        folder = Path(tempfile.mkdtemp(dir=self._uploads))
        try:
            work, sent = _saved(request.files.getlist("work"), folder)
            ticket = Ticket(client, _request_for(work, self._offer_for(work)), sent, folder)
            return ticket if self._queue.add(ticket) else flask.abort(full)
        except BaseException:
            scratch.remove(folder)
            raise

    def _offer_for(self, work: Path) -> Offer:
        offers = self._offers()
        names, how = list(offers), "Choose one on the page, or with curl -F assignment=NAME"
        if given := request.values.get("assignment"):
            if given not in offers:
                raise InputError(f"There is no such assignment here. {how}: {', '.join(names)}.")
            return offers[given]
        if len(names) > 1:
            settings = {name: each.assignment.settings for name, each in offers.items()}
            names = fitting_assignments(one_submission(work), settings)
        if not names:
            wanted = what_to_send([offer.language for offer in offers.values()])
            raise InputError(f"No source for any assignment here was found. {wanted}")
        if names[1:]:
            raise InputError(f"Cannot tell which assignment this is. {how}: {', '.join(names)}.")
        return offers[names[0]]

    def _check(self) -> flask.Response:
        """For curl, which waits for the answer."""
        ticket = self._queued()
        has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
        while not (ticket.is_done.wait(_SECONDS_BETWEEN_LOOKS) or has_gone()):
            self._queue.ask(ticket.id)
        answer, offer = self._handed_over(ticket), ticket.request.offer
        if isinstance(answer, Sides):
            text = f"{offer.assignment.name}: {ticket.sent}\n\n{answer.text()}"
        else:
            text = Feedback(offer.described, offers_commands=False).plain_text(answer)
            notes = [*two_totals(offer.assignment), *next_step(answer, offer.language)]
            text += "".join(f"\n{note}\n" for note in notes)
        return server.plain(f"{text}\n{NOT_HANDED_IN}")

    def _handed_over(self, ticket: Ticket) -> Answer:
        """The answer, which the server then forgets. With none, the reply is the reason."""
        self._queue.forget(ticket)
        if not isinstance(ticket.outcome, Answer):
            flask.abort(server.plain(ticket.outcome or "", 503))
        return for_student(ticket.outcome) if isinstance(ticket.outcome, Grade) else ticket.outcome

    def _start(self) -> flask.Response:
        return server.plain(self._queued().id, 202)

    def _progress(self, ticket_id: str) -> flask.Response | str:
        ticket, ahead = self._queue.ask(ticket_id)
        if ticket is None:
            return server.plain("That check was dropped, as the page was away. Send it again.", 404)
        if not ticket.is_done.wait(_SECONDS_BETWEEN_LOOKS):
            waiting = f"Waiting, with {ahead} ahead of you…" if ahead else "You are next…"
            return server.plain("Running your program…" if ticket.started else waiting, 202)
        answer, offer = self._handed_over(ticket), ticket.request.offer
        if isinstance(answer, Sides):
            return self._templates.get_template("check_case.html").render(sides=answer, offer=offer)
        failed = {c.id for c in answer.cases if c.verdict not in (Verdict.PASS, Verdict.NOT_RUN)}
        cases = offer.assignment.cases if answer.status is Status.GRADED else ()
        return self._templates.get_template("check_result.html").render(
            result=answer,
            offer=offer,
            sent=ticket.sent,
            totals=list(two_totals(offer.assignment)),
            next_steps=list(next_step(answer, offer.language)),
            failing=[case for case in cases if case.id in failed],
            others=[case for case in cases if case.id not in failed],
        )


def _request_for(work: Path, offer: Offer) -> Request:
    form = request.form
    # The page asks about a result that it shows, and must not set another version's case under it.
    if form.get("version", offer.version) != offer.version:
        text = "Staff have changed the assignment since this result. Check your work again."
        flask.abort(server.plain(text, 409))
    if "input" in request.files:
        raise InputError("Send the input as text: curl -F 'input=<FILE', with < in place of @.")
    if "input" in form:
        return Request(offer, work, own_case(offer, form), is_own_input=True)
    return Request(offer, work, offer.case_called(form["case"]) if form.get("case") else None)


@lru_cache(maxsize=256)
def _as_html(markdown: str) -> Markup:
    """Any HTML in it stays text."""
    return Markup(MarkdownIt("js-default").render(markdown))


def _saved(files: Sequence[FileStorage], folder: Path) -> tuple[Path, str]:
    """The one file that was sent, or a folder of them all, and what to call that."""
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
    if len(paths) == 1:
        return paths[0], visible(str(paths[0].relative_to(root)))
    tops = dict.fromkeys(visible(path.relative_to(root).parts[0]) for path in paths)
    return root, f"{listed(list(tops))} ({counted(len(paths), 'file')})"

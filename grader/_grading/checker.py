"""Staff's checker programs, for answers that are not unique. They are called as by Kattis."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache

from grader._base.cache import digest
from grader._base.errors import HarnessError
from grader._base.text import decode, shorten, visible
from grader._comparing.summaries import abnormal_stop
from grader._comparing.verdict import CheckerReply
from grader._course.case import Case, arguments_for, joined_lines, split_lines
from grader._course.suite import Suite
from grader._grading.staff_programs import (
    ACCEPTED,
    LIMITS,
    REJECTED,
    build_staff_program,
    open_staff_program,
)
from grader._grading.worker import Worker
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.transcript import Stop, Transcript

ARGUMENTS_FILE = "checker-arguments.txt"  # in a checker's folder, with one on each line
_MESSAGE = "feedback/teammessage.txt"
_STAFF_MESSAGE = "feedback/judgemessage.txt"
_LONGEST_STAFF_MESSAGE = 500

Checker = Callable[[Case, Transcript], CheckerReply | None]
"""The reply of the case's checker, or None if it has none or the program did not end normally."""


def build_checkers(worker: Worker, suite: Suite) -> None:
    """Once a run, so that a broken checker stops it before anybody is graded."""
    for name, files in suite.checkers.items():
        if digest(files) not in worker.checkers:
            built = build_staff_program(worker, suite.settings, f"checker {name}", files)
            worker.checkers[digest(files)] = built


@contextmanager
def open_checker(worker: Worker, suite: Suite, *, alone: bool) -> Iterator[Checker]:
    """Each checker gets a sandbox of its own when it is first needed, as it sees the answers."""
    with ExitStack() as stack:

        @cache
        def runner(name: str) -> Runner:
            built = worker.checkers[digest(suite.checkers[name])]
            return stack.enter_context(
                open_staff_program(worker, suite.settings, built, alone=alone)
            )

        replies: dict[str, CheckerReply] = {}

        def check(case: Case, transcript: Transcript) -> CheckerReply | None:
            name = suite.settings.compare_in(case.group).checker
            if not (name and transcript.stop.is_normal):
                return None
            invocation = _invocation(case, transcript, suite, suite.checkers[name])
            if (key := digest(name, invocation)) not in replies:
                replies[key] = _reply(name, case, runner(name).run(invocation))
            return replies[key]

        yield check


def _invocation(
    case: Case, transcript: Transcript, suite: Suite, checker: Mapping[str, bytes]
) -> Invocation:
    scenario, expected = case.scenario, case.expected
    texts: Mapping[str, str] = {
        **{f"files/{name}": text for name, text in scenario.files.items()},
        "input": joined_lines(scenario.stdin, scenario.final_newline),
        "answer": joined_lines(expected.lines, expected.final_newline),
        "arguments": joined_lines(arguments_for(suite.settings, scenario)),
        _MESSAGE: "",
    }
    return Invocation(
        arguments=(
            "input",
            "answer",
            "feedback/",
            *split_lines(decode(checker.get(ARGUMENTS_FILE, b""))),
        ),
        files={name: text.encode() for name, text in texts.items()},
        piped=b"\n".join(transcript.turns),
        errors_apart=True,
        collect=(_MESSAGE, _STAFF_MESSAGE),
        limits=LIMITS,
    )


def _reply(name: str, case: Case, said: Transcript) -> CheckerReply:
    if said.stop is Stop.EXITED and said.exit_status in (ACCEPTED, REJECTED):
        message = said.files.get(_MESSAGE) or said.turns[0]
        note = " ".join(said.files.get(_STAFF_MESSAGE, b"").decode(errors="replace").split())
        return CheckerReply(
            said.exit_status == ACCEPTED,
            message.decode(errors="replace"),
            visible(shorten(note, _LONGEST_STAFF_MESSAGE)),
        )
    ending = f"It exited with {said.exit_status}"
    if not said.stop.is_normal:
        ending = abnormal_stop(said, LIMITS)[1]
    where = "a hidden case" if case.hidden else f"case '{case.id}'"
    raise HarnessError(
        f"the checker {name} failed on {where}. {ending}. It must exit with {ACCEPTED} to accept "
        f"an answer and with {REJECTED} to reject it, whatever the program printed"
    )

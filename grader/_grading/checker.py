"""Staff's checker programs, for answers that are not unique. They are called as by Kattis."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache

from grader._base.cache import digest
from grader._base.errors import HarnessError
from grader._base.text import decode, shorten, visible
from grader._comparing.summaries import abnormal_stop
from grader._comparing.verdict import CheckerReply
from grader._course.binary_files import given_files
from grader._course.case import Case, arguments_for, is_interactive, joined_lines, split_lines
from grader._course.settings import Limits
from grader._course.suite import Suite
from grader._grading.staff_programs import LIMITS, build_staff_program, open_staff_program
from grader._grading.worker import Worker
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.transcript import ACCEPTED, REJECTED, Stop, Transcript

ARGUMENTS_FILE = "checker-arguments.txt"  # in a checker's folder, with one on each line
_MESSAGE = "feedback/teammessage.txt"
_STAFF_MESSAGE = "feedback/judgemessage.txt"
_LONGEST_STAFF_MESSAGE = 500

Checker = Callable[[Case, Transcript], CheckerReply | None]
"""The reply of the case's checker, or None if it has none or the program did not end normally."""


def arguments_file_of(group: str) -> str:
    """For that group, it stands in for `ARGUMENTS_FILE`."""
    return f"checker-arguments-{group}.txt"


def build_checkers(worker: Worker, suite: Suite) -> None:
    """Once a run, so that a broken checker stops it before anybody is graded."""
    for name, files in suite.checkers.items():
        if checker_key(suite, name) not in worker.checkers:
            called = f"{suite.settings.role_of(name)} {name}"
            built = build_staff_program(worker, suite.settings, called, files)
            worker.checkers[checker_key(suite, name)] = built


def checker_key(suite: Suite, name: str) -> str:
    """Two assignments may have one checker, and build it with different toolchains."""
    return digest(suite.name, suite.checkers[name])


@contextmanager
def open_checker(worker: Worker, suite: Suite, *, alone: bool) -> Iterator[Checker]:
    """Each checker gets a sandbox of its own when it is first needed, as it sees the answers."""
    with ExitStack() as stack:

        @cache
        def runner(name: str) -> Runner:
            built = worker.checkers[checker_key(suite, name)]
            return stack.enter_context(
                open_staff_program(worker, suite.settings, built, alone=alone)
            )

        replies: dict[str, CheckerReply] = {}

        def check(case: Case, transcript: Transcript) -> CheckerReply | None:
            name = suite.settings.compare_in(case.group).checker
            if is_interactive(case.scenario, suite.settings) and not transcript.interaction:
                name = suite.settings.interactor  # `audit` asks of output that no program printed
            if not (name and transcript.stop.is_normal):
                return None
            invocation = judge_invocation(case, suite, name, b"\n".join(transcript.turns))
            if (key := digest(name, invocation)) not in replies:
                said = runner(name).run(invocation)
                require_verdict(f"{suite.settings.role_of(name)} {name}", named(case), said)
                replies[key] = reply_in(said)
            return replies[key]

        yield check


def judge_invocation(case: Case, suite: Suite, name: str, output: bytes | None) -> Invocation:
    """For a checker, with a program's `output`, or for the interactor."""
    scenario, expected, checker = case.scenario, case.expected, suite.checkers[name]
    further = checker.get(arguments_file_of(case.group), checker.get(ARGUMENTS_FILE, b""))
    texts: Mapping[str, str] = {
        "input": joined_lines(scenario.stdin, scenario.final_newline),
        "answer": joined_lines(expected.lines, expected.final_newline),
        "arguments": joined_lines(arguments_for(suite.settings, scenario)),
        _MESSAGE: "",
    }
    given = {f"files/{name}": data for name, data in given_files(scenario).items()}
    return Invocation(
        arguments=(
            "input",
            "answer",
            "feedback/",
            *split_lines(decode(further)),
        ),
        files=given | {name: text.encode() for name, text in texts.items()},
        piped=output,
        errors_apart=True,
        collect=(_MESSAGE, _STAFF_MESSAGE),
        limits=LIMITS,
    )


def reply_in(said: Transcript) -> CheckerReply:
    message = said.files.get(_MESSAGE) or said.turns[0]
    note = " ".join(said.files.get(_STAFF_MESSAGE, b"").decode(errors="replace").split())
    return CheckerReply(
        said.exit_status == ACCEPTED,
        message.decode(errors="replace"),
        visible(shorten(note, _LONGEST_STAFF_MESSAGE)),
    )


def named(case: Case) -> str:
    return "a hidden case" if case.hidden else f"case '{case.id}'"


def require_verdict(called: str, where: str, said: Transcript, limits: Limits = LIMITS) -> None:
    if said.stop is Stop.EXITED and said.exit_status in (ACCEPTED, REJECTED):
        return
    ending = f"It exited with {said.exit_status}"
    if not said.stop.is_normal:
        ending = abnormal_stop(said, limits)[1]
    raise HarnessError(
        f"the {called} failed on {where}. {ending}. It must exit with {ACCEPTED} to accept "
        f"an answer and with {REJECTED} to reject it, whatever the program printed"
    )

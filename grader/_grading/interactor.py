"""Staff's interactor, which plays the other side of a case and judges it. It is called as by
Kattis. `_running/relay.py` carries the dialogue."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial

from msgspec.structs import replace

from grader._base.cache import digest
from grader._base.errors import HarnessError
from grader._course.case import Case, is_interactive
from grader._course.suite import Suite
from grader._grading import staff_programs
from grader._grading.checker import checker_key, judge_invocation, named, reply_in, require_verdict
from grader._grading.job import Job
from grader._grading.worker import Worker
from grader._running.invocation import Invocation, OtherSide
from grader._running.relay import InteractorTypist, Prompts, hear_out, relay_on_pipes
from grader._running.runner import Play, ProcessRunner
from grader._sandbox.transcript import Interaction, Stop, Transcript

# Its sleep counts only while it is not reading.
LIMITS = replace(staff_programs.LIMITS, wall_seconds=10, output_kb=1 << 16)
_LONGEST_MESSAGE = 2000


def with_interactor(invocation: Invocation, case: Case, suite: Suite) -> Invocation:
    """The case's `stdin` goes to the interactor alone, and so does the program's stdout."""
    settings = suite.settings
    if not is_interactive(case.scenario, settings):
        return invocation
    # With nothing piped, its output is not buffered, so its lack of a flush stalls no student.
    own = judge_invocation(case, suite, settings.interactor, None)
    side = OtherSide(
        version=digest(suite.checkers[settings.interactor]),
        invocation=replace(own, limits=LIMITS),
        case=named(case),
        may_wait=case.expected.ends == "either",
        any_prompts=settings.compare_in(case.group).prompts == "any",
    )
    piped = b"" if settings.is_piped else None
    return replace(invocation, piped=piped, errors_apart=True, interactor=side)


@contextmanager
def open_interactor(worker: Worker, job: Job) -> Iterator[Play]:
    """It gets a sandbox of its own when it is first needed, as it knows the answers."""
    settings = job.suite.settings
    with ExitStack() as stack:

        @cache
        def runner() -> ProcessRunner:
            built = worker.checkers[checker_key(job.suite, settings.interactor)]
            return stack.enter_context(
                staff_programs.open_staff_program(worker, settings, built, alone=job.alone)
            )

        yield partial(_play, f"interactor {settings.interactor}", runner)


def _play(
    called: str,
    interactor: Callable[[], ProcessRunner],
    program: ProcessRunner,
    invocation: Invocation,
) -> Transcript:
    """An interactor may be written for what a pipe carries or for what a screen shows. They differ
    at a prompt with no newline, and that must cost no student, so a failed case is tried each way.
    Of those that fail, the one that got furthest is told."""
    side = invocation.interactor
    assert side
    failed: list[Transcript] = []
    fault = None
    for prompts in list(Prompts)[0 if side.any_prompts else 1 :]:
        transcript, said, try_another = _play_once(interactor(), program, invocation, prompts)
        try:
            if said.stop is not Stop.WAITING:
                require_verdict(called, side.case, said, LIMITS)
        except HarnessError as error:
            fault = fault if failed else fault or error
        else:
            if transcript.interaction and transcript.interaction.accepted:
                return transcript
            failed.append(transcript)
        if not try_another:
            break
    if fault:
        raise fault
    return max(failed, key=lambda each: len(each.turns))


def _play_once(
    interactor: ProcessRunner, program: ProcessRunner, invocation: Invocation, prompts: Prompts
) -> tuple[Transcript, Transcript, bool]:
    """What the program did, what the interactor did, and whether `prompts` made a difference."""
    side, prompts_mattered = invocation.interactor, False
    assert side
    with ExitStack() as stack:
        other = interactor.start_piped(side.invocation, stack)
        if invocation.piped is None:
            typist = InteractorTypist(other, prompts, ends_input=not side.may_wait)
            transcript = program.run_live(invocation, typist)
            typist.pass_on_the_rest(b"".join(transcript.turns))
            typed, prompts_mattered = tuple(typist.typed), typist.prompts_mattered
        else:
            own = program.start_piped(invocation, stack)
            turns, typed = relay_on_pipes(own, other, ends_input=not side.may_wait)
            transcript = program.completed(invocation, own.finish(turns))
        first = hear_out(other, transcript.stop, transcript.exit_status, may_wait=side.may_wait)
        said = interactor.completed(side.invocation, other.finish())
    reply = reply_in(said)
    interaction = Interaction(
        typed=typed,
        accepted=None if said.stop is Stop.WAITING else reply.accepted,
        ended_first=first,
        message=reply.message[:_LONGEST_MESSAGE],
        for_staff=reply.for_staff,
    )
    return replace(transcript, interaction=interaction), said, prompts_mattered

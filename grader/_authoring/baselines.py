"""What a program earns that does no work: a silent one, and one for each fixed answer."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from grader._base.text import shorten
from grader._comparing.judging import judge
from grader._comparing.messages import messages_of
from grader._comparing.verdict import Judged
from grader._course.case import Case, dialogue_of, is_interactive, is_piped, joined_lines
from grader._course.suite import Suite
from grader._grading.checker import Checker
from grader._kinds.console import run_of
from grader._kinds.registry import not_run
from grader._marking.points import automatic_score
from grader._marking.run import Status
from grader._mistakes.examples import one_way
from grader._sandbox.transcript import Stop, Transcript

_MOST_ANSWERS = 30


def baseline_scores(suite: Suite, checker: Checker) -> list[tuple[str, float]]:
    """The score of a silent program, and then of each fixed answer from the best paid down.

    Nothing is built. Each is only a transcript, and is taken to pass no test of another kind.
    """
    scripted = (case for case in suite.cases if not is_interactive(case.scenario, suite.settings))
    answers = Counter(_answer_to(case, suite) for case in scripted)
    fixed = [(_name(a), _score(suite, a, checker)) for a, _ in answers.most_common(_MOST_ANSWERS)]
    silent = ("prints nothing", _score(suite, (b"",), checker))
    return [silent, *sorted(fixed, key=lambda pair: -pair[1])]


def _answer_to(case: Case, suite: Suite) -> tuple[bytes, ...]:
    if is_piped(case.scenario, suite.settings):
        return (joined_lines(case.expected.lines, case.expected.final_newline).encode(),)
    turns = dialogue_of(case, suite.settings).turns
    return tuple(joined_lines(one_way(items, None, set())).encode() for items in turns)


def _name(answer: tuple[bytes, ...]) -> str:
    return f'always prints "{shorten(" ".join(b" ".join(answer).decode().split()), 60)}"'


def _score(suite: Suite, answer: tuple[bytes, ...], checker: Checker) -> float:
    answers = messages_of(suite).answers

    def judged() -> Iterator[Judged]:
        for case in suite.cases:
            if is_interactive(case.scenario, suite.settings) and any(answer):
                continue  # that is the answer of a case's code
            turns = answer[: len(dialogue_of(case, suite.settings).turns)]
            run = Transcript(turns=turns, stop=Stop.EXITED if turns == answer else Stop.WAITING)
            judgement = judge(case, run, suite.settings, checker(case, run), answers)
            yield Judged(case, run, judgement)

    run = run_of(suite, suite, list(judged()))
    ran = {case.id for case in run.cases}
    unmet = (case for case in not_run(suite, Status.NO_SUBMISSION, "").cases if case.id not in ran)
    return automatic_score(suite.settings, replace(run, cases=(*run.cases, *unmet)))

"""One built program put through an assignment's cases."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache

from msgspec import Struct

from grader._base.cache import digest
from grader._judge.judging import judge
from grader._run.patience import play_all
from grader._run.session import Session
from grader._run.transcript import Transcript
from grader._score.mistakes import Judged
from grader._suite.case import Case, arguments_for
from grader._suite.scenario import Scenario
from grader._suite.settings import Settings


class Record(Struct):
    """All that has been learnt by running one program."""

    transcripts: dict[str, Transcript] = {}  # by `key_of` the case
    distrusts_warm: bool = False


def key_of(case: Case, settings: Settings) -> str:
    """Only what the program is given, so new titles, points or expected output rerun nothing."""
    scenario = case.scenario
    return digest(arguments_for(settings, scenario), scenario.files, scenario.stdin)


def try_cases(
    cases: Sequence[Case],
    settings: Settings,
    record: Record,
    open_session: Callable[[], AbstractContextManager[Session]],
    on_progress: Callable[[], None] = lambda: None,
) -> list[Judged]:
    """Run whatever the record lacks. A session is opened only if something does."""
    keys = [key_of(case, settings) for case in cases]
    groups: dict[str, dict[str, Case]] = {}
    for key, case in zip(keys, cases, strict=True):
        groups.setdefault(case.group, {})[key] = case
    scenarios = {name: {k: c.scenario for k, c in own.items()} for name, own in groups.items()}
    done = record.transcripts

    def judged(case: Case, transcript: Transcript) -> Judged:
        return Judged(case, transcript, judge(case.expected, transcript, settings))

    with _on_demand(open_session) as session:

        def play(scenario: Scenario, cut_after: float | None) -> Transcript:
            return session().play(scenario, fresh=record.distrusts_warm, cut_after=cut_after)

        while True:
            for _ in play_all(play, scenarios, done):
                on_progress()
            results = [judged(case, done[key]) for key, case in zip(keys, cases, strict=True)]
            confirmed = {
                each.symptom for each in results if each.failed and not each.transcript.warm
            }
            for key, each in zip(keys, results, strict=True):
                if each.failed and each.transcript.warm and each.symptom not in confirmed:
                    confirmed.add(each.symptom)
                    done[key] = session().play(each.case.scenario, fresh=True)
                    if judge(each.case.expected, done[key], settings) != each.judgement:
                        break
            else:
                return results
            record.distrusts_warm = True
            for key in [key for key, transcript in done.items() if transcript.warm]:
                del done[key]


@contextmanager
def _on_demand(
    open_session: Callable[[], AbstractContextManager[Session]],
) -> Iterator[Callable[[], Session]]:
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(open_session()))

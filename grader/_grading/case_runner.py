"""Putting one built program through cases. Every case gets its full limits, in any order."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import cache

from grader._base.cache import digest
from grader._comparing.messages import messages_of
from grader._comparing.verdict import Judged, Judgement
from grader._course.case import Case
from grader._grading.job import Job, Transcripts
from grader._mistakes.symptoms import symptom_of
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.transcript import Transcript

# A program that has slept for this long gets several sandboxes, so that its pauses overlap.
_SECONDS_ASLEEP_BEFORE_OVERLAP = 1.0
_OVERLAPPING_SLEEPERS = 8


@dataclass
class CaseRunner:
    job: Job
    transcripts: Transcripts  # what is known already; it is added to
    invocation_for: Callable[[Case], Invocation]
    judge: Callable[[Case, Transcript], Judgement]
    open_runner: Callable[[bool], AbstractContextManager[Runner]]  # given True, in a new sandbox
    on_progress: Callable[[], None] = lambda: None
    trusts_shortcuts: bool = True
    _hangs: int = 0

    def run(self, cases: Sequence[Case]) -> list[Judged]:
        """The cases judged, less any that were left after the job's `most_hangs`."""
        invocations = [self.invocation_for(case) for case in cases]
        keys = [digest(invocation) for invocation in invocations]
        by_key = dict(zip(keys, invocations, strict=True))
        with ExitStack() as stack:
            # Opened only if something has to be run.
            runner = cache(lambda: stack.enter_context(self.open_runner(False)))
            # In a sandbox of its own, so that a warm JVM can stay.
            plain = cache(lambda: stack.enter_context(self.open_runner(True)))
            while True:
                self._run_missing(by_key, runner)
                judged = [
                    (key, Judged(case, transcript, self.judge(case, transcript)))
                    for key, case in zip(keys, cases, strict=True)
                    if (transcript := self.transcripts.get(key))
                ]
                if self._failures_are_confirmed(judged, by_key, plain):
                    return [each for _, each in judged]
                self._forget_shortcuts()

    def _run_missing(self, wanted: Mapping[str, Invocation], runner: Callable[[], Runner]) -> None:
        """One after another, until there is a reason to run several at once."""
        missing = self._unknown(wanted)
        known = (self.transcripts[key] for key in wanted if key in self.transcripts)
        has_slept = sum(transcript.seconds_asleep for transcript in known)
        for key in missing:
            self._run_one(runner(), key, wanted[key])
            has_slept += self.transcripts[key].seconds_asleep
            is_sleeper = has_slept > _SECONDS_ASLEEP_BEFORE_OVERLAP
            lanes = max(self.job.cores, _OVERLAPPING_SLEEPERS if is_sleeper else 1)
            if lanes > 1 and not self.job.alone:
                self._run_side_by_side(missing, wanted, lanes)

    def _unknown(self, wanted: Mapping[str, Invocation]) -> Iterator[str]:
        """The keys that have no transcript, for as long as the job may go on hanging."""
        most = self.job.most_hangs
        for key in [key for key in wanted if key not in self.transcripts]:
            if most is not None and self._hangs >= most:
                return
            yield key

    def _run_side_by_side(
        self, missing: Iterator[str], wanted: Mapping[str, Invocation], lanes: int
    ) -> None:
        turn, stopping = threading.Lock(), threading.Event()

        def next_key() -> str | None:
            with turn:
                return None if stopping.is_set() else next(missing, None)

        def lane() -> None:
            with ExitStack() as stack:
                runner = cache(lambda: stack.enter_context(self.open_runner(True)))
                for key in iter(next_key, None):
                    self._run_one(runner(), key, wanted[key])

        with ThreadPoolExecutor(lanes) as pool:
            try:
                for future in [pool.submit(lane) for _ in range(lanes)]:
                    future.result()
            finally:
                stopping.set()

    def _run_one(self, runner: Runner, key: str, invocation: Invocation) -> None:
        self.transcripts[key] = runner.run(invocation, shortcuts=self.trusts_shortcuts)
        self._hangs += self.transcripts[key].stop.is_hang
        self.on_progress()

    def _failures_are_confirmed(
        self,
        judged: Sequence[tuple[str, Judged]],
        invocations: Mapping[str, Invocation],
        runner: Callable[[], Runner],
    ) -> bool:
        """Run one of each kind of failure the plain way, if a shortcut was taken to it."""
        failures = [(key, each) for key, each in judged if each.failed]
        if not any(each.transcript.by_shortcut for _, each in failures):
            return True
        messages = messages_of(self.job.suite)
        symptoms = {key: symptom_of(each, messages) for key, each in failures}
        confirmed = {symptoms[key] for key, each in failures if not each.transcript.by_shortcut}
        for key, each in failures:
            if symptoms[key] not in confirmed:
                confirmed.add(symptoms[key])
                self.transcripts[key] = runner().run(invocations[key], shortcuts=False)
                if self.judge(each.case, self.transcripts[key]) != each.judgement:
                    return False
        return True

    def _forget_shortcuts(self) -> None:
        self.trusts_shortcuts = False
        for key in [key for key, each in self.transcripts.items() if each.by_shortcut]:
            del self.transcripts[key]

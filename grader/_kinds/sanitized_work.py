"""A student's C or C++ program under the sanitizers, for memory tests and for explanations."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing

from msgspec import Struct
from msgspec.structs import replace

from grader._base.cache import digest
from grader._base.errors import HarnessError
from grader._base.text import visible
from grader._comparing.verdict import Judged
from grader._course.case import Case
from grader._course.settings import Group, Limits
from grader._kinds.kind import Subject
from grader._languages.cpp.gcc_family import GccFamily
from grader._languages.cpp.sanitizers.findings import Finding
from grader._languages.cpp.sanitizers.language import Leaks, Sanitized
from grader._languages.cpp.sanitizers.runner import Checked, SanitizedRunner
from grader._languages.cpp.sanitizers.sentences import GIVE_IT_A_VALUE, UNSET_NUMBER, UNSET_VALUE
from grader._running.invocation import Invocation
from grader._sandbox.transcript import Stop, Transcript

# A passing case may take this many times its CPU limit, as the build is also unoptimised.
_SLOWNESS = 30
_REPEATS = 8
_ADDRESS = re.compile(r"-?[0-9a-f]{6,}")
_LIKE_THE_FILLING = re.compile(r"-\d{8}")
_Behaviour = tuple[object, ...]


class _CachedFinding(Struct):
    finding: Finding | None


class SanitizedWork:
    """Runs cases under the sanitizers. It builds only when the cache lacks an answer."""

    def __init__(self, subject: Subject, cases: Sequence[Case]) -> None:
        self._subject, self._cases = subject, cases
        self._stack = ExitStack()
        self._runners: dict[bool, SanitizedRunner] = {}  # by whether unset memory is zeroed

    def close(self) -> None:
        self._stack.close()

    def error_in(self, passed: Judged, group: Group) -> Finding | None:
        """The memory error, if any, in a case that the plain build passes.

        Raises `HarnessError` if the sanitizers cannot finish the case.
        """
        given = self._subject.invocation_for(passed.case)
        if group.limits:
            given = replace(given, limits=group.limits.over(given.limits))
        key = self._key(passed, given, group.must_free)
        return self._cached(key, lambda: self._find_error(passed, given, Leaks(group.must_free)))

    def explanation_of(self, failed: Judged) -> Finding | None:
        """What the sanitizers find in a failing case, given little more time than the case had."""
        given = self._subject.invocation_for(failed.case)
        key = self._key(failed, given, "explanation")
        return self._cached(key, lambda: self._explain(failed, given))

    def _cached(self, key: str, find: Callable[[], Finding | None]) -> Finding | None:
        if not (known := self._subject.cache.get(key, _CachedFinding)):
            known = _CachedFinding(find())
            self._subject.cache.put(key, known)
        return known.finding

    def _key(self, judged: Judged, given: Invocation, purpose: str) -> str:
        subject, case = self._subject, judged.case
        how_judged = repr(case.expected), subject.whole.settings.compare_in(case.group)
        program = subject.program_key, subject.program.entry
        return digest(program, purpose, given, how_judged, subject.whole.checkers)

    def _find_error(self, passed: Judged, given: Invocation, leaks: Leaks) -> Finding | None:
        case, plain = passed.case, _behaviour(passed.transcript)
        checked = self._run(given, leaks, _SLOWNESS)
        filled = checked.transcript
        if checked.finding and checked.is_complete:
            return self._by_its_cause(checked.finding, given, _SLOWNESS)
        if _behaviour(filled) == plain:
            return None
        is_right = self._subject.judge(case, filled).verdict.counts_as_passed
        if not is_right and self._behaviour_if_zeroed(given, filled, _SLOWNESS) == plain:
            return _unset("It passes only while unset memory happens to hold 0")
        if not checked.is_complete:
            how = f"its {filled.stop.value} limit" if filled.stop.is_limit else "an unknown point"
            how = "its stack limit" if checked.finding else how
            raise HarnessError(
                f"a case of the group '{case.group}' passes, but its memory could not be checked: "
                f"under the sanitizers it stopped at {how}. Raise the memory group's `limits`, "
                "or set this score by hand."
            )
        return None

    def _explain(self, failed: Judged, given: Invocation) -> Finding | None:
        plain = failed.transcript
        slowness = 1 if plain.stop.is_limit else 3
        checked = self._run(given, Leaks.IGNORED, slowness)
        # Guard zones use stack, so an overflow counts only if the plain build crashed too.
        if checked.finding:
            counts = checked.is_complete or plain.crash
            return self._by_its_cause(checked.finding, given, slowness) if counts else None
        filled = checked.transcript
        if _behaviour(filled) == _behaviour(plain) or not filled.stop.is_normal:
            return None
        if printed := _printed_unset(filled, plain):
            return printed
        zeroed = self._behaviour_if_zeroed(given, filled, slowness)
        # Two builds lay a program out differently, which shows if it prints an address.
        if zeroed and _ADDRESS.sub("", repr(zeroed)) != _ADDRESS.sub("", repr(_behaviour(filled))):
            return _unset("What it does depends on what happened to be in that memory")
        return None

    def _by_its_cause(self, finding: Finding, given: Invocation, slowness: float) -> Finding:
        """The finding, retold as the use of an unset value if that is its cause.

        A counter that starts unset gives a wild index or an overflow, with numbers that come from
        our own fill pattern. Such an error leaves its line when the fill is 0.
        """
        if not _LIKE_THE_FILLING.search(finding.sentence):
            return finding
        zeroed = self._run(given, Leaks.IGNORED, slowness, zeroed=True)
        is_gone = zeroed.finding.place != finding.place if zeroed.finding else zeroed.is_complete
        if not is_gone:
            return finding
        who = finding.place or "The program"
        sentence = f"{who} uses a number that was computed from a value that was never set"
        return replace(finding, kind=UNSET_VALUE, sentence=sentence, advice=GIVE_IT_A_VALUE)

    def _behaviour_if_zeroed(
        self, given: Invocation, filled: Transcript, slowness: float
    ) -> _Behaviour | None:
        """What the program does with zeros in unset memory, if that alone makes it differ from
        `filled`. Both kinds of run must repeat in turn, so that chance and clocks prove nothing."""

        def behaviour(*, zeroed: bool) -> _Behaviour:
            # Half the time, so that a program at the edge of its limit does not differ by luck.
            time = slowness / 2 if zeroed and filled.stop.is_hang else slowness
            return _behaviour(self._run(given, Leaks.IGNORED, time, zeroed=zeroed).transcript)

        with_zeros = behaviour(zeroed=True)
        if with_zeros[0] in (Stop.CPU_LIMIT, Stop.SLEEP_LIMIT):
            return None
        repeats = (
            behaviour(zeroed=False) == _behaviour(filled) and behaviour(zeroed=True) == with_zeros
            for _ in range(0 if filled.stop.is_hang else _REPEATS)
        )
        return with_zeros if with_zeros != _behaviour(filled) and all(repeats) else None

    def _run(
        self, given: Invocation, leaks: Leaks, slowness: float, *, zeroed: bool = False
    ) -> Checked:
        roomy = replace(given, limits=_with_room(given.limits, slowness))
        return self._runner(zeroed).run(roomy, leaks)

    def _runner(self, zeroed: bool) -> SanitizedRunner:
        if zeroed not in self._runners:
            subject = self._subject
            assert isinstance(subject.language, GccFamily)
            limits = (subject.invocation_for(case).limits for case in self._cases)
            largest = max(limits, key=lambda each: each.disk_mb)
            compiler = self._stack.enter_context(subject.open_compiler(_with_room(largest, 1)))
            language = Sanitized(subject.language, zeroed=zeroed)
            runner = SanitizedRunner(
                language, compiler, subject.project, subject.program, self._cases
            )
            self._runners[zeroed] = self._stack.enter_context(closing(runner))
        return self._runners[zeroed]


def _with_room(limits: Limits, slowness: float) -> Limits:
    """Limits raised to allow for the sanitizers' own time, guard zones, tables and warnings."""
    return replace(
        limits,
        cpu_seconds=limits.cpu_seconds * slowness,
        memory_mb=limits.memory_mb * 4 + 1024,
        stack_mb=max(limits.stack_mb, min(limits.stack_mb * (16 if slowness > 3 else 2), 1024)),
        output_kb=limits.output_kb + 64,
        disk_mb=limits.disk_mb + 32,
    )


def _unset(consequence: str) -> Finding:
    sentence = f"The program uses a value that it never set. {consequence}"
    return Finding(kind=UNSET_VALUE, sentence=sentence, advice=GIVE_IT_A_VALUE)


def _behaviour(transcript: Transcript) -> _Behaviour:
    """The parts of a transcript that a case can judge.

    For a crash or a limit that is only how it stopped, since the output may hold addresses and
    process ids.
    """
    if not transcript.stop.is_normal:
        return (transcript.stop,)
    return transcript.turns, transcript.stop, transcript.exit_status, transcript.files


def _printed_unset(filled: Transcript, plain: Transcript) -> Finding | None:
    """A finding, if the program printed the fill pattern's number and the plain build did not."""
    printed = b"".join(filled.turns).decode(errors="replace")
    number = UNSET_NUMBER.search(printed)
    if not number or number[0] in plain.text:
        return None
    before = re.split(r"[\n\d]", printed[: number.start()])[-1].strip()[-30:]
    where = f', after "{visible(before)}"' if before else ""
    sentence = f"The program prints a number that was never given a value{where}"
    return Finding(kind=UNSET_VALUE, sentence=sentence, advice=GIVE_IT_A_VALUE)

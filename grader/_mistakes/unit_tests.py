"""Telling how a unit test failed: the assertion, the test's line and the student's."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader._base.text import listed, shorten, visible, visible_lines
from grader._comparing.summaries import abnormal_stop
from grader._comparing.verdict import Verdict
from grader._course.settings import Limits
from grader._course.suite import Test
from grader._languages.unit_testing.framework import Ending, Failure, Source
from grader._marking.run import Mistake
from grader._sandbox.transcript import Transcript

_LONGEST_LINE = 300
_MOST_LINES = 14
_MOST_DEFINITIONS = 3
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")  # which differs from run to run
_PYTESTS_ADVICE = re.compile(r"(?m)^.*[Uu]se '?-vv?'? to .*\n?")
_START_OF_A_TEST = re.compile(r"\s*(def |async def |@)|.*\bvoid \w+\(")
_VERDICTS = {
    Ending.NOT_BUILT: Verdict.DID_NOT_BUILD,
    Ending.TIMED_OUT: Verdict.TIME_LIMIT,
    Ending.STOPPED: Verdict.CRASH,
}


@dataclass(frozen=True)
class Told:
    verdict: Verdict
    summary: str
    details: str = ""
    cause: str = ""  # the student's line, if it is what failed


def told(failure: Failure, sources: Mapping[str, Source], limits: Limits) -> Told:
    frames = [(sources[file], line) for file, line in failure.frames if file in sources]
    own = [frame for frame in frames if frame[0].is_own][-1:]
    staff = [frame for frame in frames if not frame[0].is_own]
    if failure.stop.is_limit:
        stop = abnormal_stop(Transcript(turns=(b"",), stop=failure.stop), limits)
        where = [text for frame in own for text in _quoted("Your code was stopped at", *frame)]
        return Told(*stop, visible_lines("\n".join(where)), "".join(s.path for s, _ in own))
    message = _PYTESTS_ADVICE.sub("", _ADDRESS.sub("", failure.message))
    for name in sorted((name for name in sources if name.startswith("/")), key=len, reverse=True):
        message = message.replace(name, sources[name].path)
    first, *rest = (shorten(line, _LONGEST_LINE) for line in message.strip().split("\n"))
    rest = [line for line in rest if line.strip()]
    if failure.ending in (Ending.SKIPPED, Ending.DISABLED):
        first = f"The test was skipped, which is no pass: {first}".removesuffix(": ")
    lines = rest[:_MOST_LINES] + ["…"] * (len(rest) > _MOST_LINES)
    for source, line in dict.fromkeys([*staff[:1], *staff[-1:]]):
        lines += _quoted("The test, at", source, line)
    for source, line in own:
        lines += _quoted("Your code, at", source, line)
    if staff and not own:
        lines += _definitions_used(*staff[0], sources)
    return Told(
        _VERDICTS.get(failure.ending, Verdict.FAILED_TEST),
        visible(first),
        visible_lines("\n".join(lines).strip("\n")),
        "".join(f"{source.path}:{line}" for source, line in own),
    )


def _quoted(lead: str, source: Source, line: int) -> list[str]:
    text = "".join(source.text.split("\n")[line - 1 : line]).strip()
    return [f"{lead} {source.path}:{line}", f"    {shorten(text, _LONGEST_LINE)}"]


def _definitions_used(test: Source, line: int, sources: Mapping[str, Source]) -> Iterator[str]:
    """Say where the student defines the last functions that the test calls up to this line.

    A wrong value leaves no frame in the student's code, so this is the only pointer to it. A name
    that the work defines twice is left out.
    """
    names: list[str] = []
    for text in reversed(test.text.split("\n")[:line]):
        if _START_OF_A_TEST.match(text) and names:
            break
        names += re.findall(r"(\w+)\(", re.sub(r"""(["']).*?\1|#.*|//.*""", "", text))
    own = dict.fromkeys(source for source in sources.values() if source.is_own)
    places = ((name, list(_places_of(name, own))) for name in dict.fromkeys(names))
    known = [(name, *found[0]) for name, found in places if len(found) == 1]
    for name, source, number in reversed(known[:_MOST_DEFINITIONS]):
        yield f"Your {name} is at {source.path}:{number}"


def _places_of(name: str, sources: Iterable[Source]) -> Iterator[tuple[Source, int]]:
    in_java = rf"\s*(?!return|new|else|throw)\w[\w<>\[\],.? ]* {name} ?\([^;]*($|\{{)"
    for source in (each for each in sources if name in each.text):
        header = in_java if source.path.endswith(".java") else rf"\s*(def|class) {name}\b"
        lines = enumerate(source.text.split("\n"), 1)
        yield from ((source, n) for n, text in lines if re.match(header, text[:_LONGEST_LINE]))


def mistakes(failed: Sequence[tuple[Test, Told]]) -> Iterator[Mistake]:
    """Tests that fail with the same words at the same line of the student's are one mistake."""
    alike: dict[object, list[tuple[Test, Told]]] = {}
    for test, each in failed:
        key = test.hidden, each.verdict, each.summary, each.cause or each.details
        alike.setdefault(key, []).append((test, each))
    for group in alike.values():
        (first, said), ids = group[0], [test.id for test, _ in group]
        yield Mistake(
            kind=f"Fails the unit test {first.id}",
            verdict=said.verdict,
            summary=f"{listed(ids)}: {said.summary}",
            cases=tuple(ids),
            details=said.details,
            is_hidden=first.hidden,
        )

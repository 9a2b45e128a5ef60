"""One run in full, beside the expected output or the reference's. All text is safe to print."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from grader._base.text import visible, visible_lines
from grader._comparing.binary import hex_dump
from grader._comparing.matching import output_lines
from grader._comparing.summaries import abnormal_stop
from grader._comparing.verdict import Judged
from grader._course.binary_files import wanted_files
from grader._course.case import (
    Case,
    arguments_for,
    dialogue_of,
    is_interactive,
    is_piped,
    joined_lines,
)
from grader._course.dialogue import FreeText
from grader._course.settings import Settings
from grader._mistakes.examples import one_way
from grader._sandbox.transcript import Stop, Transcript

_END_OF_INPUT = "(end of input)"
_NOT_READ = "(it never reads this)"
_NO_FILE = "(no such file)"


@dataclass(frozen=True)
class Row:
    """One turn of the dialogue, or one written file."""

    heading: str  # what was typed before it, or the file's name
    theirs: str
    yours: str
    differs: bool


@dataclass(frozen=True, kw_only=True)
class Sides:
    case: Case  # a public one, or the student's own
    headline: str
    notes: Sequence[str]
    given: Mapping[str, str]  # each part of the input, by its title
    their_title: str  # empty if there is only the student's side
    rows: Sequence[Row]
    errors: str  # the student's standard error, where that is kept apart

    def text(self) -> str:
        return "\n".join(self._lines()) + "\n"

    def _lines(self) -> Iterator[str]:
        yield from (self.headline, *self.notes)
        for title, text in self.given.items():
            yield from ("", *_block(title, text))
        for row in self.rows:
            yield from ("", row.heading) if row.heading else ("",)
            yield from _block(self.their_title, row.theirs) if self.their_title else ()
            yield from _block(f"Your program{' (differs)' * row.differs}", row.yours)
        yield from ("", *_block("Your standard error", self.errors)) if self.errors else ()


def _block(title: str, text: str) -> list[str]:
    return [f"{title}:", *(f"  {line}" for line in (text.rstrip("\n") or "(nothing)").split("\n"))]


def beside_the_expected(judged: Judged, settings: Settings, details: Sequence[str]) -> Sides:
    """`details` are what else is known of its failure, such as a sanitizer's report."""
    case, ran, said = judged.case, judged.transcript, judged.judgement
    has_a_judge = settings.compare_in(case.group).checker or is_interactive(case.scenario, settings)
    turns = [] if has_a_judge else _expected_turns(judged, settings)
    files = {name: visible_lines(text) for name, text in case.expected.writes.items()}
    files |= {name: hex_dump(f.data, whole=True) for name, f in case.expected.binary_writes.items()}
    # Only the judge knows which differences count.
    wrong = said.difference and (said.difference.file or said.difference.turn)
    rows = [replace(r, differs=key == wrong) for key, r in _rows(case, settings, turns, files, ran)]
    notes = [said.summary, said.hint, *details]
    if settings.slips and judged.failed:
        notes.append("This is just what your program printed, with no slip put right.")
    return Sides(
        case=case,
        headline=f"{case.id} ({visible(case.title)}): {said.verdict.label}",
        notes=list(filter(None, notes)),
        given=_given(case, settings),
        their_title="" if has_a_judge else "Expected",
        rows=rows,
        errors=_text(ran.errors),
    )


def beside_the_reference(
    case: Case, settings: Settings, ran: Transcript, answer: Transcript | None
) -> Sides:
    """Nothing is judged: the rules may allow more than the reference's one answer."""
    turns = list(map(_text, answer.turns)) if answer else []
    files = _written(case, answer) if answer else {}
    rows = [row for _, row in _rows(case, settings, turns, files, ran)]
    ending = _ending(ran, case, settings)
    notes = [f"Your program: {ending}."]
    if answer is None:
        headline = "The reference has no answer to show for this input"
        notes.append("The input may be one that the handout rules out. Try another.")
        rows = [replace(row, differs=False) for row in rows]
    else:
        their_ending = _ending(answer, case, settings)
        notes.append(f"The reference: {their_ending}.")
        if any(row.differs for row in rows):
            headline = "Your output differs from the reference's"
            notes.append("Not every difference is a mistake. The rules say which ones count.")
        elif ending != their_ending:
            headline = "Your output is the same as the reference's, but your program ends otherwise"
        else:
            headline = "Your output is the same as the reference's"
    return Sides(
        case=case,
        headline=headline,
        notes=notes,
        given=_given(case, settings),
        their_title="The reference" if answer else "",
        rows=rows,
        errors=_text(ran.errors),
    )


def _ending(ran: Transcript, case: Case, settings: Settings) -> str:
    if not ran.stop.is_normal:
        return abnormal_stop(ran, settings.limits_in(case.group))[1].rstrip(".")
    if ran.stop is Stop.WAITING:
        return "it waits for more input"
    has_status = case.expected.exit_status is not None
    return f"it ended with status {ran.exit_status}" if has_status else "it ran to its end"


def _given(case: Case, settings: Settings) -> dict[str, str]:
    scenario = case.scenario
    given = {"Arguments": shlex.join(arguments_for(settings, scenario)), "Code": scenario.code}
    # An interactor's input is what the program has to find out.
    if not is_interactive(scenario, settings):
        given["Input"] = joined_lines(scenario.stdin)
    given = {title: text for title, text in given.items() if text}
    given |= {f"The file {name}": text for name, text in scenario.files.items()}
    for name, file in scenario.binary_files.items():
        given[f"The file {name}"] = hex_dump(file.data, whole=True)
    return {visible(title): visible_lines(text) for title, text in given.items()}


def _expected_turns(judged: Judged, settings: Settings) -> list[str]:
    """Where several outputs are right, the one that is most like the program's."""
    case, difference = judged.case, judged.judgement.difference
    if is_piped(case.scenario, settings):
        return [visible_lines("\n".join(case.expected.lines))]
    turns = []
    for index, items in enumerate(dialogue_of(case, settings).turns):
        printed = b"".join(judged.transcript.turns[index : index + 1])
        wanted = difference.expected if difference and difference.turn == index else None
        lines = one_way(items, wanted, set(map(visible, output_lines(printed))))
        if items and isinstance(items[-1], FreeText):
            lines.append("(any prompt)" if items[-1].is_prompt else "(any text)")
        turns.append("\n".join(lines))
    return turns


def _rows(
    case: Case, settings: Settings, turns: Sequence[str], files: Mapping[str, str], ran: Transcript
) -> Iterator[tuple[int | str, Row]]:
    """Each with the number of its turn, or the name of its file."""
    typed = [*case.scenario.stdin, _END_OF_INPUT]
    if is_interactive(case.scenario, settings):
        typed = [*(ran.interaction.typed if ran.interaction else ()), _END_OF_INPUT]
    headings = ["", *(f"> {visible_lines(line)}" for line in typed)]
    for index, (theirs, yours) in enumerate(zip_longest(turns, map(_text, ran.turns))):
        left, right = (_NOT_READ if side is None else side for side in (theirs, yours))
        yield index, Row("".join(headings[index : index + 1]), left, right, theirs != yours)
    for name, yours in _written(case, ran).items():
        theirs = files.get(name, _NO_FILE)
        yield name, Row(f"The file {visible(name)}, as written", theirs, yours, theirs != yours)


def _written(case: Case, ran: Transcript) -> dict[str, str]:
    def shown(name: str) -> str:
        if name not in ran.files:
            return _NO_FILE
        if name in case.expected.binary_writes:
            return hex_dump(ran.files[name], whole=True)
        return _text(ran.files[name])

    return {name: shown(name) for name in wanted_files(case.expected)}


def _text(output: bytes) -> str:
    """Less one last newline, which no reader could see."""
    return visible_lines(output.decode(errors="surrogateescape").removesuffix("\n"))

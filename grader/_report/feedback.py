"""What one student is told, on a terminal or in a file. Nothing here shows a hidden case."""

import shlex
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import click

from grader._base.text import counted, points, shorten
from grader._judge.verdict import Judgement, Verdict
from grader._score.results import AssignmentInfo, Example, Mistake, Result, Status

_INDENT = "   "
_MOST_MISTAKES, _EARLIER_LINES, _FILE_LINES = 5, 14, 24
_HEADLINES = {
    Status.DID_NOT_BUILD: "Your program did not build. The first errors:",
    Status.NO_SUBMISSION: "There was nothing to grade.",
    Status.REFUSED: "Your work could not be opened.",
    Status.HARNESS_ERROR: "The grader failed. This is not your fault and costs you nothing.",
}


@dataclass(frozen=True)
class Page:
    """Lays out feedback in styled text. `click.echo` drops the styles where they are unwanted."""

    assignment: AssignmentInfo
    command: Sequence[str] = ("grade", "check")
    width: int = 80
    verbose: bool = False

    def feedback(self, result: Result) -> str:
        return "\n".join(self._feedback(result)) + "\n"

    def replay(self, example: Example, judgement: Judgement) -> str:
        colour = "green" if judgement.verdict is Verdict.PASS else "red"
        lines = [click.style(f"{example.case}: {judgement.verdict.label}", fg=colour, bold=True)]
        lines += self._explanation(judgement.summary, judgement.hint)
        return "\n".join([*lines, "", *self._example(example, whole=True), ""])

    def _explanation(self, summary: str, hint: str) -> list[str]:
        advice = self._wrapped(f"Hint: {hint}", _INDENT) if hint else []
        return self._wrapped(summary, _INDENT) + [click.style(line, fg="cyan") for line in advice]

    def _feedback(self, result: Result) -> Iterator[str]:
        entry = f" ({result.entry})" if result.entry else ""
        yield click.style(f"{self.assignment.name}: {result.student}{entry}", bold=True)
        for repair in result.repairs:
            yield from self._wrapped(f"Note: {repair}.")
        if result.status is not Status.GRADED:
            yield from ("", click.style(_HEADLINES[result.status], fg="red"), "", result.problem)
        else:
            if result.warnings:
                yield from ("", click.style("The compiler warns:", fg="yellow"), result.warnings)
            yield from self._cases(result) if self.verbose else ()
            yield from self._mistakes(result)
            yield from ("", *self._groups(result))
        yield ""
        if result.adjustments:
            yield f"Automatic score: {points(result.automatic_score)}"
        for adjustment in result.adjustments:
            yield from self._wrapped(f"{adjustment.points:+g}: {adjustment.reason}")
        if result.excused:
            yield f"Excused, so this does not count: {result.excused}"
            return
        colour = "green" if result.score == result.max_score else "yellow"
        score = f"Score: {points(result.score)} / {points(result.max_score)}"
        yield click.style(score, fg=colour, bold=True)

    def _wrapped(self, text: str, indent: str = "") -> list[str]:
        return textwrap.wrap(
            text, self.width, initial_indent=indent, subsequent_indent=indent or _INDENT
        )

    def _groups(self, result: Result) -> Iterator[str]:
        widest = max(len(group.name) for group in self.assignment.groups)
        for group in self.assignment.groups:
            own = result.groups[group.name]
            mark = click.style("ok", fg="green") if own.passed == own.cases else "  "
            score = f"{points(own.score):>5} / {points(group.points):<3}"
            line = f"{group.name:<{widest}} {score} {own.passed:>3} of {own.cases:<3} {group.title}"
            yield f"{mark} {shorten(line, self.width - 3)}"

    def _cases(self, result: Result) -> Iterator[str]:
        yield ""
        for case in (case for case in result.cases if not case.hidden):
            colour = "green" if case.verdict is Verdict.PASS else "red"
            yield f"{click.style(f'{case.verdict.label:<17}', fg=colour)} {case.id}"

    def _mistakes(self, result: Result) -> Iterator[str]:
        public = [mistake for mistake in result.mistakes if not mistake.hidden]
        shown = public if self.verbose else public[:_MOST_MISTAKES]
        for number, mistake in enumerate(shown, 1):
            yield from ("", *self._mistake(number, mistake))
        if rest := len(public) - len(shown):
            yield f"\n{counted(rest, 'more mistake')}: mend these first, or use --verbose."
        if hidden := sum(c.hidden and c.verdict is not Verdict.PASS for c in result.cases):
            yield f"\n{counted(hidden, 'hidden case')} failed. Their contents are not shown."

    def _mistake(self, number: int, mistake: Mistake) -> Iterator[str]:
        title = f"{number}. {mistake.verdict.label.capitalize()}"
        if mistake.example:
            title += f" in {counted(len(mistake.cases), 'case')}"
        yield click.style(title, fg="red", bold=True)
        yield from self._explanation(mistake.summary, mistake.hint)
        if mistake.example:
            yield from ("", *self._example(mistake.example, whole=self.verbose), "")
            yield f"{_INDENT}Replay: {shlex.join([*self.command, '--case', mistake.example.case])}"

    def _example(self, example: Example, *, whole: bool) -> Iterator[str]:
        yield from self._wrapped(f"Case: {example.title}", _INDENT)
        if example.arguments:
            yield f"{_INDENT}Arguments: {shlex.join(example.arguments)}"
        for name, text in example.files.items():
            lines = text.removesuffix("\n").split("\n") if text else []
            yield f"{_INDENT}{name}{':' if lines else ' is empty'}"
            if len(lines) > _FILE_LINES and not whole:
                lines[_FILE_LINES:] = ["…"]
            yield from (f"{_INDENT}  {line}" for line in lines)
        earlier = list(example.earlier)
        if len(earlier) > _EARLIER_LINES and not whole:
            typed = [line for is_typed, line in earlier[:-_EARLIER_LINES] if is_typed]
            said = ", ".join(line or "an empty line" for line in typed)
            earlier[:-_EARLIER_LINES] = [(False, f"… after typing {said}" if typed else "…")]
        if earlier or not example.difference:
            yield f"{_INDENT}The dialogue:"
        for is_typed, line in earlier:
            if is_typed:
                yield _INDENT + click.style(f"> {line or '(an empty line)'}", bold=True)
            elif line.startswith("…"):
                yield from self._wrapped(line, f"{_INDENT}  ")
            else:
                yield f"{_INDENT}  {line}"
        if example.difference:
            yield from ("", *self._contrast(example, example.difference.column))
        else:
            yield from (f"{_INDENT}  {line}" for line in example.actual)

    def _contrast(self, example: Example, column: int) -> Iterator[str]:
        left = _side("Expected", example.expected, example.expected_mark, column)
        right = _side("Your program", example.actual, example.actual_mark, column)
        left_width = max(len(text) for text, _ in left)
        if len(_INDENT) + left_width + 3 + max(len(text) for text, _ in right) > self.width:
            yield from (_INDENT + style(text) for text, style in left + right)
            return
        # The two marked lines stand side by side.
        lead = (example.expected_mark or 0) - (example.actual_mark or 0)
        (right if lead > 0 else left)[1:1] = [("", str)] * abs(lead)
        for (text, style), (other, other_style) in zip_longest(left, right, fillvalue=("", str)):
            gap = " " * (left_width - len(text))
            yield f"{_INDENT}{style(text)}{gap} | {other_style(other)}".rstrip()


def _side(
    title: str, lines: Sequence[str], mark: int | None, column: int
) -> list[tuple[str, Callable[[str], str]]]:
    """Lines with their styles apart, so that they can be measured."""
    colour = "green" if title == "Expected" else "red"

    def marked(text: str) -> str:
        return click.style(text, fg=colour, bold=True)

    side: list[tuple[str, Callable[[str], str]]] = [(title, lambda t: click.style(t, bold=True))]
    for index, line in enumerate(lines):
        side.append((f"  {line}", marked if index == mark else str))
        if index == mark:
            side.append((" " * (2 + column) + "^", marked))
    return side

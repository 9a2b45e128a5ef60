"""What one student is told, on a terminal or in a file. Nothing here shows a hidden case."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click

from grader._base.text import counted, points, shorten
from grader._judge.verdict import Judgement, Verdict
from grader._report.example_text import INDENT, ExampleText
from grader._score.results import AssignmentInfo, Example, Mistake, Result, Status

_MOST_MISTAKES = 5
_HEADLINES = {
    Status.DID_NOT_BUILD: "Your program did not build. The first errors:",
    Status.NO_SUBMISSION: "There was nothing to grade.",
    Status.REFUSED: "Your work could not be opened.",
    Status.HARNESS_ERROR: "The grader failed. This is not your fault and costs you nothing.",
}


@dataclass(frozen=True)
class Feedback:
    """Lays out feedback in styled text. `click.echo` drops the styles where they are unwanted."""

    assignment: AssignmentInfo
    command: Sequence[str] = ("./grade", "check", "YOUR_FOLDER")  # as in the kit's folder
    width: int = 80
    verbose: bool = False
    encoding: str = "utf-8"

    def text(self, result: Result) -> str:
        return "\n".join(self._lines(result)) + "\n"

    def plain_text(self, result: Result) -> str:
        return click.unstyle(self.text(result))

    def replay(self, example: Example, judgement: Judgement) -> str:
        colour = "green" if judgement.verdict is Verdict.PASS else "red"
        lines = [click.style(f"{example.case}: {judgement.verdict.label}", fg=colour, bold=True)]
        lines += self._explanation(judgement.summary, judgement.hint)
        whole = ExampleText(self.width, self.encoding, whole=True)
        return "\n".join([*lines, "", *whole.lines(example), ""])

    @property
    def _layout(self) -> ExampleText:
        return ExampleText(self.width, self.encoding, whole=self.verbose)

    def _explanation(self, summary: str, hint: str) -> list[str]:
        advice = self._layout.wrapped(f"Hint: {hint}", INDENT) if hint else []
        return self._layout.wrapped(summary, INDENT) + [click.style(a, fg="cyan") for a in advice]

    def _lines(self, result: Result) -> Iterator[str]:
        entry = f" ({result.entry})" if result.entry else ""
        yield click.style(f"{self.assignment.name}: {result.student}{entry}", bold=True)
        for repair in result.repairs:
            yield from self._layout.wrapped(f"Note: {repair}.")
        if result.status is not Status.GRADED:
            yield from ("", click.style(_HEADLINES[result.status], fg="red"), "", result.problem)
        else:
            if result.warnings:
                yield from ("", click.style("The compiler warns:", fg="yellow"), result.warnings)
            yield from self._cases(result) if self.verbose else ()
            yield from self._mistakes(result)
        if left_out := [case.id for case in result.cases if case.verdict is Verdict.NOT_RUN]:
            yield from ("", *self._not_run(left_out))
        else:
            yield from self._groups(result) if result.status is Status.GRADED else ()
            yield from ("", *self._score(result))

    def _not_run(self, ids: Sequence[str]) -> Iterator[str]:
        yield from self._layout.wrapped(
            f"Your program hung several times, so there is no score, and "
            f"{counted(len(ids), 'case')} did not run: {', '.join(ids)}."
        )
        yield f"Grading runs every case. So does: {shlex.join([*self.command, '--all'])}"

    def _score(self, result: Result) -> Iterator[str]:
        if result.adjustments:
            yield f"Automatic score: {points(result.automatic_score)}"
        for adjustment in result.adjustments:
            yield from self._layout.wrapped(f"{adjustment.points:+g}: {adjustment.reason}")
        if result.excused:
            yield f"Excused, so this does not count: {result.excused}"
            return
        colour = "green" if result.score == result.max_score else "yellow"
        score = f"Score: {points(result.score)} / {points(result.max_score)}"
        yield click.style(score, fg=colour, bold=True)

    def _groups(self, result: Result) -> Iterator[str]:
        yield ""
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
            yield from ("", *self._layout.lines(mistake.example), "")
            yield f"{INDENT}Replay: {shlex.join([*self.command, '--case', mistake.example.case])}"

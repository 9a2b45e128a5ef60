"""What one student is told, on a terminal or in a file. Hidden cases show only if staff say so."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click

from grader._base.text import counted, points, shorten, visible
from grader._comparing.verdict import Judged, Verdict
from grader._course.course import AttemptRule
from grader._course.settings import Settings
from grader._kinds.line_notes import as_details
from grader._marking.results import AssignmentInfo, Grade, Results
from grader._marking.run import Mistake, Slip, Status
from grader._marking.student_view import for_student
from grader._mistakes.examples import example
from grader._reports.course_feedback import attempt_line, late_days_sentences, which_attempt_counts
from grader._reports.example_text import INDENT, ExampleText
from grader._reports.summary import failed_cases
from grader._reports.wording import (
    ONLY_IN_HIDDEN_CASES,
    case_name,
    flag_sentence,
    if_accepted_sentence,
    slip_sentence,
    withheld_sentences,
)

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
    command: Sequence[str] = ()  # how the reader runs `grade check`, if that is known
    width: int = 80
    verbose: bool = False
    encoding: str = "utf-8"
    offers_commands: bool = True  # not to a reader who has no `grade` to run
    # Only `class_feedback` sets these, so that a check or Gradescope never shows a hidden case.
    shows_hidden: bool = False
    attempt_rule: AttemptRule | None = None

    def text(self, result: Grade) -> str:
        shown = for_student(result, shows_hidden=self.shows_hidden)
        return "\n".join(self._lines(shown)) + "\n"

    def plain_text(self, result: Grade) -> str:
        return click.unstyle(self.text(result))

    def replay(self, judged: Judged, settings: Settings) -> str:
        """One case in full, just as it was printed."""
        verdict, summary = judged.judgement.verdict, judged.judgement.summary
        colour = "green" if verdict is Verdict.PASS else "red"
        lines = [click.style(f"{judged.case.id}: {verdict.label}", fg=colour, bold=True)]
        lines += self._explanation([summary], judged.judgement.hint)
        whole = ExampleText(self.width, self.encoding, whole=True)
        return "\n".join([*lines, "", *whole.lines(example(judged, settings, whole=True)), ""])

    @property
    def _layout(self) -> ExampleText:
        return ExampleText(self.width, self.encoding, whole=self.verbose or self.shows_hidden)

    def _explanation(self, facts: Sequence[str], hint: str) -> list[str]:
        lines = [line for fact in facts for line in self._layout.wrapped(fact, INDENT)]
        advice = self._layout.wrapped(f"Hint: {hint}", INDENT) if hint else []
        return lines + [click.style(line, fg="cyan") for line in advice]

    def _lines(self, result: Grade) -> Iterator[str]:
        entry = f" ({result.entry})" if result.entry else ""
        yield click.style(f"{self.assignment.name}: {result.student}{entry}", bold=True)
        for repair in result.repairs:
            yield from self._layout.wrapped(f"Note: {repair}.")
        for flag in result.flag_facts:
            yield from self._layout.wrapped(f"Note: {flag_sentence(flag)}.")
        yield from self._mend(result)
        if result.status is not Status.GRADED:
            yield from ("", click.style(_HEADLINES[result.status], fg="red"), "", result.problem)
        else:
            if result.warnings:
                yield from ("", click.style("The compiler warns:", fg="yellow"), result.warnings)
            yield from self._cases(result) if self.verbose else ()
            yield from self._slips_and_mistakes(result)
        if left_out := [case.id for case in result.cases if case.verdict is Verdict.NOT_RUN]:
            yield from ("", *self._not_run(left_out))
        else:
            yield from self._groups(result) if result.status is Status.GRADED else ()
            yield from self._by_hand(result)
            yield from self._attempts_and_late_days(result)
            yield from ("", *self._score(result))

    def _attempts_and_late_days(self, result: Grade) -> Iterator[str]:
        if result.attempts:
            which = which_attempt_counts(result.attempts, self.attempt_rule)
            yield from ("", *self._layout.wrapped(which))
            yield from (INDENT + attempt_line(attempt) for attempt in result.attempts)
        yield from [""] if result.late_days else []
        for sentence in late_days_sentences(result):
            yield from self._layout.wrapped(sentence)

    def _mend(self, result: Grade) -> Iterator[str]:
        if result.mended:
            yield from ("", "A TA made this change to a copy of your work, and that was graded:")
            yield from ("", textwrap.indent(result.mended.diff, INDENT))

    def _by_hand(self, result: Grade) -> Iterator[str]:
        # An excusal, or a final score that a TA has set, leaves nothing to wait for.
        awaited = (m for m in result.hand_marks if m.score is not None or result.is_unmarked)
        for mark in () if result.excused else awaited:
            score = "not yet marked" if mark.score is None else points(mark.score)
            yield from ("", f"{mark.title}, marked by hand: {score} / {points(mark.points)}")
            for item in mark.items:
                yield from self._layout.wrapped(f"{item.points:+g}: {item.reason}", INDENT)
        for comment in result.comments:
            place = f" on {comment.file}:{comment.line}" if comment.file else ""
            if comment.file and not comment.line:
                place = f" on an earlier version of {comment.file}"
            yield from ("", click.style(f"Comment{place}", bold=True))
            yield from [f"{INDENT}| {comment.source}"] if comment.file else []
            yield textwrap.indent(comment.text, INDENT)

    def _not_run(self, ids: Sequence[str]) -> Iterator[str]:
        names = (case_name(each, self.assignment) for each in ids)
        yield from self._layout.wrapped(
            f"Your program hung several times, so there is no score, and "
            f"{counted(len(ids), 'case')} did not run: {', '.join(names)}."
        )
        command = shlex.join([*self.command, "--all"])
        yield "Grading runs every case." + (f" So does: {command}" if self.offers_commands else "")

    def _score(self, result: Grade) -> Iterator[str]:
        if result.adjustments:
            yield f"Automatic score: {points(result.automatic_score)}"
            if by_hand := sum(mark.score or 0 for mark in result.hand_marks):
                yield f"{by_hand:+g}: marked by hand"
        for adjustment in result.adjustments:
            yield from self._layout.wrapped(f"{adjustment.points:+g}: {adjustment.reason}")
        if result.excused:
            yield f"Excused, so this does not count: {result.excused}"
            return
        if result.is_unmarked:
            yield f"Not final, as hand marks are to come: {points(result.score_so_far)} so far"
            return
        colour = "green" if result.score == result.max_score else "yellow"
        score = f"Score: {points(result.score)} / {points(result.max_score)}"
        yield click.style(score, fg=colour, bold=True)
        if result.awaits_ruling:
            yield if_accepted_sentence(result)
        if self.assignment.rubric and not result.hand_marks:
            more = sum(group.points for group in self.assignment.rubric)
            yield f"A TA marks a further {points(more)} points by hand."

    def _groups(self, result: Grade) -> Iterator[str]:
        yield ""
        widest = max(len("slip 1"), *(len(group.name) for group in self.assignment.groups))
        for group in self.assignment.groups:
            own = result.groups[group.name]
            mark = click.style("ok", fg="green") if own.passed == own.cases else "  "
            score = f"{points(own.score):>5} / {points(group.points):<3}"
            line = f"{group.name:<{widest}} {score} {own.passed:>3} of {own.cases:<3} {group.title}"
            yield f"{mark} {shorten(line, self.width - 3)}"
        for number, slip in enumerate(result.slips, 1):
            yield f"   {f'slip {number}':<{widest}} {'-' + points(slip.fee) if slip.fee else 0:>5}"
        if dropped := sum(case.dropped for case in result.cases):
            yield f"\nThis table counts {counted(dropped, 'dropped case')}. Your score does not."
        for sentence in withheld_sentences(result, self.assignment.groups):
            yield from ("", *self._layout.wrapped(sentence))

    def _slips_and_mistakes(self, result: Grade) -> Iterator[str]:
        shows_all = self.verbose or self.shows_hidden
        shown = result.mistakes if shows_all else result.mistakes[:_MOST_MISTAKES]
        # A case's replay command is given once: under its mistake, or else under its first slip.
        replayed = {mistake.example.case for mistake in shown if mistake.example}
        yield from self._slips(result, replayed)
        yield from self._mistakes(result, shown)
        yield from self._hidden_cases(result)
        if notes := [
            n for case in result.cases if case.verdict is Verdict.PASS for n in case.notes
        ]:
            yield from ("", click.style("These findings cost nothing:", fg="yellow"))
            yield textwrap.indent(as_details(notes), INDENT)
        if any(map(self._can_replay, replayed)) and not self.command:
            yield from (
                "",
                "If your course has a kit, replay in its folder, with ./grade for grade.",
            )

    def _slips(self, result: Grade, replayed: set[str]) -> Iterator[str]:
        for number, slip in enumerate(result.slips, 1):
            cost = f"costs {points(slip.fee)}" if slip.fee else "costs nothing more"
            where = f" in {counted(slip.cases, 'case')}," if slip.case else ""
            yield from self._slip(f"Slip {number},{where} {cost}", slip, replayed)
        if result.slips:
            yield from ("", "A slip is charged once. The rest is marked as if it were not there.")
        for slip in result.proposed_slips:
            title = "Proposed as a slip: it earns nothing until a TA rules"
            yield from self._slip(title, slip, replayed)
        for slip in result.slips_left_in:
            title = "A TA has ruled that this wording is wrong, and no slip"
            yield from self._slip(title, slip, replayed)

    def _slip(self, title: str, slip: Slip, replayed: set[str]) -> Iterator[str]:
        yield from ("", click.style(title, fg="yellow", bold=True))
        if not slip.case:
            yield INDENT + ONLY_IN_HIDDEN_CASES
            return
        place = f"The edit is at {slip.written_at}:" if slip.diff else _written_at(slip.written_at)
        yield from self._explanation([slip_sentence(slip), place], "")
        for line in slip.diff:
            yield INDENT + click.style(line, fg="green" if line.startswith("+") else "red")
        if slip.case not in replayed:
            replayed.add(slip.case)
            yield from self._replay_command(slip.case)

    def _cases(self, result: Grade) -> Iterator[str]:
        yield ""
        for case in (case for case in result.cases if not case.hidden):
            colour = "green" if case.verdict is Verdict.PASS else "red"
            name = case_name(case.id, self.assignment)
            yield f"{click.style(f'{case.verdict.label:<17}', fg=colour)} {name}"

    def _mistakes(self, result: Grade, shown: Sequence[Mistake]) -> Iterator[str]:
        for number, mistake in enumerate(shown, 1):
            yield from ("", *self._mistake(number, mistake))
        if rest := len(result.mistakes) - len(shown):
            yield f"\n{counted(rest, 'more mistake')}: fix these first, or use --verbose."

    def _hidden_cases(self, result: Grade) -> Iterator[str]:
        if not (failed := [case for case in failed_cases(result) if case.hidden]):
            return
        headline = f"\n{counted(len(failed), 'hidden case')} failed"
        if not self.shows_hidden:
            yield f"{headline}. Their contents are not shown."
            return
        yield f"{headline}. Course staff have chosen to show them:"
        for case in failed:
            title = visible(self.assignment.cases[case.id].title)
            yield from self._layout.wrapped(f"{case.id} ({title}): {case.verdict.label}", INDENT)
            yield from self._layout.wrapped(case.summary, INDENT * 2)

    def _mistake(self, number: int, mistake: Mistake) -> Iterator[str]:
        title = f"{number}. {mistake.verdict.label.capitalize()}"
        if mistake.example or mistake.cases[1:]:
            title += f" in {counted(len(mistake.cases), 'case')}"
        yield click.style(title, fg="red", bold=True)
        facts = [mistake.summary, _written_at(mistake.written_at), mistake.shows_in]
        if mistake.slips_set_aside:
            facts.append("Your output is shown here with its slips put right.")
        yield from self._explanation(facts, mistake.hint)
        if mistake.details:
            yield from ("", textwrap.indent(mistake.details, f"{INDENT}  "))
        if mistake.example:
            yield from ("", *self._layout.lines(mistake.example), "")
            yield from self._replay_command(mistake.example.case)

    def _can_replay(self, case: str) -> bool:
        """A kit has no hidden cases, even once they are shown."""
        return self.offers_commands and not (
            self.shows_hidden and self.assignment.cases[case].hidden
        )

    def _replay_command(self, case: str) -> Iterator[str]:
        if self._can_replay(case):
            words = [*(self.command or ("grade", "check")), "--case", case]
            yield f"{INDENT}Replay: {shlex.join(words)}"


def class_feedback(results: Results) -> dict[str, Feedback]:
    """By assignment: the feedback that staff hand back after grading."""
    rule = results.course.attempts if results.course else None
    return {
        each.name: Feedback(each, shows_hidden=each.shows_hidden, attempt_rule=rule)
        for each in results.assignments
    }


def _written_at(place: str) -> str:
    return f"That text is written at {place}." if place else ""

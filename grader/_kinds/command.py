"""A staff command, such as a linter, run on a copy of the sources: a group's `command`."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader._base.errors import HarnessError, InputError
from grader._base.facts import Flag, FlagKind
from grader._base.text import counted, listed, shorten, visible, visible_lines
from grader._comparing.verdict import Verdict
from grader._course.command_files import is_hidden_command, paths_in
from grader._course.settings import Group, Settings
from grader._course.suite import Suite, Test, is_hidden
from grader._kinds.kind import OpenCompiler, Subject
from grader._kinds.line_notes import as_details, note_at
from grader._languages.compiler import Compiler
from grader._languages.language import Language
from grader._languages.project import Project
from grader._marking.run import Mistake, Outcome, Run, Status
from grader._staff_command import output, tools
from grader._staff_command.copying import Copy, copy_for
from grader._staff_command.installing import how_to_get
from grader._staff_command.running import CommandResult, run

_MOST_NOTES = 200
_MOST_LINES = 20


def tests(suite: Suite) -> Iterator[Test]:
    has_hidden_files = any(map(is_hidden, suite.command_files))
    for group in (each for each in suite.settings.groups if each.command):
        if not (hidden := is_hidden_command(group)) or has_hidden_files:
            yield Test(group.name, group.name, group.title or group.name, hidden)


def _groups(suite: Suite) -> list[Group]:
    return [suite.group_named(test.group) for test in tests(suite)]


def _command_text(group: Group) -> str:
    return visible(
        group.command.strip() if isinstance(group.command, str) else shlex.join(group.command)
    )


def _files_for(group: Group, suite: Suite) -> Mapping[str, bytes]:
    return (suite if is_hidden_command(group) else suite.public()).command_files


def examine(subject: Subject, suite: Suite, tests: Sequence[Test]) -> list[Run]:
    outcomes, mistakes, flags = [], [], []
    for test in tests:
        outcome, details, doubt = _examine_one(subject, test)
        outcomes.append(outcome)
        if doubt:
            flags.append(Flag(FlagKind.UNDECIDED, (test.id, visible(doubt))))
        if outcome.verdict is not Verdict.PASS and test.id not in suite.dropped:
            mistake = Mistake(
                kind=f"Fails the check: {test.title}",
                verdict=outcome.verdict,
                summary=outcome.summary,
                cases=(test.id,),
                details=details,
                is_hidden=test.hidden,
            )
            mistakes.append(mistake)
    facts = tuple(flags)
    return [
        Run(status=Status.GRADED, cases=tuple(outcomes), mistakes=tuple(mistakes), flag_facts=facts)
    ]


def _examine_one(subject: Subject, test: Test) -> tuple[Outcome, str, str]:
    """The outcome, what to show of a failure, and any doubt for a TA."""
    suite, program, language = subject.whole, subject.program, subject.language
    group = suite.group_named(test.group)
    if language.name != suite.settings.language_name:
        summary = f"`{_command_text(group)}` cannot check a {language.label} program"
        return Outcome(test.id, test.group, Verdict.FAILED_CHECK, test.hidden, summary), "", ""
    project = subject.project.for_entry(program.entry)
    copy = copy_for(group, project, program.sources, program.entry, _files_for(group, suite))
    with subject.open_compiler(suite.settings.limits) as compiler:
        said, passed, doubt = _verdict(group, copy, compiler)
    found = output.findings_in(said.output, copy.own)
    notes = [note_at(project.sources, copy.own[f.path], f.line, f.text) for f in found]
    kept = tuple(notes[:_MOST_NOTES])
    if passed:
        return Outcome(test.id, test.group, Verdict.PASS, test.hidden, notes=kept), "", doubt
    result = (
        f"has {counted(len(notes), 'finding')}" if notes else f"ended with status {said.status}"
    )
    summary = f"`{_command_text(group)}` {result}"
    outcome = Outcome(test.id, test.group, Verdict.FAILED_CHECK, test.hidden, summary, notes=kept)
    return outcome, as_details(notes) or _excerpt(said), ""


def _verdict(group: Group, copy: Copy, compiler: Compiler) -> tuple[CommandResult, bool, str]:
    """Run the command, and give its output, whether the work passes, and any doubt for a TA."""
    said = run(group, copy, compiler)
    if output.has_passed(said):
        return said, True, ""
    if blamed := _faulted_course_files(group, copy, said):
        # The course's files may be all that is wrong, or may have kept a later step from running.
        again = run(group, copy, compiler, aside=blamed)
        given = [path for path in blamed if path in copy.provided]
        doubt = f"the command finds fault with the course's {listed(given)}, and may need it"
        has_findings = bool(output.findings_in(said.output, copy.own))
        is_one_step = len(tools.tools_of(group)) < 2 and not output.runs_a_script(group, copy)
        if given and output.has_passed(again):
            return again, True, doubt * (not is_one_step)
        if given and output.lacks_files(again, copy, given):
            return said, not has_findings, doubt * (not has_findings)
        if is_one_step and not has_findings and output.findings_in(again.output, copy.own):
            # Moving the files caused them, as when imports are sorted by kind.
            return said, True, ""
        said = again
    if output.has_passed(said) or output.findings_in(said.output, copy.own):
        return said, output.has_passed(said), ""
    if path := output.file_not_understood(said):
        return said, True, f"the tool could not parse {path}"
    if fault := output.fault_in(said, copy):
        # The message of a harness error can reach a student, so it must not quote a hidden script's
        # output.
        shown = "" if is_hidden_command(group) else f":\n{_excerpt(said)}"
        raise HarnessError(f"the command of the group '{group.name}' {fault}{shown}")
    return said, False, ""


def _faulted_course_files(group: Group, copy: Copy, said: CommandResult) -> list[str]:
    """The course's files that the command finds fault with, and that can be set aside."""
    named = (path for path, _ in paths_in(group) if path in copy.command_files)
    return output.faulted_among(said.output, list(dict.fromkeys([*copy.provided, *named])))


def _excerpt(said: CommandResult) -> str:
    lines = said.output.split("\n")
    if lines[_MOST_LINES:]:
        lines = [*lines[: _MOST_LINES // 2], "…", *lines[-_MOST_LINES // 2 :]]
    return visible_lines("\n".join(shorten(line, 200) for line in lines))


def folders_to_show(settings: Settings) -> Iterator[Path]:
    return tools.paths_to_show(settings)


def missing_tools(suite: Suite) -> Iterator[tuple[Group, str]]:
    """Each group whose command cannot be run on this machine, with a sentence that says why."""
    for group in _groups(suite):
        for tool in tools.tools_of(group):
            if not (tools.find(tool) or tool in suite.command_files):
                problem = f"The group '{group.name}' runs {tool}, which is not installed here."
                yield group, f"{problem} {how_to_get(tool)}"


def require_tools(suite: Suite, language: Language, open_compiler: OpenCompiler) -> None:
    """Try each command on a small program, which stands in for every source that it names."""
    for _, problem in missing_tools(suite):
        raise InputError(f"Nothing was graded. {problem}")
    entry, text = next(iter(language.echo_program.items()), (f"main{language.suffixes[0]}", ""))
    for group in _groups(suite):
        named = (p for p, is_run in paths_in(group) if p.endswith(language.suffixes) and not is_run)
        sources = dict.fromkeys([entry, *(path.replace("*", "any") for path in named)], text)
        data = {path: content for path, content in suite.provided.items() if path not in sources}
        project = Project(sources, data, frozenset(data))
        copy = copy_for(group, project, sources, entry, _files_for(group, suite))
        with open_compiler(suite.settings.limits) as compiler:
            said = run(group, copy, compiler)
            if own := [
                path
                for path in _faulted_course_files(group, copy, said)
                if path in copy.command_files
            ]:
                said = run(group, copy, compiler, aside=own)
        if fault := output.fault_in_trial(said, copy, group):
            raise InputError(
                f"Nothing was graded. The command of the group '{group.name}' {fault}:\n"
                f"$ {_command_text(group)}\n{_excerpt(said)}\n"
                "Put it right in assignment.yaml or in that file. It runs in a sandbox, which has "
                "only the tools and files that the command names, and those in `command_files`."
            )


def for_the_spec(suite: Suite) -> Iterator[str]:
    for group in _groups(suite):
        yield (
            f"The group {group.name} runs `{_command_text(group)}` on a copy of your source "
            "files, and passes if that ends with status 0. Only the course's configuration "
            "applies, and no comment turns it off for a whole file. Findings in the course's files "
            "are free."
        )

"""Running a program under the sanitizers."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader._base.errors import HarnessError
from grader._course.case import Case
from grader._languages.case_code import CodeBuilds, ProgramRunner
from grader._languages.compiler import Compiler
from grader._languages.cpp.sanitizers import reports
from grader._languages.cpp.sanitizers.findings import Finding, Scene
from grader._languages.cpp.sanitizers.language import REPORT_FILE, Leaks, Sanitized
from grader._languages.cpp.sanitizers.sentences import finding_of
from grader._languages.libraries import build_again
from grader._languages.program import BuildFailure, Program
from grader._languages.project import Project
from grader._running.invocation import Invocation
from grader._sandbox.transcript import Stop, Transcript

_MOST_REPORT_BYTES = 1 << 17


@dataclass(frozen=True)
class Checked:
    transcript: Transcript
    finding: Finding | None
    is_complete: bool  # it was watched for as long as it can be, so no finding means no error


class SanitizedRunner:
    """One program, built again with the sanitizers, in the compiler's sandbox."""

    def __init__(
        self,
        language: Sanitized,
        compiler: Compiler,
        project: Project,
        program: Program,
        cases: Iterable[Case] = (),
    ) -> None:
        """Build the program for these `cases`, or with none for its main."""
        cases = list(cases)
        if not (cases and all(case.scenario.code for case in cases)):  # those get their own build
            built = build_again(language, compiler, project, program)
            if isinstance(built, BuildFailure):
                raise HarnessError(
                    f"the program does not build with the sanitizers:\n{built.errors}"
                )
            program = built
        self._language, self._compiler, self._project = language, compiler, project
        builds = CodeBuilds(language, project, program, cases)
        self._runner = ProgramRunner(builds, compiler, quick=False)
        self._places: dict[tuple[object, ...], dict[str, reports.Place]] = {}

    def close(self) -> None:
        self._runner.close()

    def run(self, invocation: Invocation, leaks: Leaks) -> Checked:
        return self._run(invocation, leaks, traces_libraries=False)

    def _run(self, invocation: Invocation, leaks: Leaks, *, traces_libraries: bool) -> Checked:
        self._language.leaks, self._language.traces_libraries = leaks, traces_libraries
        transcript = self._runner.run(invocation)
        if transcript.stop is Stop.NOT_BUILT:
            return Checked(transcript, None, is_complete=False)
        files = self._compiler.sandbox.collect(REPORT_FILE, _MOST_REPORT_BYTES)
        written = files.get(REPORT_FILE, b"").decode(errors="replace")
        if report := reports.gravest_report(written):
            scene = Scene(report, self._places_in(report), self._project)
            finding = finding_of(scene)
            if report.finder == "leak" and not scene.place.file:
                # Finding the caller of a function such as getline slows down every allocation.
                if traces_libraries:  # no line of the program asked for that memory
                    return Checked(transcript, None, is_complete=True)
                traced = self._run(invocation, leaks, traces_libraries=True)
                return traced if traced.is_complete else Checked(transcript, finding, True)
            return Checked(transcript, finding, is_complete=not finding.is_stack_overflow)
        has_ended = transcript.stop is Stop.EXITED and reports.was_checked_to_its_end(written)
        is_waiting = transcript.stop is Stop.WAITING
        return Checked(
            transcript, None, has_ended or is_waiting or reports.was_refused_memory(written)
        )

    def _places_in(self, report: reports.Report) -> dict[str, reports.Place]:
        """The places of a report's addresses. They are kept, as one error shows in many cases."""
        installed = self._runner.installed
        executable = installed.folder / installed.program.target
        addresses = dict.fromkeys(each for stack in report.addresses() for each in stack)
        if (key := (executable, *addresses)) not in self._places:
            self._compiler.sandbox.reset({})
            self._places[key] = reports.places_of(addresses, executable, self._compiler)
        return self._places[key]

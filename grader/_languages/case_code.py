"""Running a program in any case: from its main, or with the case's `code` in place of that."""

import re
import threading
from collections.abc import Iterable
from difflib import get_close_matches

from msgspec.structs import replace

from grader._base.text import listed
from grader._course.case import Case
from grader._languages.compiler import Compiler
from grader._languages.language import InstalledProgram, Language, install
from grader._languages.program import BuildFailure, Program
from grader._languages.project import Project
from grader._languages.source_text import CODE_FILE, code_only, names_called_in, names_in
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.inside.folder import empty
from grader._sandbox.transcript import Transcript, not_built


class CodeBuilds:
    """Each case's code, built with one version of the sources when it is first needed.

    All public code is tried in one build, and all hidden code in another, so that no program that
    a student hears from holds hidden code. Code is said not to build only after failing alone."""

    def __init__(
        self, language: Language, project: Project, program: Program, cases: Iterable[Case]
    ) -> None:
        self.language, self.program = language, program
        self._project = project.for_entry(program.entry)
        self._batches: dict[bool, list[str]] = {False: [], True: []}  # by whether they are hidden
        with_code = [case for case in cases if case.scenario.code]
        self._in_reach = language.names_in_reach(self._project) if with_code else None
        for case in with_code:
            if not self._missing(case.scenario.code, case.expected.uses):
                self._batches[case.hidden].append(case.scenario.code)
        self._built: dict[tuple[str, ...], Program | BuildFailure] = {}
        self._one_at_a_time = threading.Lock()  # cases may run side by side

    def program_for(self, compiler: Compiler, invocation: Invocation) -> Program | Transcript:
        """The program that runs this case's code, or a transcript that says why none builds."""
        code = invocation.code
        if missing := self._missing(code, invocation.uses):
            return not_built(self._not_defined(missing))
        batch = next((each for each in self._batches.values() if code in each), [code])
        batch = list(dict.fromkeys(batch))
        alike = [each for each in batch if names_in(each) == names_in(code)]
        for codes in map(tuple, (batch, alike, [code])):
            with self._one_at_a_time:
                if codes not in self._built:
                    self._built[codes] = self.language.build_with_code(
                        compiler, self._project, self.program, codes
                    )
            if isinstance(built := self._built[codes], Program):
                return built
        assert isinstance(built, BuildFailure)
        return _does_not_compile(built.errors)

    def own_names_called_by(self, code: str) -> tuple[str, ...]:
        """The names that the code calls and this work defines.

        The reference's answer becomes a case's `uses`.
        """
        if not code or self._in_reach is None:
            return ()
        project = self._project
        own = (path for path in project.sources if path not in project.provided)
        defined = {
            n for path in own for n in self.language.definitions(path, project.sources[path])
        }
        return tuple(name for name in names_called_in(code) if name in defined)

    def _missing(self, code: str, uses: Iterable[str]) -> list[str]:
        """The names that the code needs and the work does not define.

        Without this check, a missing `abs` or `Stack` would be found in the language's library.
        """
        if self._in_reach is None:
            return []
        names = names_in(code)
        missing = [name for name in uses if name in names and name not in self._in_reach]
        if missing or not names.isdisjoint(self._in_reach):
            return missing
        called = re.findall(r"([A-Za-z_]\w*)\s*[(.<]", code_only(code)) or sorted(names_in(code))
        wanted = [name for name in dict.fromkeys(called) if name not in self.language.library_names]
        return wanted or list(dict.fromkeys(called)) or ["a function"]

    def _not_defined(self, wanted: list[str]) -> str:
        sentence = f"The case's code uses {listed(wanted, 6)}, which your work does not define"
        if kinds := self.language.nameable_kinds:
            sentence += f" as {kinds}"
        by_lower_case = {name.lower(): name for name in self._in_reach or ()}
        near = (get_close_matches(name.lower(), by_lower_case, 1) for name in wanted)
        if found := [by_lower_case[each[0]] for each in near if each]:
            return f"{sentence}. It has {listed(found)}"
        return sentence


def _does_not_compile(errors: str) -> Transcript:
    """A failed transcript that quotes the first error, without its place in our driver."""
    lines = errors.split("\n")
    wrong = (i for i, line in enumerate(lines) if re.search("error|undefined reference", line))
    first, *rest = lines[next(wrong, 0) :]
    if CODE_FILE in first:
        first = re.sub(r".*?(error: |(?=undefined reference))", "", first, count=1)
    # javac says what it looked for on lines of their own.
    own = "\n".join(rest).partition("error")[0]
    more = re.findall(r"(?m)^\s+((?:symbol|required|found):.*)", own)
    said = "; ".join(" ".join(line.split()) for line in (first, *more))
    return not_built(f"The case's code does not compile with your work: {said}")


class ProgramRunner:
    """A `Runner` for all the cases of one program, in the compiler's sandbox."""

    def __init__(self, builds: CodeBuilds, compiler: Compiler, *, quick: bool) -> None:
        self._builds, self._compiler, self._quick = builds, compiler, quick
        self._current: tuple[InstalledProgram, Runner] | None = None

    def run(self, invocation: Invocation, *, shortcuts: bool = True) -> Transcript:
        program = self._builds.program
        if invocation.code:
            built = self._builds.program_for(self._compiler, invocation)
            if isinstance(built, Transcript):
                return built
            program = built
        elif program.is_library:
            sentence = "The program does not build, so this case cannot start it"
            return not_built(sentence, program.errors_as_a_program)
        if program.codes:
            invocation = replace(invocation, arguments=(str(program.codes.index(invocation.code)),))
        return self._runner_for(program).run(invocation, shortcuts=shortcuts)

    @property
    def installed(self) -> InstalledProgram:
        """The program that was run last."""
        assert self._current
        return self._current[0]

    def _runner_for(self, program: Program) -> Runner:
        if not (self._current and self._current[0].program is program):
            self.close()
            installed, language = install(program, self._compiler), self._builds.language
            make = language.quick_runner if self._quick else language.process_runner
            self._current = installed, make(installed)
        return self._current[1]

    def close(self) -> None:
        current, self._current = self._current, None
        if current:
            installed, runner = current
            runner.close()
            if installed.program.codes:  # which no later run in this sandbox may read
                empty(str(installed.folder))

"""One machine's sandbox, toolchains and cache, proved before anybody is graded on them."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path

from grader._base.cache import PACKAGE, Cache, cache_folder
from grader._base.errors import HarnessError, InputError
from grader._base.files import lay_out
from grader._course.assignment import Assignment
from grader._course.settings import Limits, Settings
from grader._languages.compiler import Compiler, Toolchain
from grader._languages.language import InstalledProgram, Language, limited
from grader._languages.program import Program
from grader._languages.project import Project
from grader._languages.registry import languages_for, own_language
from grader._languages.tools import install_tools, tools_folder
from grader._running.invocation import Invocation
from grader._running.runner import ProcessRunner
from grader._sandbox import resident, system
from grader._sandbox.probe import strongest_setup
from grader._sandbox.sandbox import Sandbox, SandboxSetup
from grader._sandbox.scratch import scratch_folder
from grader._sandbox.transcript import Stop
from grader._sandbox.view import View

NO_CACHE = Cache(None)
_TRIALS = {
    "end": (Stop.EXITED, Limits()),
    "two": (Stop.WAITING, Limits()),
    "crash": (Stop.CRASHED, Limits()),
    "sleep": (Stop.SLEEP_LIMIT, Limits(wall_seconds=0.3)),
    "spin": (Stop.CPU_LIMIT, Limits(cpu_seconds=0.6)),
}


@dataclass
class Worker:
    setup: SandboxSetup
    toolchains: Mapping[str, Toolchain]  # by language
    cache: Cache
    shortcuts: bool  # whether a language's quick runner is used, such as a warm JVM
    checkers: dict[str, tuple[str, Program]] = field(default_factory=dict)  # see `checker.py`
    _prepared: set[str] = field(default_factory=set)
    _proved: set[str] = field(default_factory=set)

    def toolchain(self, language: Language) -> Toolchain:
        if language.name not in self.toolchains:
            raise InputError(
                f"No {language.label} compiler was found, so nothing was graded. "
                f"{language.how_to_get} Then run `grade doctor`."
            )
        return self.toolchains[language.name]

    @contextmanager
    def compiler(
        self, language: Language, limits: Limits, *, alone: bool = False
    ) -> Iterator[Compiler]:
        """A language's toolchain, in a new sandbox."""
        with Sandbox(self.setup, limits.disk_mb, alone=alone) as sandbox:
            tools = tools_folder(self.setup, language)
            yield Compiler(sandbox, self.toolchain(language), tools, self.shortcuts and not alone)

    def prepare(self, languages: Iterable[Language], *, prove: bool = True) -> None:
        """Do what these languages need once a run, before any job."""
        if not self._prepared and not self.setup.job_control and not self._proc_shows_reads():
            self.setup = replace(self.setup, job_control=True)
        for language in languages:
            if language.name not in self._prepared:
                with self._explaining(language):
                    install_tools(self.setup, language, self.toolchain(language))
                self._prepared.add(language.name)
            if prove:
                self.prove(language)

    def prove(self, language: Language) -> None:
        """Build and run a program that is known to be right, exactly as a student's would be."""
        if language.name in self._proved or not language.echo_program:
            return
        with self._explaining(language), self.compiler(language, Limits(), alone=True) as compiler:
            language.require_usable_settings(compiler)
            # Without the course's flags, which may forbid something that our program does.
            plain = languages_for(None).get(language.name, language)
            build = plain.build_all(compiler, Project(language.echo_program))
            if not build.programs:
                raise HarnessError(build.failures[0].errors)
            runner = plain.process_runner(install(build.programs[0], compiler))
            said = runner.run(Invocation(typed=("hello",), end_of_input=True))
            if not said.succeeded or said.turns[0] or said.text != "hello\n":
                raise HarnessError(f"its run ended as '{said.stop.value}', with: {said.text[:500]}")
        if not system.is_tested():
            self.prove_verdicts(language)
        self._proved.add(language.name)

    def prove_verdicts(self, language: Language) -> None:
        """Show that a dialogue, a hang and a crash are each seen for what they are."""
        if not language.trial_program:
            return
        with self._explaining(language), self.compiler(language, Limits(), alone=True) as compiler:
            build = languages_for(None)[language.name].build_all(
                compiler, Project(language.trial_program)
            )
            if not build.programs:
                raise HarnessError(build.failures[0].errors)
            runner = language.process_runner(install(build.programs[0], compiler))
            for last, (stop, limits) in _TRIALS.items():
                said = runner.run(Invocation(typed=("one", last), limits=limits))
                if said.stop is not stop or said.turns[:2] != (b"Word?", b"one\nWord?"):
                    raise HarnessError(
                        f"a run that should end as '{stop.value}' ended as '{said.stop.value}', "
                        f"with: {said.text[:300]!r}. Grades from this machine could be wrong."
                    )

    def _proc_shows_reads(self) -> bool:
        invocation = Invocation(limits=Limits(wall_seconds=0.3))
        command = limited(["/bin/sh", "-c", "read line"], invocation)
        with (
            Sandbox(self.setup, alone=True) as sandbox,
            closing(ProcessRunner(sandbox, lambda _: command, lambda same: same)) as runner,
        ):
            return runner.run_live(invocation, lambda _: None).stop is Stop.WAITING

    @contextmanager
    def _explaining(self, language: Language) -> Iterator[None]:
        toolchain = self.toolchain(language)
        try:
            yield
        except HarnessError as error:
            raise HarnessError(
                f"{toolchain.version} ({toolchain.executable}) cannot build and run a simple "
                f"{language.label} program, so nothing was graded:\n{error}\n{language.how_to_get}"
            ) from error


def install(program: Program, compiler: Compiler) -> InstalledProgram:
    """Put a program's files where the compiler's sandbox can run them."""
    programs = compiler.sandbox.program
    folder = programs / str(len(list(programs.iterdir())))
    lay_out(programs, {f"{folder.name}/{name}": data for name, data in program.files.items()})
    return InstalledProgram(program, folder, compiler)


@contextmanager
def open_worker(
    assignments: Sequence[Assignment],
    secrets: Iterable[Path] = (),
    *,
    cache: Cache = NO_CACHE,
    unguarded: bool = False,
    shortcuts: bool = True,
) -> Iterator[Worker]:
    """Sandboxes see neither the assignments, their references, nor the `secrets`."""
    hidden = list(secrets)
    for assignment in assignments:
        hidden += [assignment.folder, *_reference_places(assignment)]
    settings = [assignment.settings for assignment in assignments]
    with open_bare_worker(settings, hidden, unguarded=unguarded) as worker:
        yield replace(worker, cache=cache, shortcuts=shortcuts)


@contextmanager
def open_bare_worker(
    settings: Sequence[Settings], secrets: Iterable[Path] = (), *, unguarded: bool = False
) -> Iterator[Worker]:
    """For a machine that need not hold the assignments' folders."""
    languages = languages_for(None) | {each.name: each for each in map(own_language, settings)}
    found = {name: language.find_toolchain() for name, language in languages.items()}
    toolchains = {name: toolchain for name, toolchain in found.items() if toolchain}
    is_checkout = (PACKAGE.parent / "pyproject.toml").exists()
    hidden = [PACKAGE.parent if is_checkout else PACKAGE, cache_folder(), *secrets]
    with scratch_folder() as scratch:
        prefixes = [prefix for toolchain in toolchains.values() for prefix in toolchain.prefixes]
        setup = strongest_setup(View.of(prefixes, hidden), scratch, unguarded=unguarded)
        job_control = (
            os.environ.get("GRADE_READINESS") == "portable" or not system.might_show_reads()
        )
        try:
            yield Worker(replace(setup, job_control=job_control), toolchains, NO_CACHE, True)
        finally:
            resident.discard_all()


def _reference_places(assignment: Assignment) -> list[Path]:
    reference = assignment.settings.reference
    if reference is None or reference.solution:
        return [assignment.folder / reference.solution] if reference else []
    spec = find_spec(reference.package.partition(".")[0])
    return [Path(place) for place in (spec and spec.submodule_search_locations) or ()]

"""One machine's sandbox, toolchains and cache, proved before anybody is graded on them."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path

from grader._base.cache import PACKAGE, Cache, cache_folder
from grader._base.errors import HarnessError, InputError
from grader._course.assignment import Assignment
from grader._course.settings import Limits, Settings
from grader._grading import proofs
from grader._grading.proofs import Proof
from grader._kinds.registry import folders_to_show
from grader._languages.compiler import Compiler, Toolchain
from grader._languages.language import Language, install, limited
from grader._languages.program import Program
from grader._languages.project import Project
from grader._languages.registry import languages_for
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
    toolchains: Mapping[str, Toolchain]  # by each language's `toolchain_key`
    cache: Cache
    shortcuts: bool  # whether a language's quick runner is used, such as a warm JVM
    why_missing: Mapping[str, str] = field(default_factory=dict)  # where a language could say
    checkers: dict[str, tuple[str, Program]] = field(default_factory=dict)  # see `checker.py`
    ready_for: set[str] = field(default_factory=set)  # see `preparing.py`
    _prepared: set[str] = field(default_factory=set)
    _proved: set[str] = field(default_factory=set)
    _taken_on_trust: set[str] = field(default_factory=set)  # as an earlier run proved them

    def has_toolchain(self, language: Language) -> bool:
        return language.toolchain_key in self.toolchains

    def toolchain(self, language: Language) -> Toolchain:
        if why := self.why_missing.get(language.toolchain_key):
            raise InputError(why)
        if not self.has_toolchain(language):
            raise InputError(
                f"No {language.label} compiler was found, so nothing was graded. "
                f"{language.how_to_get} Then run `grade doctor`."
            )
        return self.toolchains[language.toolchain_key]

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
            if language.toolchain_key not in self._prepared:
                with self._explaining(language):
                    install_tools(self.setup, language, self.toolchain(language))
                self._prepared.add(language.toolchain_key)
            key = _proof_key(language)
            if prove and key not in self._proved | self._taken_on_trust:
                if self._proof_of(language).is_remembered():
                    self._taken_on_trust.add(key)
                else:
                    self.prove(language)

    def _proof_of(self, language: Language) -> Proof:
        settings = language.settings and language.settings.without_staff_policy()
        what = language.name, self.toolchain(language).fingerprint, settings
        return Proof(self.setup.isolation, *what, self.setup.job_control, self.shortcuts)

    def rule_out_our_fault(self, language: Language) -> None:
        """Prove the toolchain now, if only an earlier run has. It may have lost a part since, and
        a program must not be blamed for that."""
        if _proof_key(language) not in self._taken_on_trust:
            return
        proved_here = resident.kept(("proofs", self.setup.scratch), _ProvedHere).keys
        if _proof_key(language) not in proved_here:
            self.prove(language)
            proved_here.add(_proof_key(language))

    def prove(self, language: Language) -> None:
        """Build and run a program that is known to be right, exactly as a student's would be."""
        if _proof_key(language) in self._proved or not language.echo_program:
            return
        try:
            self._run_the_proof(language)
        except (HarnessError, InputError):
            proofs.forget_all()
            raise
        self._proved.add(_proof_key(language))
        self._proof_of(language).remember()

    def _run_the_proof(self, language: Language) -> None:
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
        if (proof := Proof(self.setup.isolation, "/proc shows reads")).is_remembered():
            return True
        invocation = Invocation(limits=Limits(wall_seconds=0.3))
        command = limited(["/bin/sh", "-c", "read line"], invocation)
        with (
            Sandbox(self.setup, alone=True) as sandbox,
            closing(ProcessRunner(sandbox, lambda _: command, lambda same: same)) as runner,
        ):
            if shows := runner.run_live(invocation, lambda _: None).stop is Stop.WAITING:
                proof.remember()
        return shows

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


@dataclass
class _ProvedHere:
    """The toolchains that this process has proved. The worker cannot hold them, as each job brings
    a new copy of it."""

    keys: set[str] = field(default_factory=set)

    def close(self) -> None:
        self.keys.clear()


def _proof_key(language: Language) -> str:
    """Each assignment apart, as its flags, packages and limits are proved too."""
    return f"{language.toolchain_key} {language.settings.name if language.settings else ''}"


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
    toolchains, why_missing = _find_toolchains(settings)
    is_checkout = (PACKAGE.parent / "pyproject.toml").exists()
    hidden = [PACKAGE.parent if is_checkout else PACKAGE, cache_folder(), *secrets]
    with scratch_folder() as scratch:
        prefixes = [prefix for toolchain in toolchains.values() for prefix in toolchain.prefixes]
        prefixes += [folder for each in settings for folder in folders_to_show(each)]
        setup = strongest_setup(View.of(prefixes, hidden), scratch, unguarded=unguarded)
        job_control = (
            os.environ.get("GRADE_READINESS") == "portable" or not system.might_show_reads()
        )
        try:
            setup = replace(setup, job_control=job_control)
            yield Worker(setup, toolchains, NO_CACHE, True, why_missing)
        finally:
            resident.discard_all()


def _find_toolchains(settings: Sequence[Settings]) -> tuple[dict[str, Toolchain], dict[str, str]]:
    """Those that there are, and why some are missing, which is an error only if they are used."""
    every = (language for each in (None, *settings) for language in languages_for(each).values())
    toolchains, why_missing = {}, {}
    for key, language in {language.toolchain_key: language for language in every}.items():
        try:
            if toolchain := language.find_toolchain():
                toolchains[key] = toolchain
        except InputError as error:
            why_missing[key] = str(error)
    return toolchains, why_missing


def _reference_places(assignment: Assignment) -> list[Path]:
    reference = assignment.settings.reference
    if reference is None or reference.solution:
        return [assignment.folder / reference.solution] if reference else []
    spec = find_spec(reference.package.partition(".")[0])
    return [Path(place) for place in (spec and spec.submodule_search_locations) or ()]

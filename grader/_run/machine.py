"""What this machine offers for one run, proved before anybody is graded on it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from grader._base.cache import PACKAGE, cache_folder
from grader._base.errors import HarnessError, InputError
from grader._build.building import build_all
from grader._build.language import Language, Program, Toolchain, Workshop, limited
from grader._build.languages import LANGUAGES
from grader._build.tools import install_tools, tools_folder
from grader._run import readiness
from grader._run.conversation import State
from grader._run.fresh import play_fresh
from grader._run.session import Session
from grader._run.transcript import End
from grader._sandbox.box import Sandbox, Site
from grader._sandbox.probe import strongest_site
from grader._sandbox.scratch import scratch_folder
from grader._sandbox.view import View
from grader._suite.assignment import Assignment
from grader._suite.scenario import Scenario
from grader._suite.settings import Group, Limits, Settings


@dataclass(frozen=True)
class Machine:
    site: Site
    toolchains: Mapping[str, Toolchain]
    warm: bool
    job_control: bool

    def toolchain(self, language: Language) -> Toolchain:
        if language.name not in self.toolchains:
            raise InputError(
                f"No {language.label} compiler was found, so nothing was graded. "
                f"{language.how_to_get} Then run `grade doctor`."
            )
        return self.toolchains[language.name]

    @contextmanager
    def workshop(
        self, language: Language, limits: Limits, *, alone: bool = False
    ) -> Iterator[Workshop]:
        with Sandbox(self.site, limits.disk_mb) as box:
            yield Workshop(box, self.toolchain(language), tools_folder(self.site, language), alone)

    def session(
        self, language: Language, workshop: Workshop, program: Program, settings: Settings
    ) -> closing[Session]:
        return closing(
            Session(
                language, workshop, program, settings, job_control=self.job_control, warm=self.warm
            )
        )

    def ready_for(self, languages: Iterable[Language], *, prove: bool = True) -> "Machine":
        machine = replace(self, job_control=self.job_control or not self._proc_shows_reads())
        for language in languages:
            with _explaining(language, self.toolchain(language)):
                install_tools(self.site, language, self.toolchain(language))
            if prove:
                machine.prove(language)
        return machine

    def prove(self, language: Language) -> None:
        """Build and run a program that is known to be right, exactly as a student's would be."""
        settings = Settings(name="echo", language=language.name, groups=(Group("echo", 1),))
        with (
            _explaining(language, self.toolchain(language)),
            self.workshop(language, settings.limits, alone=True) as workshop,
        ):
            build = build_all(language, workshop, language.echo_program)
            if not build.programs:
                raise HarnessError(build.failures[0].errors)
            with self.session(language, workshop, build.programs[0], settings) as session:
                said = session.play(Scenario(stdin=("hello",)), fresh=True)
            if (said.turns, said.end) != ((b"", b"hello\n"), End.EXITED):
                printed = b"".join(said.turns).decode(errors="replace")[:500]
                raise HarnessError(f"it {said.end.value} {said.cause} after printing: {printed}")

    def _proc_shows_reads(self) -> bool:
        command = limited(["/bin/sh", "-c", "read line"], Limits(wall_seconds=0.3))
        with Sandbox(self.site) as box:
            played = play_fresh(box, command, lambda _: None, 4096, job_control=False, alone=True)
        return played.talk.state is State.READING


@contextmanager
def _explaining(language: Language, toolchain: Toolchain) -> Iterator[None]:
    try:
        yield
    except HarnessError as error:
        raise HarnessError(
            f"{toolchain.version} ({toolchain.compiler}) cannot build and run a simple "
            f"{language.label} program, so nothing was graded:\n{error}\n{language.how_to_get}"
        ) from error


@contextmanager
def open_machine(
    assignments: Iterable[Assignment],
    secrets: Iterable[Path] = (),
    *,
    unguarded: bool = False,
    warm: bool = True,
) -> Iterator[Machine]:
    """Sandboxes see neither the assignments, their references, nor the `secrets`."""
    found = {name: language.find_toolchain() for name, language in LANGUAGES.items()}
    toolchains = {name: toolchain for name, toolchain in found.items() if toolchain}
    is_checkout = (PACKAGE.parent / "pyproject.toml").exists()
    hidden = [PACKAGE.parent if is_checkout else PACKAGE, cache_folder(), *secrets]
    for assignment in assignments:
        hidden += [assignment.folder, *_reference_places(assignment)]
    with scratch_folder() as scratch:
        prefixes = [prefix for toolchain in toolchains.values() for prefix in toolchain.prefixes]
        site = strongest_site(View.of(prefixes, hidden), scratch, unguarded=unguarded)
        job_control = os.environ.get("GRADE_READINESS") == "portable" or not readiness.might_work()
        yield Machine(site, toolchains, warm, job_control)


def _reference_places(assignment: Assignment) -> list[Path]:
    reference = assignment.settings.reference
    if reference is None or reference.solution:
        return [assignment.folder / reference.solution] if reference else []
    spec = find_spec(reference.package.partition(".")[0])
    return [Path(place) for place in (spec and spec.submodule_search_locations) or ()]

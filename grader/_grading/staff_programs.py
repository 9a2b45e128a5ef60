"""Building a program of the staff's: a checker, an interactor, a generator or a validator."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from grader._base.errors import InputError
from grader._base.text import decode
from grader._course.settings import CustomLanguage, Limits, Settings
from grader._grading.worker import Worker
from grader._intake.submission import Sources
from grader._languages.custom.language import Custom
from grader._languages.language import Language, install
from grader._languages.program import Program
from grader._languages.project import Project, assemble
from grader._languages.registry import language_of, languages_for, source_suffixes
from grader._running.runner import ProcessRunner

LIMITS = Limits(cpu_seconds=60, wall_seconds=60, memory_mb=2048, disk_mb=256)
# As in a Kattis package, a program in any language may bring scripts called `build` and `run`.
_SCRIPTED = CustomLanguage(
    name="build and run scripts",
    suffixes=(".sh",),
    build=("sh", "-c", "if [ -f build ]; then chmod +x build && ./build || exit; fi; ls run"),
    run=("{folder}/run",),
)


def build_staff_program(
    worker: Worker, settings: Settings, called: str, files: Mapping[str, bytes]
) -> tuple[str, Program]:
    """Its language's name, and the program."""
    if any(files.get(name, b"").startswith(b"#!") for name in ("build", "run")):
        return _SCRIPTED.name, _built_by_script(worker, settings, called, files)
    suffixes = source_suffixes(settings)
    texts = {
        path: decode(data, settings.encoding)
        for path, data in files.items()
        if path.endswith(suffixes)
    }
    found = language_of(texts, settings)
    if found is None:
        raise InputError(f"The {called} is missing, or in no language that grade runs. Check it.")
    language = languages_for(None).get(found.name, found)  # the course's flags are for students
    worker.prepare([found], prove=False)
    sources = Sources(texts, data={n: data for n, data in files.items() if n not in texts})
    with worker.compiler(found, LIMITS, alone=True) as compiler:
        build = language.build_all(compiler, assemble(sources, language.suffixes, {}))
    if not build.programs:
        raise InputError(f"The {called} does not build:\n{build.failures[0].errors}")
    return language.name, build.programs[0]


def _built_by_script(
    worker: Worker, settings: Settings, called: str, files: Mapping[str, bytes]
) -> Program:
    language, host = _language_and_host(_SCRIPTED.name, settings)
    worker.prepare([host], prove=False)
    scripts = {name: decode(data) for name, data in files.items() if data.startswith(b"#!")}
    data = {name: content for name, content in files.items() if name not in scripts}
    with worker.compiler(host, LIMITS, alone=True) as compiler:
        built = language.build(compiler, Project(scripts, data), "run")
    if not isinstance(built, Program):
        raise InputError(f"The {called} does not build:\n{built.errors}")
    return built


def _language_and_host(name: str, settings: Settings) -> tuple[Language, Language]:
    """The second one's toolchain is used. Scripts have none, and Python's is always there."""
    languages = languages_for(settings)
    if name == _SCRIPTED.name:
        return Custom(_SCRIPTED), languages["python"]
    return languages[name], languages[name]


@contextmanager
def open_staff_program(
    worker: Worker, settings: Settings, built: tuple[str, Program], *, alone: bool
) -> Iterator[ProcessRunner]:
    """In a sandbox of its own."""
    language, host = _language_and_host(built[0], settings)
    with worker.compiler(host, LIMITS, alone=alone) as compiler:
        yield language.process_runner(install(built[1], compiler))

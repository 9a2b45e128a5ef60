"""Building a program of the staff's: a checker, a generator or a validator."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from grader._base.errors import InputError
from grader._base.text import decode
from grader._course.settings import Limits, Settings
from grader._grading.worker import Worker, install
from grader._intake.submission import Sources
from grader._languages.program import Program
from grader._languages.project import assemble
from grader._languages.registry import language_of, languages_for, source_suffixes
from grader._running.runner import Runner

ACCEPTED, REJECTED = 42, 43  # Kattis's exit statuses
LIMITS = Limits(cpu_seconds=60, wall_seconds=60, memory_mb=2048, disk_mb=256)


def build_staff_program(
    worker: Worker, settings: Settings, called: str, files: Mapping[str, bytes]
) -> tuple[str, Program]:
    """Its language's name, and the program."""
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
    with worker.compiler(language, LIMITS, alone=True) as compiler:
        build = language.build_all(compiler, assemble(sources, language.suffixes, {}))
    if not build.programs:
        raise InputError(f"The {called} does not build:\n{build.failures[0].errors}")
    return language.name, build.programs[0]


@contextmanager
def open_staff_program(
    worker: Worker, settings: Settings, built: tuple[str, Program], *, alone: bool
) -> Iterator[Runner]:
    """In a sandbox of its own."""
    language = languages_for(settings)[built[0]]
    with worker.compiler(language, LIMITS, alone=alone) as compiler:
        yield language.process_runner(install(built[1], compiler))

"""Work that is used for its functions and classes, and need have no main."""

from collections.abc import Set

from msgspec.structs import replace

from grader._languages.compiler import Compiler
from grader._languages.language import Language
from grader._languages.program import Build, BuildFailure, Program
from grader._languages.project import Project
from grader._languages.source_text import closest, looks_spare

_MOST_TRIED = 8


def build_libraries(
    language: Language, compiler: Compiler, project: Project, wanted: Set[str]
) -> Build:
    """Build the work as a library, from the file that defines most of the `wanted` names.

    If that file does not build, the next is tried. Each other version of the file is built too, as
    only the tests can tell which one is meant.
    """
    offers = _offers(language, project, wanted)

    def unlikeliness(path: str) -> tuple[int, bool, bool, float, str]:
        is_header = path.endswith(language.header_suffixes)
        return -len(offers[path]), is_header, looks_spare(path), -project.weight_of(path), path

    ranked = sorted(offers, key=unlikeliness)
    programs: list[Program] = []
    failures: list[BuildFailure] = []
    for entry in [path for path in ranked if offers[path]][:_MOST_TRIED] or ranked[:1]:
        is_copy = any(project.sources[each.entry] == project.sources[entry] for each in programs)
        if is_copy or (programs and offers[programs[0].entry].isdisjoint(offers[entry])):
            continue
        built = language.build_library(compiler, project.for_entry(entry), entry)
        if isinstance(built, BuildFailure):
            failures.append(built)
        else:
            sources = dict.fromkeys([*built.sources, *_others_in_use(entry, offers)])
            programs.append(replace(built, is_library=True, sources=tuple(sources)))
    return Build(tuple(programs), tuple(failures))


def _offers(language: Language, project: Project, wanted: Set[str]) -> dict[str, set[str]]:
    own = [path for path in project.sources if path not in project.provided] or project.sources
    return {p: language.definitions(p, project.sources[p]) & (wanted - {"main"}) for p in own}


def _others_in_use(entry: str, offers: dict[str, set[str]]) -> list[str]:
    """For each name that the entry lacks, the nearest file that has it."""
    names = sorted(set[str]().union(*offers.values()) - offers[entry])
    return [closest((path for path in offers if name in offers[path]), entry) for name in names]


def build_again(
    language: Language, compiler: Compiler, project: Project, program: Program
) -> Program | BuildFailure:
    """The same program or library, from edited sources or with other flags."""
    project = project.for_entry(program.entry)
    if not program.is_library:
        return language.build(compiler, project, program.entry)
    built = language.build_library(compiler, project, program.entry)
    if isinstance(built, BuildFailure):
        return built
    return replace(built, is_library=True, errors_as_a_program=program.errors_as_a_program)

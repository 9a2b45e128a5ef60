"""The languages that grade knows, and telling which one a submission is in."""

from collections.abc import Mapping

from grader._course.settings import CustomLanguage, Settings
from grader._languages.c.language import C
from grader._languages.cpp.language import Cpp
from grader._languages.custom.language import Custom
from grader._languages.java.language import Java
from grader._languages.language import Language
from grader._languages.python.language import Python

_BUILT_IN = (Java, Cpp, C, Python)


def languages_for(settings: Settings | None) -> dict[str, Language]:
    """Every language by name, with the assignment's own set up as it asks."""
    own = settings.language_name if settings else ""
    languages: dict[str, Language] = {
        kind.name: kind(settings if kind.name == own else None) for kind in _BUILT_IN
    }
    if settings and settings.sets_up_python:  # in any course, as staff's programs may be Python
        languages[Python.name] = Python(settings)
    if settings and isinstance(settings.language, CustomLanguage):
        languages[own] = Custom(settings.language)
    return languages


def own_language(settings: Settings) -> Language:
    return languages_for(settings)[settings.language_name]


def needed_languages(settings: Settings) -> list[Language]:
    """The languages whose toolchains the assignment needs, its own first."""
    names = [settings.language_name, *[Python.name] * settings.sets_up_python]
    return [languages_for(settings)[name] for name in dict.fromkeys(names)]


def source_suffixes(settings: Settings | None) -> tuple[str, ...]:
    languages = languages_for(settings).values()
    return tuple(dict.fromkeys(suffix for each in languages for suffix in each.suffixes))


def language_of(sources: Mapping[str, str], settings: Settings | None = None) -> Language | None:
    """The language that a submission is in.

    That is the assignment's if any file is in it, and else the one with a main and the most text.
    """

    def evidence(language: Language) -> tuple[bool, bool, bool, int, int]:
        files = language.own_files(sources)
        return (
            not all(path.endswith(language.header_suffixes) for path in files),
            settings is not None and language.name == settings.language_name,
            not language.any_file_can_start and bool(language.entries(files)),
            sum(map(len, files.values())),
            -len(language.suffixes),  # files that are all .c are C, though C++ would take them
        )

    present = [each for each in languages_for(settings).values() if each.own_files(sources)]
    return present[0] if len(present) == 1 else max(present, key=evidence, default=None)


def count_mains(sources: Mapping[str, str], settings: Settings | None) -> int:
    """How many files could start the program, in the language that has the most."""
    languages = languages_for(settings).values()
    return max(len(each.entries(each.own_files(sources))) for each in languages)

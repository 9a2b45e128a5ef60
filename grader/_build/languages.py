"""The languages that grade knows. To add one, write its module and list it here."""

from collections.abc import Mapping

from grader._build.cpp import CPP
from grader._build.java import JAVA
from grader._build.language import Language
from grader._build.python import PYTHON

LANGUAGES = {language.name: language for language in (JAVA, CPP, PYTHON)}
SUFFIXES = tuple(suffix for language in LANGUAGES.values() for suffix in language.suffixes)


def files_in(language: Language, sources: Mapping[str, str]) -> dict[str, str]:
    return {path: text for path, text in sources.items() if path.endswith(language.suffixes)}


def language_of(sources: Mapping[str, str], preferred: str = "") -> Language | None:
    """The preferred one if it has any file here, else the one with a main and the most text."""

    def evidence(language: Language) -> tuple[bool, bool, int]:
        files = files_in(language, sources)
        is_script = language is PYTHON  # any Python file can be started, so that proves little
        has_main = not is_script and bool(language.entries(files))
        return language.name == preferred, has_main, sum(map(len, files.values()))

    present = [language for language in LANGUAGES.values() if files_in(language, sources)]
    return present[0] if len(present) == 1 else max(present, key=evidence, default=None)


def has_main(sources: Mapping[str, str]) -> bool:
    return any(each.entries(files_in(each, sources)) for each in LANGUAGES.values())

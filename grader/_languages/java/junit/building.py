"""Compiling files of JUnit tests with a student's classes."""

import dataclasses
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from grader._base.facts import Repair
from grader._base.text import decode
from grader._languages.compiler import Compiler, first_messages
from grader._languages.java.code_driver import without_other_versions
from grader._languages.java.junit.stubs import errors_in, with_stubs
from grader._languages.java.language import Java, libraries_of
from grader._languages.java.packages import in_the_drivers_package, in_the_tests_package
from grader._languages.java.sources import names_to_build_under, needed_by, outline
from grader._languages.java.staff_types import without_staff_types
from grader._languages.source_text import distance
from grader._languages.unit_testing.framework import Ending, Failure, Source, Trial

_STAFF_FOLDER = "grade-tests"
_MOST_TRIES = 8
_ALL_ERRORS = ("-Xmaxerrs", "2000", "-nowarn")
# A student's own Test.java would hide the annotation that `import org.junit.*` brings in.
_NAMES_OF_JUNIT = {
    "Test",
    "Before",
    "After",
    "Ignore",
    "Assert",
    "Assertions",
    "Nested",
    "TestCase",
}
_OUR_PACKAGES = ("org.junit", "junit.", "org.hamcrest", "org.opentest4j", "gradeharness")
_LOADS_BY_NAME = {"forName", "loadClass"}
_UNUSED = "None of your classes has a name that the tests use"


@dataclass(frozen=True)
class Built:
    test_files: Sequence[str]
    classes: Mapping[str, bytes]


class Builder:
    def __init__(self, compiler: Compiler, trial: Trial) -> None:
        assert isinstance(trial.language, Java)
        self._compiler, self._java, entry = compiler, trial.language, trial.program.entry
        project = without_other_versions(trial.project.for_entry(entry), entry)
        self._folder = posixpath.join(posixpath.dirname(entry), _STAFF_FOLDER)
        staff = {self._placed(path): text for path, text in _staff_sources(trial).items()}
        kept = {
            p: t for p, t in project.sources.items() if p in project.provided or not _hides_junit(t)
        }
        project = dataclasses.replace(
            project, sources=kept | staff, provided=project.provided | staff.keys()
        )
        sources, moved = in_the_drivers_package(project, self._placed(trial.test_files[0]))
        sources, changed = in_the_tests_package(project, sources, entry)
        moved = changed or moved
        self._sources, replaced = without_staff_types(project, sources)
        self._project, self._staff, self._repairs = project, staff, (*moved, *replaced)
        self.libraries = libraries_of(project)
        self.unbuilt: dict[str, Failure] = {}
        self.in_use: dict[str, Source] = {}  # by the name of the file that each was built as
        self.repairs: list[Repair] = []

    def _placed(self, path: str) -> str:
        return posixpath.join(self._folder, path)

    def build(self, files: Sequence[str]) -> Iterator[Built]:
        """Compile these files of tests together, or else one by one.

        So a class that does not compile costs only the files that use it.
        """
        needs = {file: self._needed_by(self._placed(file)) for file in files}
        for file in (file for file in files if self._tests_the_library(file, needs[file])):
            self.unbuilt[file] = Failure(Ending.MISSING, _UNUSED)
        files = [file for file in files if file not in self.unbuilt]
        paths = list(dict.fromkeys(path for file in files for path in needs[file]))
        built = self._compiled(paths) if files else {}
        if not isinstance(built, Failure):
            yield Built(files, built)
        elif len(files) == 1:
            self.unbuilt[files[0]] = built
        else:
            for file in files:
                yield from self.build([file])

    def _needed_by(self, test: str) -> list[str]:
        sources, provided = self._sources, self._project.provided
        needed = list(needed_by(test, sources, provided, tests_too=True))
        staff = [sources[path] for path in needed if path in provided]
        # The compiler cannot tell what reflection will ask for.
        words = set[str]()
        if any(outline(text).words & _LOADS_BY_NAME for text in staff):
            words = set(re.findall(r"\w+", " ".join(staff)))
        for path in sorted(sources, key=partial(distance, to=test)) if words else ():
            own = outline(sources[path])
            taken = {
                (outline(sources[p]).package, t) for p in needed for t in outline(sources[p]).types
            }
            if words.intersection(own.types) and taken.isdisjoint(
                (own.package, t) for t in own.types
            ):
                needed += [p for p in needed_by(path, sources, provided) if p not in needed]
        return needed

    def _tests_the_library(self, file: str, needed: Sequence[str]) -> bool:
        """Whether the file builds with none of the student's classes.

        If the work has no Stack, `import java.util.*` would have Java's own tested.
        """
        imports = outline(self._sources[self._placed(file)]).imports
        has_star = any(package.startswith("java.") and what == "*" for package, what in imports)
        if not (has_star and self._project.provided.issuperset(needed)):
            return False
        return not isinstance(self._compiled(needed, tries=1), Failure)

    def _compiled(
        self, paths: Sequence[str], tries: int = _MOST_TRIES
    ) -> dict[str, bytes] | Failure:
        names = names_to_build_under({path: self._sources[path] for path in paths})
        texts = {new: self._sources[old] for old, new in names.items()}
        known_as = {new: old.removeprefix(f"{self._folder}/") for old, new in names.items()}
        editable = {new for old, new in names.items() if old in self._staff}
        for old, new in sorted(names.items(), key=lambda pair: pair[0] in self._staff):
            is_own = old not in self._project.provided
            text = self._project.sources[old]
            self.in_use[posixpath.basename(new)] = Source(known_as[new], text, is_own)
        self.repairs += [repair for repair in self._repairs if repair.file in paths]
        failure = None
        for _ in range(tries):
            said, classes = self._java.compile(self._compiler, texts, self.libraries, *_ALL_ERRORS)
            if said.succeeded:
                return classes
            errors = errors_in(said.text)
            others = [error for error in errors if error.path not in editable]
            if others or not failure:
                shown = first_messages(said, "".join(e.text for e in others or errors) or None, 12)
                for new, old in known_as.items():
                    shown = shown.replace(f"{new}:", f"{old}:")
                lead = "A file that the test uses does not compile"
                lead = lead if others else "The test does not compile with your work"
                failure = Failure(Ending.NOT_BUILT, f"{lead}\n{shown}")
            edited = {
                path: with_stubs(texts[path], [error for error in errors if error.path == path])
                for path in ({error.path for error in errors} if not others else ())
            }
            if not edited or None in edited.values():
                break
            texts |= {path: text for path, text in edited.items() if text}
        assert failure
        return failure


def _staff_sources(trial: Trial) -> dict[str, str]:
    """A hidden class takes the place of a public one of its name."""
    texts = {path: decode(data) for path, data in trial.files.items() if path.endswith(".java")}

    def types_of(path: str) -> set[tuple[str, str]]:
        return {(outline(texts[path]).package, name) for name in outline(texts[path]).types}

    taken = set[tuple[str, str]]().union(*map(types_of, trial.test_files))
    return {
        p: t for p, t in texts.items() if p in trial.test_files or taken.isdisjoint(types_of(p))
    }


def _hides_junit(text: str) -> bool:
    own = outline(text)
    return (
        own.package.startswith(_OUR_PACKAGES)
        or own.public_type in _NAMES_OF_JUNIT
        or (bool(own.types) and _NAMES_OF_JUNIT.issuperset(own.types))
    )

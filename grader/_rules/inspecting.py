"""The rules' view of a built program: which files count, and what the tests call."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cached_property

from grader._base.facts import Flag, FlagKind
from grader._course.rules import Rule
from grader._course.settings import Limits
from grader._course.suite import Suite
from grader._languages.compiler import Compiler
from grader._languages.cpp.gcc_family import GccFamily
from grader._languages.java import sources as java_sources
from grader._languages.language import Language
from grader._languages.program import Program
from grader._languages.project import Project
from grader._languages.python import sources as python_sources
from grader._languages.source_text import closest, looks_spare
from grader._rules.java_checks import Structure, structure_of
from grader._rules.judging import Answer, judge
from grader._rules.preprocessor import needs_preprocessing, preprocessed
from grader._rules.reading import Reading

_BINARIES = (".class", ".o", ".a", ".so")


class Inspection:
    def __init__(
        self,
        language: Language,
        project: Project,
        program: Program,
        suite: Suite,
        open_compiler: Callable[[Limits], AbstractContextManager[Compiler]],
    ) -> None:
        self._language, self._program, self._suite = language, program, suite
        self._project, self._open_compiler = project.for_entry(program.entry), open_compiler
        self._check_failed = False

    def judge(self, rule: Rule) -> Answer:
        if self._language.name != self._suite.settings.language_name:
            return Answer(f"The structure rules cannot be met by a {self._language.label} program")
        if self._reading is None:
            return Answer(doubt="the preprocessor could not be run on it")
        try:
            answer = self._structure.judge(rule) if rule.check else judge(rule, self._reading)
        except RecursionError:
            return Answer(doubt="its source is nested too deeply for us to follow")
        self._check_failed |= bool(rule.check and answer.problem)
        return answer

    def flags(self) -> Iterator[Flag]:
        array = self._suite.settings.flag_conversions_of
        if (
            array
            and self._language.name == "java"
            and (found := self._structure.conversions(array))
        ):
            yield Flag(FlagKind.POSSIBLE_CONVERSION, (array, ", ".join(found[:5])))
        if self._check_failed and not self._structure.understood:
            yield Flag(FlagKind.SOURCE_NOT_UNDERSTOOD)

    @cached_property
    def _structure(self) -> Structure:
        assert self._reading
        return structure_of(self._reading, self._program)

    @cached_property
    def _reading(self) -> Reading | None:
        language, project, program = self._language, self._project, self._program
        sources, expanded = {path: project.sources[path] for path in self._paths()}, None
        if isinstance(language, GccFamily) and needs_preprocessing(
            sources.values(), language.staff_flags
        ):
            with self._open_compiler(self._suite.settings.limits) as compiler:
                if not (expanded := preprocessed(language, compiler, project, program)):
                    return None
        binaries = (path for path in project.provided if path.endswith(_BINARIES))
        is_run = self._suite.runs_the_work
        return Reading(
            language=language.name,
            sources=sources,
            entry=program.entry,
            staff_files=project.provided,
            expanded=expanded,
            tests=self._suite.code_of_tests,
            runs_main=not is_run or (self._suite.needs_a_main and not program.is_library),
            is_run=is_run,
            staff_binaries=[project.data[path] for path in binaries],
        )

    def _paths(self) -> list[str]:
        """The files that rules look at: the program's, and any others that the tests use.

        In C and C++ every file is linked into the program already.
        """
        sources, entry = self._project.sources, self._program.entry
        paths = [path for path in self._program.sources if path in sources]
        if not self._suite.runs_the_work and self._program.is_library:
            return [path for path in sources if path in paths or not looks_spare(path)]
        if not self._suite.calls_functions or isinstance(self._language, GccFamily):
            return paths
        offers = {path: self._language.definitions(path, text) for path, text in sources.items()}
        wanted = self._suite.words_in_tests - {"main"}
        for name in sorted(wanted.difference(*(offers[path] for path in paths))):
            if offering := [path for path in sources if name in offers[path]]:
                paths.append(closest(offering, entry))
        for path in list(paths):
            if self._language.name == "java":
                paths += java_sources.needed_by(path, sources, self._project.provided)
            else:
                paths += python_sources.needed_by(path, sources)
        return list(dict.fromkeys(paths))

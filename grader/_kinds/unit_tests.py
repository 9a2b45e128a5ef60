"""The course's own pytest, unittest and JUnit files: a group's `unit_tests`."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from grader._base.errors import InputError
from grader._base.facts import Repair
from grader._base.text import decode, listed
from grader._comparing.verdict import Verdict
from grader._course.settings import Limits, Settings
from grader._course.suite import HIDDEN_FOLDER, Suite, Test, is_hidden
from grader._course.unit_test_files import SOURCE_SUFFIXES, is_named, looks_like_tests
from grader._kinds.kind import OpenCompiler, Subject
from grader._languages.compiler import Compiler
from grader._languages.language import Language
from grader._languages.unit_testing.framework import GENERATED, Framework, Launch, Trial, UnitTest
from grader._languages.unit_testing.process import FrameworkProcess
from grader._languages.unit_testing.rounds import Results, run_file
from grader._marking.run import Outcome, Run, Status
from grader._mistakes.unit_tests import Told, mistakes, told

_Files = tuple[tuple[str, bytes], ...]


def framework_for(language: str) -> Framework:
    if language == "java":
        from grader._languages.java.junit.framework import JUnit

        return JUnit()
    from grader._languages.python.unit_tests.framework import Pytest

    return Pytest()


@dataclass(frozen=True)
class _Listed:
    test: Test
    unit: UnitTest


def _listed(suite: Suite) -> tuple[_Listed, ...]:
    """Every unit test of the suite, including those that their files skip."""
    if not suite.settings.has_unit_tests:
        return ()
    groups = tuple((group.name, group.unit_tests) for group in suite.settings.groups)
    provided = ((f"provided/{path}", data) for path, data in suite.provided.items())
    return _list(suite.settings.language_name, groups, (*suite.test_files.items(), *provided))


@lru_cache(maxsize=8)
def _list(
    language: str, groups: tuple[tuple[str, tuple[str, ...]], ...], every: _Files
) -> tuple[_Listed, ...]:
    """List the tests in the groups' files.

    Public tests are read with no hidden file in sight, so that a student's kit lists the same.
    """
    framework, result = framework_for(language), []
    for hidden in (False, True):
        files = {path: data for path, data in every if hidden or not is_hidden(path)}
        own = [path for path in files if is_hidden(path) == hidden]
        paths = [path for path in own if any(is_named(path, names) for _, names in groups)]
        units = framework.list_tests(paths, files)
        homes: dict[str, set[str]] = {}
        for unit in units:
            homes.setdefault(framework.id_of(unit), set()).add(unit.file)
        for unit in units:
            name = framework.id_of(unit)
            folder = (
                posixpath.dirname(unit.file) if len(homes[name]) > 1 else HIDDEN_FOLDER * hidden
            )
            parts = (folder.replace("/", "."), name, str(unit.instance or ""))
            test_id = re.sub(r"[^\w.-]", "_", ".".join(filter(None, parts)))
            owners = (group for group, names in groups if is_named(unit.file, names))
            result += [_Listed(Test(test_id, g, _title(unit), hidden), unit) for g in owners]
    return tuple(result)


def _title(unit: UnitTest) -> str:
    if unit.name == GENERATED:
        return f"The tests that {unit.file} makes as it runs"
    return (
        f"{unit.name}{f', set {unit.instance} of its values' * bool(unit.instance)}, in {unit.file}"
    )


def tests(suite: Suite) -> Iterator[Test]:
    cases = [each for each in _listed(suite) if not each.unit.is_skipped]
    for group in suite.settings.groups:
        own = [each for each in cases if each.test.group == group.name]
        present = [n for n in group.unit_tests if any(is_named(p, (n,)) for p in suite.test_files)]
        if len(present) == len(group.unit_tests) > 0 and not own:
            raise InputError(
                f"The group '{group.name}' of {suite.name} has no unit test that is not skipped, "
                f"in {listed(present)}. Name files of pytest, unittest or JUnit tests."
            )
        yield from (each.test for each in own)


def folders_to_show(settings: Settings) -> list[Path]:
    if not settings.has_unit_tests:
        return []
    return list(framework_for(settings.language_name).folders_to_show())


def require_tools(suite: Suite, language: Language, open_compiler: OpenCompiler) -> None:
    if suite.settings.has_unit_tests:
        framework_for(language.name).require_tools(suite)


def for_the_spec(suite: Suite) -> Iterator[str]:
    if not suite.settings.has_unit_tests:
        return
    limits = {
        g.name: suite.settings.limits_in(g.name) for g in suite.settings.groups if g.unit_tests
    }
    groups = ", ".join(
        f"{name} ({own.cpu_seconds:g} s of CPU time and {own.memory_mb} MB for a test)"
        for name, own in limits.items()
    )
    files = dict.fromkeys(f"`{each.unit.file}`" for each in _listed(suite))
    runner = "JUnit" if suite.settings.language_name == "java" else "pytest"
    yield (
        f"These groups are unit tests, which {runner} runs: {groups}. "
        + f"The public ones are in {', '.join(files)}. " * bool(files)
        + "Each test is a case. A test that is skipped "
        "because of your code does not pass. Your own tests and their settings are not used, and "
        "what you print matters only where a test checks it."
    )


def examine(subject: Subject, suite: Suite, tests: Sequence[Test]) -> list[Run]:
    examiner = _Examiner(subject, {test.id for test in tests})
    if tests:
        _require_own_work(subject)
        for batch in examiner.batches():
            examiner.run(batch)
    said = examiner.said
    outcomes = (
        Outcome(test.id, test.group, said[test.id].verdict, test.hidden, said[test.id].summary)
        for test in tests
    )
    failed = [
        (test, said[test.id])
        for test in tests
        if said[test.id].verdict not in (Verdict.PASS, Verdict.NOT_RUN)
        and test.id not in suite.dropped
    ]
    return [
        Run(
            status=Status.GRADED,
            cases=tuple(outcomes),
            mistakes=tuple(mistakes(failed)),
            repair_facts=tuple(dict.fromkeys(examiner.repairs)),
        )
    ]


def _require_own_work(subject: Subject) -> None:
    """Refuse to go on if a solution left among the tests would be tested in place of this work.

    That is so when every file of the work that the tests could use has a namesake among them.
    """
    project, whole, language = subject.project, subject.whole, subject.language
    helpers = {
        posixpath.basename(path): decode(data).split()
        for path, data in whole.test_files.items()
        if path.endswith(SOURCE_SUFFIXES[language.name])
        and not looks_like_tests(path, decode(data))
        and posixpath.basename(path) not in ("__init__.py", "conftest.py")
    }
    if not helpers:
        return
    meant = {
        posixpath.basename(path)
        for path, text in project.sources.items()
        if path not in project.provided
        and text.split() != helpers.get(posixpath.basename(path))  # not just a copy of the helper
        and language.definitions(path, text) & whole.words_in_tests
    }
    if meant and meant <= helpers.keys():
        raise InputError(
            f"The unit tests have their own {listed(sorted(meant))}, which would be tested in "
            "place of this work. If that is the solution or the starter code, move it elsewhere."
        )


class _Examiner:
    def __init__(self, subject: Subject, asked: set[str]) -> None:
        self._subject, self._asked, self._hangs = subject, asked, 0
        self.said = dict.fromkeys(asked, Told(Verdict.NOT_RUN, ""))
        self.repairs: list[Repair] = []

    def batches(self) -> Iterator[list[_Listed]]:
        """The tests, in batches whose files can share a process.

        Files of one name are kept apart, as Python loads only one module under a name.
        """
        every = _listed(self._subject.whole)
        files = dict.fromkeys(each.unit.file for each in every if each.test.id in self._asked)
        limits = {each.unit.file: self._limits(each) for each in every}
        batches: dict[object, list[str]] = {}
        framework = framework_for(self._subject.language.name)
        for file in files:
            names = [posixpath.basename(f) for f in files if is_hidden(f) == is_hidden(file)]
            folder = posixpath.dirname(file) if len(set(names)) < len(names) else ""
            settings = framework.shares_a_process_by(file, self._subject.whole.test_files)
            batches.setdefault((is_hidden(file), limits[file], folder, settings), []).append(file)
        for batch in batches.values():
            yield [each for each in every if each.unit.file in batch]

    def _limits(self, listed: _Listed) -> Limits:
        return self._subject.whole.settings.limits_in(listed.test.group)

    def _open(self, limits: Limits, *, hidden: bool) -> AbstractContextManager[Compiler]:
        """A sandbox for one batch.

        Hidden tests always get a new one. Public ones reuse the sandbox that built the work, which
        saves a start, unless cases run there too: hidden cases may leave their code in it.
        """
        subject, whole = self._subject, self._subject.whole
        if hidden or whole.cases or limits.disk_mb != whole.settings.limits.disk_mb:
            return subject.open_compiler(limits)
        return nullcontext(subject.shared_compiler())

    def run(self, batch: list[_Listed]) -> None:
        subject, hidden, limits = self._subject, batch[0].test.hidden, self._limits(batch[0])
        files: Mapping[str, bytes] = (
            subject.whole if hidden else subject.whole.public()
        ).test_files
        trial = Trial(
            language=subject.language,
            project=subject.project,
            program=subject.program,
            files=files,
            tests=[each.unit for each in batch],
            limits=limits,
        )
        ids = {each.unit: each.test.id for each in batch if each.test.id in self._asked}
        with self._open(limits, hidden=hidden) as compiler:
            launch = framework_for(subject.language.name).launch(compiler, trial)
            self.repairs += () if hidden else launch.repairs
            # Which of two ways to load the work is better must not depend on what is asked.
            every = [unit for unit in trial.tests if not unit.is_skipped]
            results = self._results(
                compiler, launch, trial, every if launch.with_nothing_skipped else ids
            )
        for unit, failure in results.items():
            if unit in ids:
                passed = Told(Verdict.PASS, "")
                self.said[ids[unit]] = told(failure, launch.sources, limits) if failure else passed

    def _results(
        self, compiler: Compiler, launch: Launch, trial: Trial, asked: Collection[UnitTest]
    ) -> Results:
        """How the tests ended. A main or a print at the top level may set what they need, so a file
        with a failure is run again with those too, and the run with more passes stands."""
        results, hangs = self._run_once(compiler, launch, trial, asked)
        failing = {
            unit.file for unit, fault in results.items() if fault and not fault.stop.is_limit
        }
        if failing and launch.with_nothing_skipped:
            whole = replace(launch, command=launch.with_nothing_skipped)
            again, _ = self._run_once(
                compiler, whole, trial, [u for u in asked if u.file in failing]
            )
            for file in failing:
                if _passes(again, file) > _passes(results, file):
                    results |= {unit: fault for unit, fault in again.items() if unit.file == file}
        self._hangs += hangs
        return results

    def _run_once(
        self, compiler: Compiler, launch: Launch, trial: Trial, asked: Collection[UnitTest]
    ) -> tuple[Results, int]:
        """How the `asked` tests ended, and how many times the work hung."""
        results: Results = {}
        with closing(FrameworkProcess(compiler.sandbox, launch)) as process:
            for file in dict.fromkeys(unit.file for unit in trial.tests if unit in asked):
                own = [unit for unit in trial.tests if unit.file == file]
                results |= run_file(
                    process,
                    own,
                    {unit for unit in own if unit in asked},
                    lambda: self._subject.may_go_on(self._hangs + process.hangs),
                    alone=compiler.sandbox.alone,
                )
            return results, process.hangs


def _passes(results: Results, file: str) -> int:
    return sum(unit.file == file and not failure for unit, failure in results.items())

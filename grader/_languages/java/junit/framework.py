"""Starting JUnit. `UnitTests.java` is the other end."""

import os
import re
import signal
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from grader._base.cache import digest
from grader._base.errors import HarnessError, InputError
from grader._base.text import decode
from grader._course.suite import Suite
from grader._languages.compiler import OUTPUT_FOLDER, SOURCE_FOLDER, Compiler, first_messages
from grader._languages.java import junit_jars
from grader._languages.java.javac import fresh_javac
from grader._languages.java.junit import listing
from grader._languages.java.junit.building import Builder
from grader._languages.java.jvm import jvm_command
from grader._languages.java.language import LIBRARY_FOLDER, resources_of
from grader._languages.java.sources import outline
from grader._languages.language import install
from grader._languages.program import Program
from grader._languages.project import overlaid
from grader._languages.tools import install_on_first_use
from grader._languages.unit_testing.framework import Launch, Trial, UnitTest, staff_data
from grader._running.invocation import Invocation

# No student is asked to write these, so a test that imports one needs its jar.
_LIBRARIES = re.compile(
    r"org\.(junit|hamcrest|assertj|mockito|apache|testng)\b|com\.(google|gradescope|github)\b"
    r"|edu\.princeton\b|junit\."
)
_SPARE_SECONDS = 1  # for loading and compiling JUnit's own classes


class JUnit:
    def list_tests(self, paths: Sequence[str], files: Mapping[str, bytes]) -> list[UnitTest]:
        return listing.list_tests(paths, files)

    def id_of(self, test: UnitTest) -> str:
        return listing.id_of(test)

    def folders_to_show(self) -> list[Path]:
        return [folder] if (folder := junit_jars.chosen_folder()) else []

    def require_tools(self, suite: Suite) -> None:
        provided = [data for path, data in suite.provided.items() if path.endswith(".jar")]
        every: list[bytes | Path] = [*provided, *junit_jars.jars_to_add(provided)]
        texts = {p: decode(data) for p, data in suite.test_files.items() if p.endswith(".java")}
        for text in texts.values():
            own = outline(text)
            version = 5 if "jupiter" in own.words else 4
            if own.is_test and version not in junit_jars.versions_in(every):
                raise InputError(
                    f"JUnit {version} was not found, so nothing was graded. {junit_jars.HOW_TO_GET}"
                )
        packages = {each.replace("/", ".") for jar in every for each in junit_jars.packages_in(jar)}
        sources = (decode(data) for path, data in suite.provided.items() if path.endswith(".java"))
        packages |= {outline(text).package for text in (*texts.values(), *sources)}
        for path, text in texts.items():
            for name, _ in outline(text).imports:
                package = re.sub(r"\.[A-Z].*", "", name)
                if _LIBRARIES.match(package) and package not in packages:
                    raise InputError(
                        f"{path} imports {package}, which no jar has, so nothing was graded. "
                        "Put its jar in provided/."
                    )

    def shares_a_process_by(self, file: str, files: Mapping[str, bytes]) -> object:
        return None

    def launch(self, compiler: Compiler, trial: Trial) -> Launch:
        builder = Builder(compiler, trial)
        builds = list(builder.build(trial.test_files))
        project, entry = trial.project.for_entry(trial.program.entry), trial.program.entry
        data = staff_data(trial, ".java")
        resources = {re.sub(r"^(.*/)?resources/", "", p): content for p, content in data.items()}
        files = dict(builder.libraries)
        for number, built in enumerate(builds):
            own = overlaid(overlaid(resources_of(project, entry), resources), built.classes)
            files |= {f"{number}/{name}": content for name, content in own.items()}
        installed = install(Program(entry=entry, target="", files=files, sources=()), compiler)
        folder = installed.folder
        provided = {name: jar for name, jar in builder.libraries.items() if name.endswith(".jar")}
        added = junit_jars.jars_to_add(provided.values())
        own_junit = {name: jar for name, jar in provided.items() if junit_jars.is_of_junit(jar)}
        # The course's other jars are loaded with the student's classes, which they may call.
        others = [folder / name for name in (LIBRARY_FOLDER, *provided) if name not in own_junit]
        orders = {
            file: _order(trial, file, [folder / str(number), *others])
            for number, built in enumerate(builds)
            for file in built.test_files
        }
        class_path = [_runner(compiler, added, own_junit), *added, *map(folder.joinpath, own_junit)]
        words = (_joined(class_path), "-ea", "gradeharness.UnitTests")
        return Launch(
            command=jvm_command(installed, Invocation(limits=trial.limits), *words),
            orders=orders,
            files=overlaid(
                overlaid(project.data_seen_from(entry), project.staff_data_for(entry)), data
            ),
            asks_where=signal.SIGHUP,  # which runs the hooks of an exit
            spare_seconds=_SPARE_SECONDS,
            sources=builder.in_use,
            unbuilt=builder.unbuilt,
            repairs=tuple(builder.repairs),
        )


def _joined(class_path: Sequence[object]) -> str:
    return os.pathsep.join(map(str, class_path))


def _order(trial: Trial, file: str, class_path: Sequence[Path]) -> str:
    """The line that has the runner load a file of tests.

    It holds the file, its class path, its classes, and the tests whose values run one by one.
    """
    tests = [test for test in trial.tests if test.file == file and not test.is_skipped]
    classes = dict.fromkeys(test.runner for test in tests)
    counts = dict.fromkeys(f"{test.name} {test.instances}" for test in tests if test.instances)
    return "\t".join([file, _joined(class_path), ",".join(classes), ",".join(counts)])


def _runner(compiler: Compiler, added: Sequence[Path], own: Mapping[str, bytes]) -> Path:
    """Our classes, compiled against the JUnit that will run them."""
    name = f"junit-{digest([(str(jar), jar.stat().st_size) for jar in added], own)[:12]}"
    folder = install_on_first_use(compiler, name, partial(_compile_runner, added, own))
    if not folder.exists():
        raise HarnessError("JUnit's runner could not be written. Is the disk full?")
    return folder


def _compile_runner(
    added: Sequence[Path], own: Mapping[str, bytes], compiler: Compiler
) -> dict[str, bytes]:
    versions = sorted(junit_jars.versions_in([*added, *own.values()]))
    names = ["UnitTests.java", *(f"JUnit{version}.java" for version in versions)]
    compiler.lay_out({name: Path(__file__).with_name(name).read_text() for name in names}, own)
    class_path = _joined([OUTPUT_FOLDER, *added, *(f"{SOURCE_FOLDER}/{name}" for name in own)])
    words = ["-cp", class_path, *(f"{SOURCE_FOLDER}/{name}" for name in names)]
    said = fresh_javac(compiler, "-Xshare:auto", words)
    if not said.succeeded:
        raise InputError(
            f"This JUnit is too old, or a jar of it is damaged. {junit_jars.HOW_TO_GET}\n"
            + first_messages(said)
        )
    return compiler.products()

"""Java."""

import os
import posixpath
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from types import MappingProxyType

from grader._base.errors import HarnessError, InputError
from grader._base.facts import Repair, RepairKind
from grader._course.settings import Settings, as_words
from grader._languages.compiler import OUTPUT_FOLDER, Compiler, Toolchain, first_messages
from grader._languages.java import code_driver, junit_jars
from grader._languages.java import sources as java_sources
from grader._languages.java.class_file import ClassFile
from grader._languages.java.classes import classes_in, has_classic_main, main_class
from grader._languages.java.javac import Compiled, compile_java, fresh_javac
from grader._languages.java.jdk import find_jdk, version_of
from grader._languages.java.jvm import jvm_command, with_exception
from grader._languages.java.packages import in_the_drivers_package
from grader._languages.java.staff_types import without_staff_types
from grader._languages.java.warm import WarmJvmRunner
from grader._languages.java.warm_classes import warm_classes
from grader._languages.language import BuiltWithADriver, InstalledProgram, install
from grader._languages.program import BuildFailure, Program, without_driver
from grader._languages.project import Project, overlaid
from grader._languages.source_text import chosen_over
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Transcript

_FIRST_WITH_INSTANCE_MAIN = 25
LIBRARY_FOLDER = "grade-libraries"
_CLASSIC_HEADER = "`public static void main(String[] args)`"
_EMPTY_PROGRAM = """
/** Passes -Xdoclint too. */
public final class Empty {
    private Empty() {}
    /** Does nothing.
     * @param args unused */
    public static void main(String[] args) {}
}
"""
_PREVIEW = "--enable-preview"
_ONLY_PARSE = ("-XDshould-stop.ifError=PARSE", "-XDshould-stop.ifNoError=PARSE", "-nowarn")
_TRIAL = """
public class Trial {
    public static void main(String[] args) throws Exception {
        java.util.Scanner keyboard = new java.util.Scanner(System.in);
        while (true) {
            System.out.print("Word?");
            String word = keyboard.nextLine();
            if (word.equals("end")) return;
            if (word.equals("sleep")) Thread.sleep(600000);
            if (word.equals("crash")) throw new IllegalStateException();
            while (word.equals("spin")) {}
            System.out.println(word);
        }
    }
}
"""


class Java(BuiltWithADriver):
    name, label, suffixes = "java", "Java", (".java",)
    echo_program = MappingProxyType(
        {
            "Echo.java": "public class Echo { public static void main(String[] args) {"
            " System.out.println(new java.util.Scanner(System.in).nextLine()); } }"
        }
    )
    library_names = frozenset(
        [
            "System",
            "out",
            "print",
            "println",
            "printf",
            "String",
            "format",
            "valueOf",
            "toString",
            "Arrays",
            "List",
            "of",
            "Math",
        ]
    )
    nameable_kinds = "a class or a static method"
    trial_program = MappingProxyType({"Trial.java": _TRIAL})

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__(settings)
        self._version = settings.jdk if settings else None
        self._staff_flags = as_words(settings.compiler_flags) if settings else ()
        package = f"openjdk-{self._version}-jdk-headless" if self._version else "default-jdk"
        self.debian_packages = (f"openjdk-{self._version or 17}-jdk-headless",)
        self._has_unit_tests = bool(settings and any(each.unit_tests for each in settings.groups))
        self.debian_packages += junit_jars.DEBIAN_PACKAGES if self._has_unit_tests else ()
        self.how_to_get = (
            f"Install JDK {self._version or 17} or later (`sudo apt install {package}`, "
            "`brew install openjdk`), or set JAVA_HOME."
        )

    @property
    def toolchain_key(self) -> str:
        return f"java-{self.settings.jdk}" if self.settings and self.settings.jdk else "java"

    def find_toolchain(self) -> Toolchain | None:
        return find_jdk(self._version)

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        """Our own Java programs, and an archive of javac's classes that halves its start-up."""
        own = {path.name: path.read_text() for path in sorted(Path(__file__).parent.glob("*.java"))}
        compiler.lay_out(own)
        for sharing in (f"-XX:ArchiveClassesAtExit={OUTPUT_FOLDER}/javac.jsa", "-Xshare:auto"):
            compiled = fresh_javac(
                compiler, sharing, ["-cp", OUTPUT_FOLDER, *(f"src/{n}" for n in own)]
            )
            if compiled.succeeded:
                return compiler.products()
        raise HarnessError(first_messages(compiled))

    def require_usable_settings(self, compiler: Compiler) -> None:
        if not (self.settings and self._staff_flags):
            return
        built = self.build(compiler, Project({"Empty.java": _EMPTY_PROGRAM}), "Empty.java")
        if isinstance(built, Program):
            said = self.process_runner(install(built, compiler)).run(Invocation(piped=b""))
            if said.succeeded:
                return
        raise InputError(
            f"Not even an empty program works with the flags of {self.settings.name}, so nothing "
            "was graded. Fix them in assignment.yaml.\n"
            + (built.errors if isinstance(built, BuildFailure) else first_messages(said))
        )

    def errors_in_driver(self, compiler: Compiler, project: Project, driver: str) -> str:
        """Those of syntax, as any name that it uses may be the student's."""
        said, _ = self.compile(compiler, {driver: project.sources[driver]}, {}, *_ONLY_PARSE)
        return first_messages(said) if said.exit_status == 1 else ""

    def entries(self, sources: Mapping[str, str]) -> list[str]:
        return java_sources.entries(sources)

    def build(self, compiler: Compiler, project: Project, entry: str) -> Program | BuildFailure:
        # Last week's Random.java, in another folder, is not the Random that this program means.
        if entry not in project.provided and (
            near := java_sources.in_its_own_tree(entry, project.sources, project.provided)
        ):
            built = self._build(compiler, replace(project, sources=near), entry)
            if isinstance(built, Program):
                return built
        return self._build(compiler, project, entry)

    def _build(self, compiler: Compiler, project: Project, entry: str) -> Program | BuildFailure:
        sources, moved = in_the_drivers_package(project, entry)
        sources, replaced = without_staff_types(project, sources)
        needed = java_sources.needed_by(
            entry, sources, project.provided, tests_too=self._has_unit_tests
        )
        built_as = java_sources.names_to_build_under({path: sources[path] for path in needed})
        libraries = libraries_of(project)
        renamed = {new: sources[old] for old, new in built_as.items()}
        compiled, files = self.compile(compiler, renamed, libraries)
        messages = first_messages(compiled)
        for old, new in built_as.items():
            messages = messages.replace(f"{new}:", f"{old}:")
        if not compiled.succeeded:
            return BuildFailure(entry, messages)
        own, stem = classes_in(files), PurePosixPath(built_as[entry]).stem
        main = main_class(own, java_sources.outline(sources[entry]), stem)
        if main is None:
            return BuildFailure(entry, f"{entry}: there is no {_CLASSIC_HEADER}.")
        if problem := self._main_problem(main, compiler.toolchain):
            return BuildFailure(entry, f"{entry}: {problem}")
        return Program(
            entry=entry,
            target=main.name.replace("/", "."),
            files=overlaid(
                resources_of(project, entry),
                files | libraries | warm_classes(main, own, renamed.values()),
            ),
            sources=tuple(needed),
            repairs=(
                *(r for r in (*moved, *replaced) if r.file in needed),
                *_repairs(built_as, needed, sources),
            ),
            warnings=messages if "warning:" in messages else "",
        ).among_its_files(project)

    def definitions(self, path: str, text: str) -> set[str]:
        return code_driver.definitions(text)

    def names_in_reach(self, project: Project) -> Collection[str] | None:
        if libraries_of(project):  # which may call the student's classes in their turn
            return None
        return set[str]().union(*map(code_driver.definitions, project.sources.values()))

    def build_library(
        self, compiler: Compiler, project: Project, entry: str
    ) -> Program | BuildFailure:
        if not java_sources.outline(project.sources[entry]).types:
            return self.build(compiler, project, entry)  # for the compiler's own complaint
        return super().build_library(compiler, project, entry)

    def build_driver(
        self, compiler: Compiler, project: Project, entry: str, codes: Sequence[str]
    ) -> Program | BuildFailure:
        project = code_driver.without_other_versions(project, entry)
        project, driver = code_driver.with_driver(project, entry, codes)
        return without_driver(self.build(compiler, project, driver), entry, codes)

    def compile(
        self,
        compiler: Compiler,
        sources: Mapping[str, str],
        libraries: Mapping[str, bytes],
        *options: str,
    ) -> Compiled:
        # -Xlint warns of a folder that is not there.
        class_path = [OUTPUT_FOLDER, *[f"src/{LIBRARY_FOLDER}"] * bool(libraries)]
        if self._has_unit_tests:  # where a student's class may import JUnit too
            provided = [data for name, data in libraries.items() if name.endswith(".jar")]
            class_path += map(str, junit_jars.jars_to_add(provided))
        class_path += [f"src/{name}" for name in libraries if name.endswith(".jar")]
        words = ["-cp", os.pathsep.join(class_path), *options]
        if self._version and self._version != version_of(compiler.toolchain):
            words += ["--release", str(self._version)]
        if self._staff_flags:
            compiler = replace(compiler, shortcuts=False)  # they may load plug-ins
        words += [*self._staff_flags, *(f"src/{path}" for path in sources)]
        return compile_java(compiler, sources, libraries, words)

    def _main_problem(self, main: ClassFile, jdk: Toolchain) -> str:
        version = self._version or version_of(jdk)
        if has_classic_main(main) or version >= _FIRST_WITH_INSTANCE_MAIN:
            return ""
        return (
            f"this form of main needs JDK {_FIRST_WITH_INSTANCE_MAIN}, and the program is built "
            f"for JDK {version}. Write {_CLASSIC_HEADER}."
        )

    def command(self, installed: InstalledProgram, invocation: Invocation) -> Command:
        folder, program = installed.folder, installed.program
        class_path = [folder, folder / LIBRARY_FOLDER]
        class_path += [folder / name for name in program.files if name.endswith(".jar")]
        joined = os.pathsep.join(map(str, class_path))
        preview = [_PREVIEW] * (_PREVIEW in self._staff_flags)
        return jvm_command(installed, invocation, joined, *preview, program.target)

    def with_crash(self, installed: InstalledProgram, transcript: Transcript) -> Transcript:
        return with_exception(installed.program, transcript)

    def quick_runner(self, installed: InstalledProgram) -> Runner:
        plain = self.process_runner(installed)
        needs_its_own = installed.program.start or _PREVIEW in self._staff_flags
        return plain if needs_its_own else WarmJvmRunner(installed, plain)


def libraries_of(project: Project) -> dict[str, bytes]:
    """The course's jars and classes. A student's are never run."""
    files = {}
    for path in sorted(project.provided):
        if path.endswith(".jar"):
            files[f"{LIBRARY_FOLDER}/{posixpath.basename(path)}"] = project.data[path]
        elif path.endswith(".class"):
            name = ClassFile(project.data[path]).name
            files[f"{LIBRARY_FOLDER}/{name}.class"] = project.data[path]
    return files


def resources_of(project: Project, entry: str) -> dict[str, bytes]:
    """Data files where `getResource` looks for them, as IDEs and Maven copy them."""
    seen = project.data_seen_from(entry)
    files = {path: data for path, data in seen.items() if not path.endswith((".jar", ".class"))}
    marked = {
        p.removeprefix("resources/"): d for p, d in files.items() if p.startswith("resources/")
    }
    return overlaid(files, marked)


def _repairs(
    built_as: Mapping[str, str], rivals: Mapping[str, list[str]], sources: Mapping[str, str]
) -> tuple[Repair, ...]:
    renamed = [
        Repair(RepairKind.RENAMED_FOR_CLASS, posixpath.basename(old), posixpath.basename(new))
        for old, new in built_as.items()
        if posixpath.basename(old) != posixpath.basename(new)
    ]
    return (*renamed, *(each for p in rivals for each in chosen_over(p, rivals[p], sources)))

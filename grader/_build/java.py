"""Java."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader._base.errors import HarnessError
from grader._build import java_sources
from grader._build.class_file import PRIVATE, PUBLIC, STATIC, ClassFile, Member
from grader._build.java_allow_list import can_stay_warm
from grader._build.language import (
    OUTPUT_FOLDER,
    SUPPORT,
    BuildFailure,
    Language,
    Program,
    Toolchain,
    Workshop,
    first_messages,
    limited,
    prefix_of,
)
from grader._build.source_text import choice_note
from grader._sandbox.batch import Finished
from grader._sandbox.box import Command
from grader._suite.settings import Limits

_HOST = "gradeharness/Host"
_EXIT = Member("java/lang/System", "exit", "(I)V")
_CLASSIC_MAIN = ("main", "([Ljava/lang/String;)V")
_JVM_THREADS = 24
_JVM_OVERHEAD_MB = 256
_JVM_FAILED = "Error occurred during initialization of VM"
# The quickest start; no files in a shared /tmp; no JVM chatter in the student's output.
_JVM_FLAGS = (
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-Xlog:disable",
    "-Xss8m",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
)


def _find_toolchain() -> Toolchain | None:
    chosen = os.environ.get("JAVA_HOME")
    javac = (chosen and shutil.which("javac", path=f"{chosen}/bin")) or shutil.which("javac")
    if not javac:
        return None
    home = Path(javac).resolve().parent.parent
    if not (home / "release").is_file():  # a version manager's shim, or the stub of macOS
        asked = [javac, "-J-XshowSettings:properties", "-version"]
        said = subprocess.run(asked, capture_output=True, text=True, errors="replace").stderr
        if not (found := re.search(r"java\.home = (.+)", said)):
            return None
        home = Path(found[1]).resolve()
    version = re.search(r'JAVA_VERSION="(.+)"', (home / "release").read_text())
    compiler = home / "bin" / "javac"
    return Toolchain(compiler, (prefix_of(compiler),), f"JDK {version[1] if version else '?'}")


def _javac(workshop: Workshop, paths: Sequence[str], class_sharing: str) -> Finished:
    finished = workshop.run(
        workshop.toolchain.compiler,
        *(f"-J{flag}" for flag in (*_JVM_FLAGS, "-Xmx1g", "-Xms48m", class_sharing)),
        *("-proc:none", "-encoding", "UTF-8", "-Xmaxerrs", "5", "-cp", OUTPUT_FOLDER),
        *("-d", OUTPUT_FOLDER, *(f"src/{path}" for path in paths)),
        limits_address_space=False,
    )
    if finished.output.startswith(_JVM_FAILED):
        raise HarnessError(f"javac could not start: {first_messages(finished)}")
    return finished


def _make_tools(workshop: Workshop) -> dict[str, bytes]:
    """The warm host, and an archive of javac's own classes that halves its start-up."""
    workshop.lay({"Host.java": (SUPPORT / "Host.java").read_text()})
    archiving = f"-XX:ArchiveClassesAtExit={OUTPUT_FOLDER}/javac.jsa"
    for class_sharing in (archiving, "-Xshare:auto"):
        if (finished := _javac(workshop, ["Host.java"], class_sharing)).ok:
            return workshop.products()
    raise HarnessError(first_messages(finished))


def _build(workshop: Workshop, sources: Mapping[str, str], entry: str) -> Program | BuildFailure:
    needed = java_sources.needed_by(entry, sources)
    paths = {java_sources.name_to_build_under(path, sources[path]): path for path in needed}
    renamed = {_base(new): _base(old) for new, old in paths.items() if new != old}
    workshop.lay({new: sources[old] for new, old in paths.items()})
    finished = _javac(workshop, list(paths), f"-XX:SharedArchiveFile={workshop.tools}/javac.jsa")
    messages = first_messages(finished)
    for new, old in paths.items():
        messages = messages.replace(f"{new}:", f"{old}:")
    if not finished.ok:
        return BuildFailure(entry, messages)
    files = workshop.products()
    own = {each.name: each for each in map(ClassFile, files.values())}
    main = _main_class(own, java_sources.outline(sources[entry]), _base(next(iter(paths))))
    if main is None:
        return BuildFailure(
            entry, f"{entry}: there is no `public static void main(String[] args)`."
        )
    reachable = _reachable(main, own)
    classic = main.methods.get(_CLASSIC_MAIN, 0) & (PUBLIC | STATIC) == PUBLIC | STATIC
    warm = classic and can_stay_warm(reachable, own)
    if warm:
        files |= {f"grade-warm/{each.name}": each.redirected(_EXIT, _HOST) for each in reachable}
    repairs = [f"Built {old} as {new}, after its class" for new, old in renamed.items()]
    repairs += [note for path in needed for note in choice_note(path, needed[path], sources)]
    return Program(
        entry=entry,
        target=main.name.replace("/", "."),
        files=files,
        sources=tuple(needed),
        classes=tuple(sorted({_base(each.name) for each in reachable})),
        calls=tuple(sorted({use.signature for each in reachable for use in each.uses})),
        renamed=renamed,
        can_stay_warm=warm,
        repairs=tuple(repairs),
        warnings=messages if "warning:" in messages else "",
    )


def _base(path: str) -> str:
    return PurePosixPath(path).name


def _main_class(
    own: Mapping[str, ClassFile], outline: java_sources.Outline, file_name: str
) -> ClassFile | None:
    """The entry file's class with a main: the public one first, nested ones last."""
    prefix = outline.package.replace(".", "/") + "/" * bool(outline.package)
    tops = [prefix + name for name in (file_name.removesuffix(".java"), *outline.types)]
    nested = [name for name in sorted(own) if name.partition("$")[0] in tops]
    for name in (name for name in (*tops, *nested) if name in own):
        flags = own[name].methods.get(_CLASSIC_MAIN, own[name].methods.get(("main", "()V")))
        if flags is not None and not flags & PRIVATE:
            return own[name]
    return None


def _reachable(main: ClassFile, own: Mapping[str, ClassFile]) -> list[ClassFile]:
    found = [main]
    for each in found:
        # Types also hide in descriptors, such as ([Lgame/Cell;)V.
        named = {name for text in each.texts for name in (text, *re.findall("L([^;<]+)", text))}
        found += [own[name] for name in sorted(named & own.keys()) if own[name] not in found]
    return found


def _jvm(workshop: Workshop, limits: Limits, *words: object) -> Command:
    java = workshop.toolchain.compiler.with_name("java")
    options = [f"-Xmx{limits.memory_mb}m", "-Xms16m", f"-Djava.io.tmpdir={workshop.box.work}"]
    options += ["-Djava.awt.headless=true", "-Djdk.console=java.base"]
    return replace(
        limited([java, *_JVM_FLAGS, *options, "-cp", *words], limits),
        memory_mb=limits.memory_mb + _JVM_OVERHEAD_MB,
        processes=limits.processes + _JVM_THREADS,
        limits_address_space=False,
    )


def _command(
    workshop: Workshop, program: Program, folder: Path, limits: Limits, arguments: Sequence[str]
) -> Command:
    return _jvm(workshop, limits, folder, program.target, *arguments)


def host_command(workshop: Workshop, program: Program, folder: Path, limits: Limits) -> Command:
    """A JVM that runs the program once for each case that it is sent."""
    return _jvm(workshop, limits, workshop.tools, _HOST, folder / "grade-warm", program.target)


def _crash(program: Program, output: str, code: int) -> str | None:
    if code == 1 and output.startswith(_JVM_FAILED):
        raise HarnessError(f"the JVM could not start: {output[:300]}")
    if thrown := re.search(r'Exception in thread "[^"\n]*" (?:\w+\.)*([\w$]+)', output):
        trace = output[thrown.end() :]
        cause = re.match(r"\nCaused by: (?:\w+\.)*([\w$]+)", trace[trace.find("\nCaused by") :])
        name = cause[1] if cause and thrown[1] == "ExceptionInInitializerError" else thrown[1]
        frame = re.search(r"\n\tat (?!gradeharness\.)[^/(\n]+\(([^:\n]+):(\d+)\)", trace)
        place = f" at {program.renamed.get(frame[1], frame[1])}:{frame[2]}" if frame else ""
        return name + place
    if code == 1 and "Exception: java.lang.OutOfMemoryError thrown from" in output:
        return "OutOfMemoryError"
    return None


JAVA = Language(
    name="java",
    label="Java",
    suffixes=(".java",),
    how_to_get="Install JDK 17 or later (`sudo apt install default-jdk`, `brew install openjdk`), "
    "or set JAVA_HOME.",
    echo_program={
        "Echo.java": "public class Echo { public static void main(String[] args) {"
        " System.out.println(new java.util.Scanner(System.in).nextLine()); } }"
    },
    startup_cpu_seconds=0.2,
    find_toolchain=_find_toolchain,
    make_tools=_make_tools,
    entries=java_sources.entries,
    build=_build,
    command=_command,
    crash=_crash,
)

"""Starting a JVM, and reading how its program died."""

import dataclasses
import re
import struct
from collections.abc import Sequence

from msgspec.structs import replace

from grader._base.errors import HarnessError
from grader._base.facts import RepairKind
from grader._languages.language import InstalledProgram, limited
from grader._languages.program import Program
from grader._running.invocation import Invocation
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Crash, Stop, Transcript

JVM_FAILED = "Error occurred during initialization of VM"
# The quickest start; no files in a shared /tmp; no JVM chatter in the student's output.
JVM_FLAGS = (
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:-PrintWarnings",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
)
_OWN_THREADS = 24
_OVERHEAD_MB = 256
_LARGEST_STACK_MB = 1024  # that a JVM takes


def jvm_command(installed: InstalledProgram, invocation: Invocation, *words: object) -> Command:
    """`words` are the class path, the main class and any arguments before the invocation's."""
    compiler, limits = installed.compiler, invocation.limits
    java = compiler.toolchain.executable.with_name("java")
    options = [
        f"-Xmx{limits.memory_mb}m",
        "-Xms16m",
        f"-Djava.io.tmpdir={compiler.sandbox.temporary}",
    ]
    options.append(f"-Xss{min(limits.stack_mb, _LARGEST_STACK_MB)}m")
    options += ["-Djava.awt.headless=true", "-Djdk.console=java.base"]
    return dataclasses.replace(
        limited([java, *JVM_FLAGS, *options, "-cp", *words], invocation),
        memory_mb=limits.memory_mb + _OVERHEAD_MB,
        processes=limits.processes + _OWN_THREADS,
        limits_address_space=False,
    )


def packed_words(words: Sequence[str]) -> bytes:
    """Encode words as our own Java programs read them: a count, then each with its length."""
    encoded = [word.encode() for word in words]
    return struct.pack(">i", len(words)) + b"".join(struct.pack(">i", len(w)) + w for w in encoded)


def with_exception(program: Program, transcript: Transcript) -> Transcript:
    output, failed = transcript.text, transcript.exit_status == 1
    if failed and output.startswith(JVM_FAILED):
        raise HarnessError(f"the JVM could not start: {output[:300]}")
    if thrown := re.search(r'Exception in thread "[^"\n]*" (?:\w+\.)*([\w$]+)', output):
        crash = _crash(program, thrown[1], output[thrown.end() :])
    elif failed and "Exception: java.lang.OutOfMemoryError thrown from" in output:
        crash = Crash(exception="OutOfMemoryError")
    else:
        return transcript
    return replace(transcript, stop=Stop.CRASHED, crash=crash)


def _crash(program: Program, name: str, trace: str) -> Crash:
    cause = re.search(r"\nCaused by: (?:\w+\.)*([\w$]+)", trace)
    if cause and name == "ExceptionInInitializerError":
        name = cause[1]
    # A frame names its file as it was built, which may not be as it was handed in.
    files = {path.rpartition("/")[2]: path.rpartition("/")[2] for path in program.sources}
    for repair in program.repairs:
        if repair.kind is RepairKind.RENAMED_FOR_CLASS:
            files[repair.detail] = repair.file
    for file, line in re.findall(r"\n\tat (?!gradeharness\.)[^/(\n]+\(([^:\n]+):(\d+)\)", trace):
        if file in files:
            return Crash(exception=name, file=files[file], line=int(line))
    return Crash(exception=name)

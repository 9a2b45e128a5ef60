"""What a course would use without grade: a shell loop, or check50."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader._base.files import lay_out
from grader._course.assignment import Assignment
from grader._course.case import arguments_for
from grader._languages.java import sources as java_sources


def _commands(assignment: Assignment, student: Path, out: Path) -> tuple[str, str]:
    """How to compile, and how to run."""
    if assignment.settings.language == "python":
        return "true", f"{sys.executable} -I -S {student}/main.py"
    if assignment.settings.language == "c":
        return f"gcc {student}/main.c -o {out}/program", f"{out}/program"
    if assignment.settings.language == "cpp":
        sources = shlex.join(map(str, student.rglob("*.cpp")))
        includes = " ".join(f"-I{path.parent}" for path in student.rglob("*.h*"))
        return f"g++ -std=c++17 {includes} {sources} -o {out}/program", f"{out}/program"
    texts = {str(path): path.read_text() for path in student.rglob("*.java")}
    entry = java_sources.entries(texts)[0]
    outline = java_sources.outline(texts[entry])
    main = ".".join(filter(None, (outline.package, outline.public_type or Path(entry).stem)))
    return f"javac -d {out} {shlex.join(texts)}", f"java -cp {out} {main}"


def lay_cases(assignment: Assignment, folder: Path) -> None:
    """Done once, outside the timing."""
    # On a pipe, a validator that asks again would spin at the end of input, so it gets a way out.
    way_out = next((c.scenario for c in assignment.cases if c.group == "valid"), None)
    for case in assignment.cases:
        files, typed = dict(case.scenario.files), list(case.scenario.stdin)
        if way_out:
            files["way-out"] = way_out.files[way_out.file]
            typed.append("way-out")
        files["stdin"] = "".join(f"{line}\n" for line in typed)
        files["expected"] = "\n".join(case.expected.lines)
        lay_out(folder / case.id, {name: text.encode() for name, text in files.items()})


def plain_loop(assignment: Assignment, students: Sequence[Path], cases: Path, jobs: int) -> None:
    """Compile, then one piped process per case. No sandbox, and `cmp` compares."""

    def grade(student: Path) -> None:
        out = cases.parent / "out" / student.name
        out.mkdir(parents=True, exist_ok=True)
        compile_it, run_it = _commands(assignment, student, out)
        script = [f"{compile_it} || exit 1", "ulimit -t 2"]
        for case in assignment.cases:
            arguments = shlex.join(arguments_for(assignment.settings, case.scenario))
            script.append(
                f"cd {cases / case.id}; {run_it} {arguments} <stdin >{out}/actual 2>&1; "
                f"cmp -s {out}/actual expected"
            )
        subprocess.run(
            ["bash", "-c", "\n".join([*script, "true"])], check=True, capture_output=True
        )

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(grade, students))


_CHECK = """
@check50.check(compiles)
def case{number}():
    check50.include(*{files!r})
    program = check50.run({command!r})
    for line in {typed!r}:
        program.stdin(line, timeout=20)
    program.stdout({last!r}, regex=False, timeout=20).kill()
"""


def check50(assignment: Assignment, student: Path, cases: Path) -> None:
    """One check per case, which types the script and looks for one line. It uses every core."""
    compile_it, run_it = _commands(assignment, student, Path())
    text = "import check50\n@check50.check()\ndef compiles():\n"
    text += f"    check50.run({compile_it!r}).exit(0, timeout=60)\n"
    for number, case in enumerate(assignment.cases):
        lines = case.expected.lines
        start = max((i + 1 for i, line in enumerate(lines) if line.startswith(">")), default=0)
        answer = lines[start] if lines[start] != "[either]" else "ERROR"
        text += _CHECK.format(
            number=number,
            files=[f"{case.id}/{name}" for name in case.scenario.files],
            command=f"{run_it} {shlex.join(arguments_for(assignment.settings, case.scenario))}",
            typed=case.scenario.stdin,
            last=answer,
        )
    (cases / "__init__.py").write_text(text)
    (cases / ".cs50.yaml").write_text("check50: true\n")
    command = [sys.executable, "-m", "check50", "--dev", str(cases), "-o", "json"]
    environment = {**os.environ, "CHECK50_PATH": str(cases.parent / "check50")}
    done = subprocess.run(command, cwd=student, env=environment, capture_output=True, text=True)
    failed = [check["name"] for check in json.loads(done.stdout)["results"] if not check["passed"]]
    if failed:
        raise RuntimeError(f"check50 failed a right program, so its time means nothing: {failed}")

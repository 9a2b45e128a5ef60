"""A new assignment folder."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader._authoring.recording import own_case
from grader._authoring.reference import UnsteadyReferenceError, built, read_solution
from grader._authoring.saving import save_cases
from grader._base.errors import InputError
from grader._base.files import write_together
from grader._base.text import slug
from grader._build.languages import language_of
from grader._intake.submission import Sources
from grader._pipeline.planning import open_assignment
from grader._suite.assignment import FAULTS_FILE, SETTINGS_FILE, locate
from grader._suite.scenario import Scenario

_SETTINGS = """\
format: 1
name: {name}
title: {name}
language: {language}
reference: {{solution: reference}}

# The command line. A case fills in "{{file}}" and "{{seed}}".
arguments: []

# A group's points are shared equally by its cases.
groups:
  - {{name: basics, points: 100, title: The basics}}

# The share of a case's points for output that differs only in letter case, spacing or
# closing punctuation.
near_miss_share: 0.5

limits:
  cpu_seconds: 2
  wall_seconds: 6
  memory_mb: 512
"""
_FAULTS = """\
# Mistakes that students make, as edits of the reference. `grade audit` shows which get past the
# cases. It also runs each program in solutions/right/ and solutions/wrong/.
format: 1
faults:
#  - title: The last item is left out
#    replace: "i < count"
#    with: "i < count - 1"
"""
_STARTER = 'name = input("What is your name? ")\nprint(f"Hello, {name}!")\n'


@contextmanager
def _new_folder(folder: Path) -> Iterator[Path]:
    """Work happens elsewhere, so that a refusal leaves nothing behind."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists and is not empty. Choose a new folder.")
    with tempfile.TemporaryDirectory() as temporary:
        yield Path(temporary)
        shutil.copytree(temporary, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        folder.chmod(0o755)


def copy_assignment(folder: Path, original: str) -> None:
    with _new_folder(folder) as draft:
        shutil.copytree(locate(original), draft, dirs_exist_ok=True)


def new_assignment(folder: Path, solution: Path | None) -> None:
    sources = read_solution(solution) if solution else Sources({"hello.py": _STARTER})
    language = language_of(sources.files)
    assert language
    name = slug(folder.resolve().name) or "assignment"
    texts = {f"reference/{path}": text for path, text in sources.files.items()}
    texts[SETTINGS_FILE] = _SETTINGS.format(name=name, language=language.name)
    texts[FAULTS_FILE] = _FAULTS
    with _new_folder(folder) as draft:
        write_together((draft / path, text.encode()) for path, text in texts.items())
        assignment = open_assignment(str(draft))
        with built(assignment):
            pass
        try:
            start = Scenario(file=assignment.settings.input_file.name)
            case, _ = own_case(assignment, start, None, "What is printed at the start")
        except UnsteadyReferenceError:
            raise
        except InputError:
            return  # it needs arguments or input before it says anything, so there is no first case
        save_cases(assignment, [case], "start", "")

"""A new assignment folder."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from grader._authoring.generating import unanswered
from grader._authoring.recording import RecordOptions, own_case
from grader._authoring.reference import SolutionReference, UnsteadyReferenceError, open_solution
from grader._authoring.reference_sources import read_solution
from grader._authoring.saving import save_cases
from grader._base.errors import InputError
from grader._base.files import write_file, write_together
from grader._base.text import slug
from grader._base.yaml_schema import load_document
from grader._course.assignment import Assignment, locate
from grader._course.case_text import quoted
from grader._course.file_names import FAULTS_FILE, PROVIDED_FOLDER, SETTINGS_FILE
from grader._course.scenario import Scenario
from grader._course.settings_file import load_settings
from grader._course.staff_files import files_under
from grader._grading.planning import open_assignment
from grader._intake.submission import Sources
from grader._languages.registry import language_of
from grader._sandbox.transcript import Stop

_SETTINGS = """\
format: 3
name: {name}
title: {name}
language: {language}
{main}reference: {{solution: reference}}

# The command line. A case fills in "{{file}}" and "{{seed}}".
arguments: []

# typed: a dialogue on a terminal. piped: all of the input at once.
input: {input}

# A group's points are shared equally by its cases.
groups:
  - {{name: basics, points: 100, title: The basics}}
  # A group that a wrong program passes by doing nothing can wait for evidence from others:
  # - {{name: accepts, points: 20, needs: {{groups: [basics], share: 0.9}}}}

# The share of a case's points for output that differs only in letter case, spacing or
# closing punctuation.
near_miss_share: 0.5

{marking}
limits:
  cpu_seconds: 2
  wall_seconds: 6
  memory_mb: 512
"""
_MARKING = """\
# A consistent slip in wording costs a fee, once, and the work behind it is marked.
slips: {fee: 2, max_fees: 6}

# What a program earns that gives the same answer to every case.
fixed_answer_share: 0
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


@dataclass(frozen=True)
class StaffFiles:
    """What the course supplies to every submission."""

    places: tuple[Path, ...] = ()  # files, or folders of them
    main: str = ""

    def files(self) -> dict[str, bytes]:
        """The staff's files, by their paths in the assignment's folder."""
        found: dict[str, bytes] = {}
        for place in self.places:
            if not (own := files_under(place)):
                raise InputError(f"{place} is no file or folder of files. Check the path.")
            found |= {f"{PROVIDED_FOLDER}/{name}": data for name, data in own.items()}
        return found


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A draft folder that is copied into place on success, so a refusal leaves nothing behind."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists and is not empty. Choose a new folder.")
    with tempfile.TemporaryDirectory() as temporary:
        yield Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        mode = folder.stat().st_mode
        shutil.copytree(temporary, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        folder.chmod(mode)  # which copying replaces


def copy_assignment(folder: Path, original: str, *, renames: bool) -> list[str]:
    """Copy an assignment, and return notes for its author.

    `renames` names it after its new folder, as two assignments of a course cannot share a name.
    """
    source = locate(original)
    with new_folder(folder) as draft:
        shutil.copytree(source, draft, dirs_exist_ok=True)
        if not renames or (was := load_settings(source).name) == name_for(folder):
            return []
        document = load_document(draft / SETTINGS_FILE)
        old, text = document.find("name"), document.text
        renamed = text[: old.start_mark.index] + name_for(folder) + text[old.end_mark.index :]
        write_file(document.path, renamed)
    return [f"The copy is called {name_for(folder)}. Its title and any due date are still {was}'s."]


def name_for(folder: Path) -> str:
    return slug(folder.resolve().name) or "assignment"


def reference_files(sources: Sources) -> dict[str, bytes]:
    files = {**sources.data, **{path: text.encode() for path, text in sources.files.items()}}
    return {f"reference/{path}": data for path, data in files.items()}


def new_assignment(
    folder: Path,
    solution: Path | None,
    language: str | None,
    staff: StaffFiles,
    *,
    piped: bool = False,
) -> list[str]:
    """Make an assignment from a solution or the starter, and return notes for its author."""
    sources = read_solution(solution, None) if solution else Sources({"hello.py": _STARTER})
    found = language_of(sources.files)
    assert found
    settings = _SETTINGS.format(
        marking=_MARKING,
        main=f"main: {quoted(staff.main)}\n" if staff.main else "",
        name=name_for(folder),
        language=language or found.name,
        input="piped" if piped else "typed",
    )
    files = (
        reference_files(sources)
        | staff.files()
        | {
            SETTINGS_FILE: settings.encode(),
            FAULTS_FILE: _FAULTS.encode(),
        }
    )
    with new_folder(folder) as draft:
        write_together((draft / path, data) for path, data in files.items())
        assignment = open_assignment(str(draft))
        with open_solution(assignment) as reference:
            main, *others = (each.entry for each in reference.built.build.programs)
            needs_nothing = not piped and _needs_no_input(reference)
        if needs_nothing or not solution:
            _save_first_case(assignment, () if solution else ("Ada",))
    notes = [f"The reference starts in {main}."]
    if others:
        notes.append(f"It passed over {', '.join(others)}. Keep only the right one in reference/.")
    if sources.data and not staff.places:
        notes.append(
            f"If students' programs need {', '.join(sources.data)}, move that to provided/."
        )
    return notes


def _needs_no_input(reference: SolutionReference) -> bool:
    """Whether the reference does all its work with no input, whatever its arguments.

    Otherwise a first case would give points for a prompt, or turn false as soon as the assignment
    is given its arguments.
    """
    starts = [
        reference.run(unanswered("basics", "", Scenario(arguments=arguments)))
        for arguments in ((), ("0",), ("input.txt",), ("input.txt", "0"))
    ]
    if starts[0].stop.is_normal and len({start.turns for start in starts}) > 1:
        # This refuses a reference that differs by chance, and not by its arguments.
        reference.answers([unanswered("basics", "The start", Scenario())])
    return all((s.turns, s.stop, s.files) == (starts[0].turns, Stop.EXITED, {}) for s in starts)


def _save_first_case(assignment: Assignment, typed: tuple[str, ...]) -> None:
    # The seed is there for the day that the command line asks for one.
    start = Scenario(file=assignment.settings.input_file.name, seed=0, stdin=typed)
    options = RecordOptions(title="A whole run", end_of_input=False)
    try:
        save_cases(assignment, [own_case(assignment, start, options).case], "own", "")
    except UnsteadyReferenceError:
        raise
    except InputError:
        return  # it prints nothing, so there is no first case

"""`grade init`"""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._base.errors import InputError
from grader._cli.common import PATH, from_here, say_plain

if TYPE_CHECKING:
    from grader._course.course import Course

_LANGUAGES = {"java": "java", "c": "c", "cpp": "cpp", "c++": "cpp", "python": "python"}


@click.command()
@click.argument("place", metavar="FOLDER", required=False)
@click.option("--course", "is_course", is_flag=True, help="Start a course, in FOLDER or here.")
@click.option(
    "--reference", type=PATH, metavar="PATH", help="Your Java, C, C++ or Python solution."
)
@click.option(
    "--from",
    "original",
    metavar="SOURCE",
    help="An assignment to copy, or tests to take over: .in and .out files, a Kattis problem "
    "package, pytest or JUnit files, or those of GitHub Classroom or Classroom 50.",
)
@click.option(
    "--language",
    type=click.Choice(list(_LANGUAGES), case_sensitive=False),
    help="The students'. [default: that of the reference or the tests]",
)
@click.option(
    "--provided",
    type=PATH,
    multiple=True,
    metavar="PATH",
    help="A staff file, or a folder of them, that is built with every submission.",
)
@click.option("--main", metavar="FILE", help="The file that starts the program, such as a driver.")
@click.option("--piped", is_flag=True, help="Send each case's input whole, not as a dialogue.")
@click.option("--slips", is_flag=True, help="With imported tests, forgive wording for a fee.")
def init(
    place: str | None,
    is_course: bool,
    reference: Path | None,
    original: str | None,
    language: str | None,
    provided: tuple[Path, ...],
    main: str | None,
    piped: bool,
    slips: bool,
) -> None:
    """Start a course, or an assignment from your solution or your tests.

    With no option, it starts from a two-line Python program. In a course, a FOLDER that is only a
    name is made in cases/."""
    from grader._authoring.importing.writing import import_tests
    from grader._authoring.scaffolding import StaffFiles, copy_assignment, new_assignment
    from grader._course.assignment import named_assignment
    from grader._course.file_names import SETTINGS_FILE
    from grader._course.settings_file import load_settings

    has_options = any((reference, language, provided, main, piped, slips))
    if is_course:
        if has_options or original is not None:
            raise InputError("--course takes no other option. Give those to `grade init NAME`.")
        _start_course(Path(place or ""))
        return
    if place is None:
        raise InputError("Name the new assignment, as in `grade init hw1`, or give --course.")
    folder, course = _destination(place)
    language = language and _LANGUAGES[language]
    staff = StaffFiles(provided, Path(main or "").name)
    source, is_copy = Path(original or ""), False
    is_assignment = source.name == SETTINGS_FILE or (source / SETTINGS_FILE).exists()
    if original is None:
        notes = new_assignment(folder, reference, language, staff, piped=piped)
    elif source.exists() and not is_assignment and not named_assignment(original):
        notes = import_tests(folder, source, language, reference, staff, slips=slips)
    elif has_options:
        raise InputError("A copy of an assignment takes no other option. Copy it, then edit it.")
    else:
        notes, is_copy = copy_assignment(folder, original, renames=course is not None), True
    name = _name_to_type(folder)
    steps = [_how_to_grade(course, folder.name) if course else f"grade CLASS --assignment {name}"]
    if is_copy or not notes or (folder / "reference").exists():
        settings = load_settings(folder)
        can_record = not settings.interactor and any(g.holds_cases for g in settings.groups)
        steps[:0] = [*[f"grade record {name}"] * can_record, f"grade audit {name}"]
    made = f"Made {folder}. Set its groups and points in {folder / SETTINGS_FILE}, then:"
    say_plain("\n".join([*notes, made, *(f"  {step}" for step in steps)]))


def _start_course(folder: Path) -> None:
    from grader._authoring.new_course import new_course
    from grader._course.course import COURSE_FILE

    notes = new_course(folder)
    steps = [] if folder.resolve() == Path.cwd() else [f"cd {shlex.quote(str(folder))}"]
    steps.append("grade init hw1 --reference YOUR_SOLUTION")
    made = (
        f"Made {folder / COURSE_FILE}, with cases/ and submissions/ beside it. "
        "Put your class list there too, as roster.csv, then:"
    )
    say_plain("\n".join([*notes, made, *(f"  {step}" for step in steps)]))


def _destination(place: str) -> tuple[Path, "Course | None"]:
    """The new folder, and the course that it will be an assignment of, if any."""
    from grader._course.course import CASES_FOLDER
    from grader._course.surroundings import surrounding_course

    folder = Path(place)
    is_only_a_name = place == folder.name and place not in ("", "..")
    if is_only_a_name and (course := surrounding_course()):
        # HW1 beside hw1 would be a second assignment on some disks, and the same one on others.
        own = course.assignment_folder(place) or course.folder / CASES_FOLDER / place
        return from_here(own), course
    parent = folder.resolve().parent
    course = surrounding_course(parent)
    return folder, course if course and parent == course.folder / CASES_FOLDER else None


def _name_to_type(folder: Path) -> str:
    from grader._course.assignment import named_assignment

    named = named_assignment(folder.name)
    if named and named.samefile(folder):
        return shlex.quote(folder.name)
    return f"./{folder}" if named_assignment(str(folder)) else str(folder)


def _how_to_grade(course: "Course", name: str) -> str:
    from grader._course.course import SUBMISSIONS_FOLDER

    every = from_here(course.folder / SUBMISSIONS_FOLDER)
    return (
        f"grade {shlex.quote(f'{every}/')}  "
        f"# once its hand-ins are in {every / name}/, or its download is {every / name}.zip"
    )

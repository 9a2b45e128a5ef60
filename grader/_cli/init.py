"""`grade init`"""

from pathlib import Path

import click

from grader._base.errors import InputError
from grader._cli.common import PATH, say_plain

_LANGUAGES = {"java": "java", "c": "c", "cpp": "cpp", "c++": "cpp", "python": "python"}


@click.command()
@click.argument("folder", type=PATH)
@click.option(
    "--reference", type=PATH, metavar="PATH", help="Your Java, C, C++ or Python solution."
)
@click.option(
    "--from",
    "original",
    metavar="SOURCE",
    help="An assignment to copy, or tests to take over: .in and .out files, a Kattis problem "
    "package, or those of GitHub Classroom or Classroom 50.",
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
    folder: Path,
    reference: Path | None,
    original: str | None,
    language: str | None,
    provided: tuple[Path, ...],
    main: str | None,
    piped: bool,
    slips: bool,
) -> None:
    """Start an assignment from your solution or your tests.

    With no option, it starts from a two-line Python program."""
    from grader._authoring.importing.writing import import_tests
    from grader._authoring.scaffolding import StaffFiles, copy_assignment, new_assignment
    from grader._course.assignment import SETTINGS_FILE, bundled

    language = language and _LANGUAGES[language]
    staff = StaffFiles(provided, Path(main or "").name)
    source, notes = Path(original or ""), []
    is_assignment = source.name == SETTINGS_FILE or (source / SETTINGS_FILE).exists()
    if original is None:
        notes = new_assignment(folder, reference, language, staff, piped=piped)
    elif source.exists() and not is_assignment and original not in bundled():
        notes = import_tests(folder, source, language, reference, staff, slips=slips)
    elif reference or language or provided or main or piped or slips:
        raise InputError("A copy of an assignment takes no other option. Copy it, then edit it.")
    else:
        copy_assignment(folder, original)
    name = f"./{folder}" if str(folder) in bundled() else folder
    steps = [f"grade CLASS --assignment {name}"]
    if not notes or (folder / "reference").exists():
        steps[:0] = [f"grade record {name}", f"grade audit {name}"]
    made = f"Made {folder}. Set its groups and points in {folder / SETTINGS_FILE}, then:"
    say_plain("\n".join([*notes, made, *(f"  {step}" for step in steps)]))

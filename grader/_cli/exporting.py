"""Writing the uploads of `grade export`, for one assignment or for all of a course's."""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from grader._base.errors import InputError, nearest
from grader._base.text import counted
from grader._cli.common import from_here, say_plain, warn, write_output
from grader._course.surroundings import folder_of_assignment, surrounding_course
from grader._decisions.overrides import overrides_in
from grader._grading.results_folder import current_results
from grader._grading.term.scope import Scope, is_a_table
from grader._grading.term.worksheets import oldest_first
from grader._intake.roster import read_roster
from grader._lms import moodle
from grader._lms.columns import Pairing
from grader._lms.feedback_zip import FeedbackZip, feedback_zip
from grader._lms.gradebook import Filled, fill, upload_of
from grader._lms.outgoing import Outgoing
from grader._marking.results import NotGraded, results_file

T = TypeVar("T")


def folder_of(results: Path) -> Path:
    return results if results.is_dir() else results.parent


def kept_in(results: Path) -> list[Path | None]:
    """The files in a results folder that no export may overwrite."""
    return [results_file(results), overrides_in(folder_of(results))]


class Export:
    def __init__(
        self, results: Path, output: Path | None, assignment: str | None, ignore_proposals: bool
    ) -> None:
        self._place, self._output, self._ignores_proposals = results, output, ignore_proposals
        self._results = current_results(results, warn)
        self._course = self._results.course
        not_graded = self._course.not_graded if self._course else ()
        titles = {each.name: each.title for each in self._results.assignments}
        graded = {each.assignment for each in self._results.submissions}
        self._graded = [name for name in (*titles, *sorted(graded - {*titles})) if name in graded]
        # Those with no results yet count too, as their columns are nobody else's.
        others = (each.name for each in not_graded if each.why != "no cases")
        self._titles = dict.fromkeys((*self._graded, *others), "") | titles
        self._names = [self._known(assignment, self._graded)] if assignment else self._graded
        self._is_term = bool(self._course and not assignment and len(self._titles) > 1)
        if not self._names:
            raise InputError(f"{results_file(results)} holds no grades. Grade the class first.")
        if len(self._names) > 1 and not self._course:
            raise self._which_one()
        for each in not_graded:
            if each.name in self._names or not assignment:
                _tell_of(each, has_results=each.name in graded)

    def gradebook(self, platform: str, path: Path, columns: Sequence[str], comments: bool) -> None:
        """Fill one gradebook, with a column for each assignment."""
        module = import_module(f"grader._lms.{platform}")
        found = module.grade_columns(path)
        stated, title = self._stated(columns)
        if len(self._names) > 1 and comments:
            raise self._which_one("No gradebook takes comments on several assignments. ")
        if len(self._names) > 1 and title:
            raise self._which_one(f'Give --column NAME="{title}" to say whose column that is. ')
        stated |= {self._names[0]: title} if title else {}
        pairing = Pairing(found, self._titles, stated) if self._course else None

        def filled(outgoing: Outgoing) -> Filled:
            if pairing:
                column = pairing.column_of(outgoing.name, takes_the_only_one=not self._is_term)
            else:
                column = found.chosen(title)
            return fill(module.open_gradebook(found.table, column, comments), outgoing)

        self._write_upload(self._file(f"{platform}.csv"), self._each(filled), [path])

    def worksheets(self, path: Path | None, columns: Sequence[str], comments: bool) -> None:
        """Fill Moodle's grading worksheets, of which each assignment has its own."""
        stated, title = self._stated(columns)
        if not (path or self._course):
            raise InputError("Give --gradebook with the grading worksheet that you downloaded.")
        found = {name: self._worksheets_of(name) for name in self._names if self._course}
        if path and self._is_term:
            self._names = [n for n in found if path.resolve() in map(Path.resolve, found[n])]
            if len(self._names) != 1:
                raise self._which_one("A worksheet is of one assignment. ")

        def filled(outgoing: Outgoing) -> Filled:
            own = path or _the_worksheet(outgoing.name, found[outgoing.name])
            book = moodle.open_worksheet(own, stated.get(outgoing.name, title), comments)
            return fill(book, outgoing)

        every = self._each(filled, "moodle.csv")
        inputs = [path, *(each for own in found.values() for each in own)]
        for name, own in every.items():
            self._write_upload(self._file("moodle.csv", name), {name: own}, inputs)
        say_plain(next(iter(every.values())).book.advice)

    def feedback(self) -> None:
        """Write a zip of feedback for each assignment."""

        def zipped(outgoing: Outgoing) -> FeedbackZip:
            made = feedback_zip(outgoing)
            if not made.count:
                lines = ["Nobody's feedback can be sent yet.", *made.notices[:10]]
                raise InputError("\n  ".join(lines))
            return made

        for name, made in self._each(zipped, "feedback.zip").items():
            output = self._file("feedback.zip", name)
            write_output(output, made.data, kept_in(self._place))
            layout = f"for {made.platform.capitalize()}" if made.platform else "named by student"
            _say_with(f"Wrote {output}: {counted(made.count, 'file')}, {layout}.", made.notices)

    def _each(self, make: Callable[[Outgoing], T], own_file: str = "") -> dict[str, T]:
        """Call `make` for each assignment. In a whole course, one that fails stops no other."""
        made = {}
        for name in self._names:
            file = self._file(own_file, name) if own_file else None
            try:
                made[name] = make(Outgoing(self._results, name, self._ignores_proposals))
            except InputError as error:
                if not self._is_term:
                    raise
                stale = f"\n{file} is from an earlier export." if file and file.exists() else ""
                warn(f"{name} is left out. {error}{stale}")
        if not made:
            raise InputError("No assignment could be exported, for the reasons above.")
        return made

    def _file(self, usual: str, assignment: str = "") -> Path:
        """Where to write a file. If each assignment gets its own, --output names their folder."""
        output, path = self._output, Path(usual)
        if not (assignment and self._is_term):
            return output or folder_of(self._place) / usual
        if output and not output.is_dir() and (output.suffix or output.exists()):
            if len(self._names) == 1:
                return output
            raise self._which_one("Each assignment gets a file, so give --output a folder. ")
        return (output or folder_of(self._place)) / f"{path.stem}-{assignment}{path.suffix}"

    def _write_upload(
        self, output: Path, filled: dict[str, Filled], inputs: Iterable[Path | None]
    ) -> None:
        upload = upload_of(list(filled.values()))
        write_output(output, upload.text, [*inputs, *kept_in(self._place)])
        if len(filled) > 1:
            total = sum(len(each.cells) for each in filled.values())
            say_plain(f"Wrote {output}: {counted(total, 'grade')}.")
        for name, each in filled.items():
            title = each.book.table.header[each.book.column]
            what = name if len(filled) > 1 else f"Wrote {output}"
            _say_with(f"{what}: {counted(len(each.cells), 'grade')} in '{title}'.", each.notices)
        if upload.repeated:
            say_plain(
                f"An import applies every cell, so the file repeats your download in "
                f"{counted(upload.repeated, 'cell')} left alone. If grades have changed on the "
                "platform since, download the gradebook and export again."
            )

    def _stated(self, columns: Sequence[str]) -> tuple[dict[str, str], str | None]:
        """What --column says: the title for each assignment that it names, and any with no name."""
        stated: dict[str, str] = {}
        bare = None
        for text in columns:
            name, equals, title = text.partition("=")
            is_named = name.strip().casefold() in map(str.casefold, self._titles)
            if self._course and equals and (is_named or len(self._names) > 1):
                name = self._known(name.strip(), list(self._titles))
                if not title.strip() or stated.setdefault(name, title) != title:
                    raise InputError(f'Give {name} one column, as in --column {name}="TITLE".')
            else:
                bare = text
        return stated, bare

    def _known(self, name: str, known: Sequence[str]) -> str:
        fitting = [name] if name in known else [n for n in known if n.casefold() == name.casefold()]
        if len(fitting) != 1:
            raise InputError(f"The results have no '{name}'. {nearest(name, known)}")
        return fitting[0]

    def _which_one(self, cause: str = "") -> InputError:
        held = " and ".join(self._graded)
        return InputError(f"{cause}The results hold {held}. Choose with --assignment.")

    def _worksheets_of(self, name: str) -> list[Path]:
        """An assignment's worksheets: `submissions/NAME.csv`, and any in `submissions/NAME/`."""
        results = folder_of(self._place)
        course = surrounding_course(results) or surrounding_course()
        if not (course and (folder := folder_of_assignment(course, name))):
            return []
        entries = Scope(course, results).entries_of(folder)
        inside = (path for each in entries for path in sorted(each.glob("*")) if is_a_table(path))
        found = [*filter(is_a_table, entries), *filter(moodle.is_worksheet, inside)]
        return list(map(from_here, found))


def _the_worksheet(name: str, found: Sequence[Path]) -> Path:
    advice = f"--assignment {name} --gradebook FILE"
    if not found:
        raise InputError(
            f"It has no grading worksheet. Save that as submissions/{name}.csv, or give {advice}."
        )
    return oldest_first({path: read_roster(path) for path in found})[-1] if found[1:] else found[0]


def _tell_of(left: NotGraded, *, has_results: bool) -> None:
    if left.why == "broken":
        state = "these are its earlier results" if has_results else "it has no results"
        warn(f"{left.name} could not be graded in the last run, so {state}. {left.problem}".strip())
    elif left.why == "no cases":
        warn(f"submissions/{left.name} is not graded, as cases/ has no assignment of that name.")
    elif left.why == "not run" and not has_results:
        warn(f"{left.name} is left out, as it is not graded yet. Run `grade submissions/`.")


def _say_with(line: str, notices: Iterable[str]) -> None:
    say_plain("\n".join([line, *(f"  {notice}" for notice in notices)]))

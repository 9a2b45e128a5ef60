"""The desk's pages of similar programs."""

from msgspec.structs import replace

from grader._base.errors import InputError
from grader._base.text import visible_lines
from grader._grading.run_record import kept_sources
from grader._review.masks import Mask
from grader._review.pairs import Pair, Side, load_pairs
from grader._review.teams import team_name, teams_in
from grader._web.desk_view import View, not_found


def _pairs(view: View, assignment: str) -> list[Pair] | None:
    names = {each.name for each in view.in_view(assignment).assignments}
    pairs = load_pairs(view.graded.folder)
    return [p for p in pairs if p.assignment in names] if pairs and assignment else pairs


def _with_shown_names(view: View, pairs: list[Pair]) -> list[Pair]:
    if not view.blindfold:
        return pairs
    teams = teams_in(view.graded.results.submissions)
    aliases = {(t[0].assignment, team_name(t)): team_name(map(view.shown, t)) for t in teams}

    def shown(pair: Pair, side: Side) -> Side:
        alias = aliases.get((pair.assignment, side.student), "somebody who is not in this run")
        return replace(side, student=alias)

    return [replace(p, sides=(shown(p, p.sides[0]), shown(p, p.sides[1]))) for p in pairs]


def pairs_page(view: View, assignment: str = "") -> str:
    pairs = _pairs(view, assignment)
    return view.page("desk_pairs.html", assignment, pairs=pairs and _with_shown_names(view, pairs))


def pair_page(view: View, number: int, assignment: str = "") -> str:
    pairs = _pairs(view, assignment) or []
    if not 1 <= number <= len(pairs):
        not_found("There is no such pair. Run `grade similar`.")
    pair = pairs[number - 1]
    try:
        sources = [kept_sources(view.graded.folder, side.work).files for side in pair.sides]
    except InputError as error:
        raise InputError("That work has been replaced. Run `grade similar` again.") from error
    files = [
        [(path, visible_lines(text), side.lines.get(path, ())) for path, text in own.items()]
        for side, own in zip(pair.sides, sources, strict=True)
    ]
    if view.blindfold:
        # A copy may hold the other's name, so both are hidden on both sides.
        mask, names = Mask(), {n for side in pair.sides for n in side.student.split(" + ")}
        mask.add_names(name.rpartition(": ")[2] for name in names)
        mask.add_file_names(view.blindfold.rare_names(pair.assignment, [*sources[0], *sources[1]]))
        for each in view.graded.results.submissions:
            if each.assignment == pair.assignment and each.student in names:
                mask.add_names(view.blindfold.mask(each).names)
        files = mask.hide_in(files)
    shown = _with_shown_names(view, pairs)
    return view.page("desk_pair.html", assignment, pairs=shown, number=number, files=files)

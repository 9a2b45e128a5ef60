"""Blind marking: the results as the desk shows them when no student may be named.

Decisions are always made on the real grades. Only what goes into a page is hidden, and what comes
back in a form is first revealed.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.facts import Flag, FlagKind
from grader._base.text import counted
from grader._marking.decision import wording_key
from grader._marking.results import Grade, Results
from grader._marking.run import Status
from grader._reports.queue import questions_about
from grader._reports.wording import with_sentences
from grader._review.links import link_name
from grader._review.masks import Mask
from grader._review.teams import teams_in

T = TypeVar("T")
# No file name tells whether it holds a name. One that this many teams chose gives nobody away.
_COMMON_FROM = 3
_REFUSAL = "The reason may name the student. To read it, run `grade review` without --blind."
_NAMING_FLAGS = {
    FlagKind.GROUP_WORK,
    FlagKind.POSSIBLE_GROUP,
    FlagKind.FITS_SEVERAL_PEOPLE,
    FlagKind.ONE_OF_TWO_HAND_INS,
    FlagKind.WORK_MAY_BE_ELSEWHERE,
    FlagKind.NO_SOURCE_AMONG,
    FlagKind.ATTEMPTS_JOINED,
    FlagKind.LATENESS_UNKNOWN,
}
_Whose = tuple[str, str]  # an assignment and a student
_Wording = tuple[str, str]  # printed and expected


def alias_of(result: Grade) -> str:
    """The same at every TA's desk, and different in each assignment."""
    return f"student-{digest(result.assignment, link_name(result).rpartition('~')[2])[:10]}"


def _distinct_aliases(results: Sequence[Grade]) -> dict[_Whose, str]:
    """Two hand-ins may have one id, until a TA finds out whose they are."""
    aliases = {(each.assignment, each.student): alias_of(each) for each in results}
    uses = Counter(aliases.values())
    return {
        whose: alias if uses[alias] == 1 else f"{alias}-{digest(whose)[:6]}"
        for whose, alias in aliases.items()
    }


class Blindfold:
    def __init__(self) -> None:
        self._aliases: dict[_Whose, str] = {}
        self._masks: dict[_Whose, Mask] = {}
        self._hidden: dict[_Whose, tuple[Grade, Grade]] = {}  # the real one, and what is shown
        self._common: dict[str, set[str]] = {}  # names of files and folders, by assignment

    def results(self, real: Results) -> Results:
        """In the order of the aliases, as that of the names would give them away."""
        self._aliases = _distinct_aliases(real.submissions)
        people = (
            {p.key: (p.name, p.id, *p.aliases) for p in real.course.people} if real.course else {}
        )
        for assignment in real.assignments:
            teams = teams_in(real.of(assignment))
            chosen = Counter(name for team in teams for name in _parts_of(_paths(team[0])))
            least = max(min(_COMMON_FROM, len(teams)), 2)
            self._common[assignment.name] = {n for n, count in chosen.items() if count >= least}
            for team in teams:
                self._mask_team(team, people)
        return replace(
            real,
            course=real.course and replace(real.course, people=()),
            unclaimed=(counted(len(real.unclaimed), "file"),) if real.unclaimed else (),
            submissions=tuple(sorted(map(self.grade, real.submissions), key=lambda r: r.student)),
        )

    def _mask_team(self, team: Sequence[Grade], people: Mapping[str, Sequence[str]]) -> None:
        for each in team:
            whose = each.assignment, each.student
            if whose not in self._masks:
                self._masks[whose] = Mask()
            self._masks[whose].add_names(_names(team, people))

    def mask(self, result: Grade, paths: Sequence[str] = ()) -> Mask:
        """`paths` are any of the student's files that their grade may not name."""
        mask = self._masks[result.assignment, result.student]
        mask.add_file_names(self.rare_names(result.assignment, paths))
        return mask

    def rare_names(self, assignment: str, paths: Sequence[str]) -> set[str]:
        return _parts_of(paths) - self._common.get(assignment, set())

    def grade(self, real: Grade) -> Grade:
        whose = real.assignment, real.student
        known, alias = self._hidden.get(whose), self._aliases[whose]
        if not (known and known[0] == real and known[1].student == alias):
            shown = self._hide(real, alias)
            keys = {real_key: key for key, real_key in _real_keys(shown, real).items()}
            settled = tuple(keys.get(key, key) for key in real.settled)
            self._hidden[whose] = real, replace(shown, settled=settled)
        return self._hidden[whose][1]

    def _hide(self, real: Grade, alias: str) -> Grade:
        hidden = self.mask(real, _paths(real)).hide_in(real)
        flags = tuple(
            Flag(flag.kind, ("(hidden)",) * len(flag.details))
            if flag.kind in _NAMING_FLAGS
            else flag
            for flag in hidden.flag_facts
        )
        # A team with no upload is known by its name, which its members must still share.
        team = [flag.details for flag in real.flag_facts if flag.kind is FlagKind.GROUP_WORK]
        shown = replace(
            hidden,
            student=alias,
            name="",
            platform_id="",
            logins=(),
            person=real.person and alias,
            may_be=(),
            problem=_REFUSAL if real.status is Status.REFUSED else hidden.problem,
            upload=digest(real.upload or team) if real.upload or team else "",
            attempts=tuple(replace(each, download="") for each in hidden.attempts),
            flag_facts=flags,
        )
        return with_sentences(shown)

    def hide(self, value: T, result: Grade, paths: Sequence[str] = ()) -> T:
        """A copy of `value` with this student's names and file names hidden."""
        return self.mask(result, paths).hide_in(
            value, lambda part: self.grade(part) if isinstance(part, Grade) else None
        )

    def hide_everyone(self, text: str) -> str:
        for mask in self._masks.values():
            text = mask.hide(text)
        return text

    def revealed(self, fields: Mapping[str, str], result: Grade) -> dict[str, str]:
        """A form from this student's page, as it would have been with nothing hidden."""
        mask = self.mask(result)
        real = {mask.reveal(name): mask.reveal(text) for name, text in fields.items()}
        if key := real.get("question"):
            real["question"] = _real_keys(self.grade(result), result).get(key, key)
        return real

    def real_wordings(
        self, printed: str, expected: str, results: Iterable[Grade]
    ) -> list[_Wording]:
        """The real wordings in `results` that the blind desk shows as `printed` and `expected`."""
        pairs = (zip(_wordings(r), _wordings(self.grade(r)), strict=True) for r in results)
        fitting = {
            wording_key(*real): real
            for own in pairs
            for real, shown in own
            if wording_key(*shown) == wording_key(printed, expected)
        }
        if not fitting:
            raise InputError("Not saved: nobody prints that now. Load the page again.")
        return list(fitting.values())


def _wordings(result: Grade) -> list[_Wording]:
    slips = (*result.slips, *result.proposed_slips, *result.slips_left_in)
    return [wording for slip in slips for wording in slip.wordings]


def _real_keys(shown: Grade, real: Grade) -> dict[str, str]:
    """Each question's real key, by its shown one. Hiding a question's details changes its key."""
    asked = (questions_about(replace(each, settled=())) for each in (shown, real))
    return {one.key: other.key for one, other in zip(*asked, strict=True)}


def _names(team: Sequence[Grade], people: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for each in team:
        yield from (each.student, each.name, each.platform_id, *people.get(each.person, ()))
        yield from each.logins
        if each.platform == "canvas" and not each.name:  # `byronada`, with no roster to split it
            joined = each.student.partition(" (")[0]
            yield from (f"{joined[:cut]} {joined[cut:]}" for cut in range(2, len(joined) - 1))
        yield from (d for f in each.flag_facts if f.kind is FlagKind.GROUP_WORK for d in f.details)


def _paths(result: Grade) -> list[str]:
    # A repair may list several files, or name one in a sentence.
    named = (part for each in result.repair_facts for part in (each.file, *each.detail.split(", ")))
    repaired = (p.split(": ")[0] for p in named if "." in p or "/" in p)
    others = (f.details[0] for f in result.flag_facts if f.kind is FlagKind.NO_SOURCE_AMONG)
    return [*result.sources, *repaired, *(path for each in others for path in each.split(", "))]


def _parts_of(paths: Sequence[str]) -> set[str]:
    return {part for path in paths for part in re.findall("[^/]+/?", path) if part.strip("./")}

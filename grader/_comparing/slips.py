"""Finding a program's slips, and judging it again as if they were not there.

A slip is a message that is always worded in one other way, or a line that is always added in the
same place. It is found from the cases and transcripts alone.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader._comparing.judging import judge
from grader._comparing.matching import output_lines
from grader._comparing.messages import DATA_WORD, NUMBER, Messages, has_wording, words_of
from grader._comparing.rewording import Rewordings, edit_between
from grader._comparing.verdict import Judged, Judgement, Verdict
from grader._course.case import Case
from grader._course.settings import Settings
from grader._sandbox.transcript import Transcript

_MOST_ODD_LINES = 200
_MOST_SLIPS = 12
_START, _TURN_END = "\0start", "\0end"
_Place = tuple[str, str]  # the shapes of the expected lines, or the input, before and after a line


@dataclass(frozen=True)
class FoundSlip:
    mends: Mapping[str, str]  # printed shapes, each with the one meant, or "" if it is added
    cases: list[Case] = field(default_factory=list)  # those whose verdict it changes


@dataclass(frozen=True)
class Forgiven:
    judged: list[Judged]  # each with its transcript as if there were no slips
    slips: list[FoundSlip]


def forgive(
    judged: Sequence[Judged], messages: Messages, settings: Settings, dropped: frozenset[str]
) -> Forgiven:
    """Dropped cases are judged again too, but are no evidence. A checker's word is final."""
    comparable = [each for each in judged if not settings.compare_in(each.case.group).checker]
    evidence = [each for each in comparable if each.case.id not in dropped]
    if not any(each.failed for each in evidence):
        return Forgiven(list(judged), [])
    trial = _Trial(messages, settings)
    candidates = _Survey(evidence, messages).candidates()
    candidates = [mends for mends in candidates if trial.is_harmless(mends, evidence)]
    slips = []
    for mends in candidates[:_MOST_SLIPS]:
        others = _together([other for other in candidates if other is not mends])
        if cases := trial.cases_helped(mends, others, evidence):
            slips.append(FoundSlip(mends, cases))
    every_mend = _together([slip.mends for slip in slips])
    again = {each.case.id: trial.judged_with(every_mend, each) for each in comparable}
    return Forgiven([again.get(each.case.id, each) for each in judged], slips)


def _together(mends: Sequence[Mapping[str, str]]) -> dict[str, str]:
    return {printed: meant for each in mends for printed, meant in each.items()}


class _Survey:
    """The lines that a program prints and no case allows, and where they stand."""

    def __init__(self, judged: Sequence[Judged], messages: Messages) -> None:
        self._judged, self._messages, self._rewordings = judged, messages, Rewordings(messages)
        self._known: set[str] = set()
        self._odd: dict[str, set[str]] = {}  # by shape, the cases that have it
        for each in judged:
            for line in (line for lines in _turns(each.transcript) for line in lines):
                shape = messages.shaped(each.case, line).shape
                if shape in messages.shapes or any(
                    p.pattern.fullmatch(line) for p in messages.patterns
                ):
                    self._known.add(shape)
                else:
                    self._odd.setdefault(shape, set()).add(each.case.id)

    def candidates(self) -> list[dict[str, str]]:
        """Each is one habit, which may show in several lines."""
        shapes = sorted(self._odd, key=lambda shape: (-len(self._odd[shape]), shape))
        reworded = self._reworded([shape for shape in shapes if words_of(shape)][:_MOST_ODD_LINES])
        habits: dict[object, dict[str, str]] = {}
        for printed, meant in reworded.items():
            habits.setdefault(edit_between(meant, printed), {})[printed] = meant
        for printed, places in self._added(reworded).items():
            is_greeting = all(before == _START for before, _ in places)
            habits.setdefault(_START if is_greeting else tuple(words_of(printed)[:1]), {})[
                printed
            ] = ""
        return list(habits.values())

    def _reworded(self, shapes: Sequence[str]) -> dict[str, str]:
        """Consistent means that the message is never printed rightly, nor in a third way."""
        meant = {}
        for printed in shapes:
            if pair := self._rewordings.messages_joined_in(printed):
                if pair[0] not in self._known:
                    meant[printed] = "\n".join(pair)
            elif message := self._rewordings.message_meant_by(printed):
                meant[printed] = message
        ways = Counter(meant.values())
        return {p: m for p, m in meant.items() if ways[m] == 1 and m not in self._known}

    def _added(self, reworded: Mapping[str, str]) -> dict[str, set[_Place]]:
        """Consistent means that wherever its neighbours meet, the line is between them."""
        always: dict[_Place, set[str]] = {}
        places: dict[str, set[_Place]] = {}
        for place, between in self._gaps(reworded):
            always[place] = always.get(place, between) & between
            for shape in between:
                places.setdefault(shape, set()).add(place)
        steady = [shape for shape, own in places.items() if all(shape in always[p] for p in own)]
        return {
            s: places[s]
            for s in sorted(steady)[:_MOST_ODD_LINES]
            if self._may_be_added(s, places[s])
        }

    def _gaps(self, reworded: Mapping[str, str]) -> Iterator[tuple[_Place, set[str]]]:
        for each in self._judged:
            typed = (
                self._messages.shaped(each.case, line).shape for line in each.case.scenario.stdin
            )
            for before, lines in zip(
                (_START, *(f"> {t}" for t in typed), ">"), _turns(each.transcript), strict=False
            ):
                between: set[str] = set()
                for shape in (
                    *(self._messages.shaped(each.case, n).shape for n in lines),
                    _TURN_END,
                ):
                    if shape in self._odd and shape not in reworded:
                        between.add(shape)
                    else:
                        yield (before, shape), between
                        before, between = shape, set()

    def _may_be_added(self, shape: str, places: set[_Place]) -> bool:
        cases = len(self._odd[shape])
        if cases < min(2, len(self._judged)):
            return False
        if not has_wording(shape):  # a ruled line may be, but no number or row of a picture
            has_data = NUMBER in shape or DATA_WORD in shape
            is_drawn = not set(shape.strip()).isdisjoint("".join(self._messages.pictures))
            joins_a_drawing = any(map(self._is_edge_of_a_drawing, places))
            return not (has_data or joins_a_drawing) and (
                not is_drawn or cases == len(self._judged)
            )
        is_greeting = all(before == _START for before, _ in places)
        is_verdict = self._rewordings.takes_a_side(shape) and not is_greeting
        return not (is_verdict or self._rewordings.is_like_a_message(shape))

    def _is_edge_of_a_drawing(self, place: _Place) -> bool:
        """Beside a row of symbols, and with no message on its other side to be ruled off."""
        lines = [shape for shape in place if shape in self._messages.shapes]
        is_values = any(NUMBER in shape or DATA_WORD in shape for shape in lines)
        return bool(lines) and not is_values and not any(map(has_wording, lines))


def _turns(transcript: Transcript) -> list[list[str]]:
    """A turn that ends in a crash or a limit is cut off, or holds a stack trace."""
    whole = transcript.turns if transcript.stop.is_normal else transcript.turns[:-1]
    return [output_lines(output) for output in whole]


@dataclass(frozen=True)
class _Trial:
    """Judging cases with some lines mended."""

    messages: Messages
    settings: Settings

    def judged_with(self, mends: Mapping[str, str], judged: Judged) -> Judged:
        case, turns = judged.case, judged.transcript.turns
        mended = tuple(self._mended(mends, case, output) for output in turns) if mends else turns
        if mended == turns:
            return judged
        transcript = replace(judged.transcript, turns=mended)
        judgement = judge(case, transcript, self.settings, answers=self.messages.answers)
        return Judged(case, transcript, judgement)

    def is_harmless(self, mends: Mapping[str, str], judged: Sequence[Judged]) -> bool:
        return all(not self.judged_with(mends, each).failed for each in judged if not each.failed)

    def cases_helped(
        self, mends: Mapping[str, str], others: Mapping[str, str], judged: Sequence[Judged]
    ) -> list[Case]:
        """Those that get further with these mends than with only the others."""
        helped, gets_further = [], False
        for each in (each for each in judged if each.failed):
            without = self.judged_with(others, each)
            before, after = without.judgement, self.judged_with(mends, without).judgement
            if _progress(after) >= _progress(before) and _place(after) != _place(before):
                helped.append(each.case)
                gets_further |= _progress(after) > _progress(before) or (
                    any(mends.values()) and _wanted(after) != _wanted(before)
                )
        # An odd line that never gives way to the right ones is the bug itself speaking.
        return helped if gets_further else []

    def _mended(self, mends: Mapping[str, str], case: Case, output: bytes) -> bytes:
        lines = []
        for raw in output.split(b"\n"):
            shaped = next((self.messages.shaped(case, line) for line in output_lines(raw)), None)
            if shaped is None or shaped.shape not in mends:
                lines.append(raw)
            elif meant := mends[shaped.shape]:
                lines.append(shaped.in_shape(meant).encode(errors="surrogateescape"))
        return b"\n".join(lines)


def _progress(judgement: Judgement) -> tuple[bool, float]:
    is_grave = judgement.difference and judgement.verdict is not Verdict.NEAR_MISS
    turn = judgement.difference.turn if judgement.difference and is_grave else float("inf")
    return judgement.verdict is Verdict.PASS, turn


def _wanted(judgement: Judgement) -> str | None:
    return judgement.difference.expected if judgement.difference else None


def _place(judgement: Judgement) -> tuple[Verdict, int, str | None, str | None]:
    found = judgement.difference
    return (
        judgement.verdict,
        *((found.turn, found.expected, found.actual) if found else (0, None, None)),
    )

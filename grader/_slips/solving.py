"""From traces to a set of edits: case by case, keeping each that gains a case and loses none."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import islice

from grader._comparing.judging import judge, wanted_turns
from grader._comparing.matching import output_lines
from grader._comparing.messages import Messages
from grader._comparing.prompts import PROMPT_ENDINGS
from grader._comparing.verdict import Judged, Verdict
from grader._course.case import Case, joined_lines
from grader._slips.changes import sightings
from grader._slips.expected_text import ExpectedText
from grader._slips.phrases import asks_for_input, phrases_of
from grader._slips.rule import Allowed, Change, rule_on_moved_words
from grader._slips.search import Allowance, CaseSearch, Freedom
from grader._slips.source import WHOLE_STATEMENT, Edits, Piece
from grader._slips.tracing import Trace
from grader._slips.words import is_misspelling, is_word, words

_MOST_STEPS = 600_000
_MOST_TRIES_IN_A_CASE = 4


def may_be_wording(judged: Judged, messages: Messages) -> bool:
    """Whether an edit could cure the first thing that is wrong in a case.

    None can if only a value differs, or if the program printed another of the assignment's
    messages.
    """
    case, difference, settings = judged.case, judged.judgement.difference, messages.settings
    if not (difference and judged.transcript.stop.is_normal) or difference.file:
        return False
    if len(wanted_turns(case, judged.transcript, settings)) != len(judged.transcript.turns):
        return False
    expected, actual = difference.expected, difference.actual
    if judged.judgement.verdict is Verdict.NEAR_MISS or not (expected and actual):
        return True
    if difference.is_missing or expected.startswith(actual) or actual.startswith(expected):
        return True
    wanted, printed = (messages.shaped(case, line).shape for line in (expected, actual))
    return wanted != printed and not (words(printed) and printed in messages.shapes)


class Solver:
    def __init__(self, traces: Sequence[Trace], messages: Messages, given: Edits) -> None:
        """The `given` edits are already made, and stay as they are."""
        self._traces, self._messages, self._given = traces, messages, given
        self._phrases = phrases_of(messages)
        self._judgements: dict[tuple[str, tuple[bytes, ...]], Judged] = {}
        self._steps = _MOST_STEPS
        self.edits = dict(given)
        self.passing = [each for each in traces if not self._judged(each, given).failed]

    def _judged(self, trace: Trace, edits: Edits) -> Judged:
        if not any(map(trace.prints, edits)):
            return trace.printed
        case, transcript = trace.case, trace.predicted(edits)
        if (key := (case.id, transcript.turns)) not in self._judgements:
            said = judge(case, transcript, self._messages.settings, None, self._messages.answers)
            self._judgements[key] = Judged(case, transcript, said)
        return self._judgements[key]

    def solve(self, is_wanted: Callable[[Case], bool]) -> dict[Piece, str]:
        """Find new edits from the wanted cases, taking the shortest case first."""
        for trace in sorted(self._traces, key=lambda each: sum(map(len, each.turns))):
            is_open = is_wanted(trace.case) and trace not in self.passing
            if is_open and may_be_wording(self._judged(trace, self.edits), self._messages):
                self._solve_case(trace)
        return {piece: text for piece, text in self.edits.items() if piece not in self._given}

    def _solve_case(self, trace: Trace) -> None:
        allowance = Allowance(self._freedom(), self._may_add(trace.case), self._steps)
        search = CaseSearch(trace, self._expected(trace), self.edits, allowance)
        for more in islice(search.further_edits(), _MOST_TRIES_IN_A_CASE):
            edits = {p: t for p, t in (self.edits | more).items() if t != trace.texts.get(p)}
            gained, new = [trace, *self.passing], more.keys() & edits.keys()
            if any(self._judged(each, edits).failed for each in gained):
                continue
            if self._passes_by_chance(edits) or any(self._says_again(p, edits[p]) for p in new):
                continue
            # If the plainest edit is not allowed, any other would only be a way round the rule.
            if (
                self._keeps_the_picture(edits)
                and Allowed.NEVER not in self._allowed(edits, new, gained).values()
            ):
                self.edits = edits
                self.passing = [t for t in self._traces if not self._judged(t, edits).failed]
            break
        self._steps = allowance.steps

    def _passes_by_chance(self, edits: Edits) -> bool:
        """Whether these edits make more cases go wrong sooner than they gain.

        That happens when, say, a separator is taken out for the one case that has a single value.
        """

        def right_until(trace: Trace, made: Edits) -> tuple[float, ...]:
            found = self._judged(trace, made).judgement.difference
            return (found.turn, found.line, found.column) if found else (math.inf,)

        pairs = [(right_until(each, self.edits), right_until(each, edits)) for each in self._traces]
        gained = sum(before < after == (math.inf,) for before, after in pairs)
        return sum(after < before for before, after in pairs) > gained

    def _says_again(self, piece: Piece, text: str) -> bool:
        """Whether a new statement would print a message that the program has, on other paths."""
        if not self._traces[0].literals[piece.literal].is_new_print or not words(text):
            return False
        own = {each for trace in self._traces for each in trace.texts.values()}
        is_prompt = text.rstrip().endswith(PROMPT_ENDINGS)
        return not is_prompt and any(set(words(text)) <= set(words(each)) for each in own)

    def _keeps_the_picture(self, edits: Edits) -> bool:
        """Whether the edits of white space keep the picture in every case that then passes."""

        def is_spacing(piece: Piece) -> bool:
            old = next((each.texts[piece] for each in self._traces if piece in each.texts), None)
            return old is not None and "".join(old.split()) == "".join(edits[piece].split())

        unspaced = {piece: text for piece, text in edits.items() if not is_spacing(piece)}
        passing = (each for each in self._traces if not self._judged(each, edits).failed)
        return unspaced == edits or all(
            self._phrases.drawings.is_same_picture(
                each.predicted(unspaced).text, each.predicted(edits).text
            )
            for each in passing
        )

    def _expected(self, trace: Trace) -> list[ExpectedText]:
        case, transcript, settings = trace.case, trace.printed.transcript, self._messages.settings
        compare = settings.compare_in(case.group)
        if compare.by == "bytes":
            text = joined_lines(case.expected.lines, case.expected.final_newline)
            return [ExpectedText.exactly(text, compare)]
        turns = zip(wanted_turns(case, transcript, settings), transcript.turns, strict=True)
        return [ExpectedText(items, compare, output_lines(output)) for items, output in turns]

    def _freedom(self) -> Callable[[Piece], Freedom]:
        are_right = {
            piece
            for trace in self.passing
            for piece, text in trace.texts.items()
            # Free text lets through words that are not asked for.
            if self._phrases.expects(trace.case, self.edits.get(piece, text))
        }

        def freedom(piece: Piece) -> Freedom:
            if piece in self._given or Piece(piece.literal, WHOLE_STATEMENT) in self._given:
                return Freedom.NONE
            return Freedom.WHITE_SPACE if piece in are_right else Freedom.ANY

        return freedom

    def _may_add(self, case: Case) -> Callable[[Piece, str], bool]:
        @cache
        def may_add(piece: Piece, token: str) -> bool:
            """Whether the piece may gain this word, number or symbol.

            A literal is the same wherever it is printed, so the cases that print it must expect the
            token. Half of them will do, as the program may have a bug too, but all must if the
            piece had no words. In a loop, it must be expected each time.
            """
            printing = [trace for trace in self._traces if piece in trace.texts]
            own = words(printing[0].texts[piece])
            if is_word(token) and any(is_misspelling(word, token) for word in own):
                return True
            if token[0].isdigit():
                is_data, share = token not in self._phrases.constant_numbers, 0.5
            elif is_word(token):
                is_data, share = self._messages.is_from_input(case, token), 0.5 if own else 1
            else:
                is_given = any(token in line for line in self._messages.given(case))
                is_data, share = False, 1 if is_given else 0.5
            expected = [
                (self._phrases.tokens[t.case.id][token], t.times_printed[piece]) for t in printing
            ]
            is_wanted = sum(times > 0 for times, _ in expected) >= share * len(expected)
            in_loops = [times >= printed for times, printed in expected if printed > 1]
            return not is_data and is_wanted and 2 * sum(in_loops) >= len(in_loops)

        return may_add

    def allowed(self, pieces: Collection[Piece]) -> dict[Piece, Allowed]:
        """What the rule says of each of these edits, judging by all the cases that now pass."""
        return self._allowed(self.edits, pieces, self.passing)

    def _allowed(
        self, edits: Edits, pieces: Collection[Piece], passing: Sequence[Trace]
    ) -> dict[Piece, Allowed]:
        changes = {
            piece: [
                Change(s, self._phrases, passing[0].literals[piece.literal].rivals)
                for s in sightings(piece, edits, passing)
            ]
            for piece in edits
        }
        found = {}
        for piece in pieces:
            if not (own := changes[piece]):
                found[piece] = Allowed.NEVER
                continue
            others = [each[0] for other, each in changes.items() if each and other != piece]
            found[piece] = max(
                *(change.allowed() for change in own),
                rule_on_moved_words(own[0], others),
                Allowed.ACCEPTED
                if self._is_always_printed(piece, own[0], passing)
                and not self._stands_for_a_missing_line(own[0], edits)
                else Allowed.PROPOSED,
            )
        return found

    def _stands_for_a_missing_line(self, change: Change, edits: Edits) -> bool:
        """Whether the removed words stand in place of a missing line in another case.

        They are then the program's answer there, and no extra text.
        """
        for trace in self._traces if change.removed and not change.added else ():
            was, now = (
                trace.printed.judgement.difference,
                self._judged(trace, edits).judgement.difference,
            )
            is_missing = now and now.expected and (now.is_missing or now.actual is None)
            if (
                was
                and now
                and is_missing
                and was.expected == now.expected
                and words(was.actual or "") == change.removed
            ):
                return True
        return False

    def _is_always_printed(self, piece: Piece, change: Change, passing: Sequence[Trace]) -> bool:
        """Whether the replaced words are printed in every case that has a place for them.

        Words that only some branches print may be the program's answer. The same words from several
        literals count together.
        """
        if not change.removed or change.is_in_a_prompt:
            return True

        place = change.words_of_its_place

        def prints_them(trace: Trace) -> bool:
            printed = words(" ".join(trace.texts.values()).replace("/n", " "))
            return trace.prints(piece) or set(change.removed) <= set(printed)

        def has_the_place(trace: Trace) -> bool:
            is_reached = asks_for_input(trace.case) or not only_in_dialogues
            return is_reached and set(self._phrases.tokens[trace.case.id]).issuperset(place)

        only_in_dialogues = not self._messages.settings.is_piped and all(
            asks_for_input(each.case) for each in self._traces if prints_them(each)
        )
        every = list(filter(has_the_place, self._traces))
        # A case that fails anyway may lack them by a bug.
        return 2 * sum(map(prints_them, every)) > len(every) and all(
            map(prints_them, filter(has_the_place, passing))
        )

"""Whether a printed line is one of the assignment's messages, reworded with its meaning kept."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import pairwise, permutations

from grader._comparing.messages import DATA_WORD, NUMBER, Messages, has_wording, words_of
from grader._comparing.prompts import PROMPT_ENDINGS

_STAND_INS = NUMBER + DATA_WORD
_Change = tuple[str, str]  # an expected word and the printed one; either may be missing
_MISSPELT_UP_TO = 0.4  # of a word's letters
_MOST_CANDIDATES = 60
_LONGEST = 300
_PUNCTUATION = r"""\s.,:;!?'"`()\[\]\u2013\u2014\u2018\u2019\u201c\u201d…-"""
_UNIT = re.compile("[$£€¥₹%°#]")
_NEGATION = re.compile(
    r"no|not|never|none|nothing|cannot|without|out|outside|almost|nearly|\w+n['\u2019]t"
)
_NEGATING_PREFIXES = ("in", "un", "im", "il", "ir", "non", "dis")
# A change from one side of these to another is a change of meaning in any assignment.
_OPPOSITES = [
    [set(side.split()) for side in pair.split("/")]
    for pair in (
        "win won wins winner/lose lost loses loser",
        "yes true valid correct right success ok/false invalid incorrect wrong failure error",
        "many more most max maximum large larger largest greater high higher highest big bigger "
        "biggest above over long longer/few fewer less least min minimum small smaller smallest "
        "low lower lowest little below under short shorter",
        "even/odd",
        "positive/negative/nonnegative/nonpositive/zero/nonzero",
        "add sum plus addition/subtract difference minus subtraction/multiply product times "
        "multiplication/divide quotient division/remainder modulo/average mean/median",
        "pass passed accepted granted/fail failed rejected denied",
        "up ascending increasing/down descending decreasing",
        "left/right",
        "upper uppercase/lower lowercase",
        "deposit deposited credit/withdraw withdrawn withdrawal debit",
        "added inserted/removed deleted",
        "hours/minutes/seconds/days/weeks/months/years",
        "celsius/fahrenheit",
        "area/perimeter/volume",
        "width/height",
        "equal same/different",
        "first before/last after",
        "row rows/column columns col cols",
    )
]
_SMALL_WORDS = ("a", "an", "the", "in", "on", "at", "of", "to", "for", "is", "are", "was", "has")
_NUMBER_WORDS = re.compile("zero|one|two|three|four|five|six|seven|eight|nine|ten")


def _skeleton(shape: str) -> tuple[str, ...]:
    """Its words and stand-ins."""
    return tuple(re.findall(rf"[{_STAND_INS}]|\w+(?:['\u2019]\w+)*", shape.casefold()))


@lru_cache(maxsize=1 << 14)
def _word_cost(wanted: str, printed: str) -> float:
    """0 for the same word, 1 for another, and in between for a misspelling."""
    if wanted == printed:
        return 0
    unlike = 1 - SequenceMatcher(None, wanted, printed).ratio()
    return unlike if unlike <= _MISSPELT_UP_TO and len(wanted) > 2 else 1


def _alignment(wanted: Sequence[str], printed: Sequence[str]) -> tuple[float, list[_Change]]:
    """The cheapest way to pair two lines' words, and its cost. Spaces between words are free."""
    if "".join(wanted) == "".join(printed):
        return 0, [(word, word) for word in wanted]
    row = [(float(j), [("", word) for word in printed[:j]]) for j in range(len(printed) + 1)]
    for word in wanted:
        above, row = row, [(row[0][0] + 1, [*row[0][1], (word, "")])]
        for j, other in enumerate(printed):
            steps = (
                (above[j], _word_cost(word, other), (word, other)),
                (above[j + 1], 1, (word, "")),
                (row[j], 1, ("", other)),
            )
            (cost, pairs), more, pair = min(steps, key=lambda step: step[0][0] + step[1])
            row.append((cost + more, [*pairs, pair]))
    return row[-1]


class Rewordings:
    def __init__(self, messages: Messages) -> None:
        self._messages = messages

    def message_meant_by(self, printed: str) -> str | None:
        """The shape of the one message that this printed shape stands for, if there is one."""
        ranked = self._nearest(printed)
        tied = [each for each in ranked if each[0] - ranked[0][0] < 0.01]
        if len(tied) > 1 and printed.endswith(PROMPT_ENDINGS):  # a prompt is nearer to a prompt
            tied = [each for each in tied if each[1][-1] == printed[-1]]
        if len(tied) != 1:
            return None
        _, message, pairs = tied[0]
        return message if self._keeps_meaning(message, printed, pairs) else None

    def messages_joined_in(self, printed: str) -> tuple[str, str] | None:
        """A message and another expected line, if this shape is the two on one line."""
        heads = (message for message, _ in self._skeletons if printed.startswith(message))
        pairs = ((head, printed.removeprefix(head).lstrip()) for head in heads)
        return next((pair for pair in pairs if pair[1] in self._messages.shapes), None)

    def is_like_a_message(self, printed: str) -> bool:
        """If so, it is an answer, right or wrong, and never a harmless added line."""
        cost, message, _ = next(iter(self._nearest(printed)), (2, "", []))
        return cost < 1 or (cost == 1 and len(words_of(message)) > 1)

    def takes_a_side(self, printed: str) -> bool:
        """Whether it has a word, such as `lost` or `valid`, of a kind that the messages decide."""
        words, known = set(words_of(printed)), set().union(*self._worded_lines)
        verdicts = (one | other for one, other in _OPPOSITES[:2])
        return any(words & kind and known & kind for kind in verdicts)

    def _nearest(self, printed: str) -> list[tuple[float, str, list[_Change]]]:
        if len(printed) > _LONGEST or not has_wording(printed):
            return []
        own = _skeleton(printed)
        candidates = self._skeletons
        if len(candidates) > _MOST_CANDIDATES:
            by_difference = sorted(candidates, key=lambda each: len(set(each[1]) ^ set(own)))
            candidates = by_difference[:_MOST_CANDIDATES]
        aligned = ((message, _alignment(words, own)) for message, words in candidates)
        return sorted((cost, message, pairs) for message, (cost, pairs) in aligned)

    @cached_property
    def _skeletons(self) -> list[tuple[str, tuple[str, ...]]]:
        return [(each, _skeleton(each)) for each in self._messages.worded if len(each) <= _LONGEST]

    @cached_property
    def _worded_lines(self) -> list[tuple[str, ...]]:
        labels = [tuple(words_of(like.label)) for like in self._messages.patterns]
        return [*(words for _, words in self._skeletons), *labels]

    @cached_property
    def _questions(self) -> set[tuple[str, ...]]:
        """The skeletons of the messages that end as a prompt does."""
        return {words for shape, words in self._skeletons if shape.endswith(PROMPT_ENDINGS)}

    def _keeps_meaning(self, message: str, printed: str, pairs: Sequence[_Change]) -> bool:
        changes = [pair for pair in pairs if pair[0] != pair[1]]
        return (
            _keeps_data(message, printed)
            and _keeps_signs(message, printed)
            and _is_small(message, printed, changes, is_prompt=message in self._messages.prompts)
            and _negations(message) == _negations(printed)
            and not any(_turns_round(*change) for change in changes)
            and not self._borrows_a_phrase(message, printed)
            and not self._changes_a_value(pairs)
        )

    def _borrows_a_phrase(self, message: str, printed: str) -> bool:
        """From another message, such as `too many` where `too few` is meant. Leaving a word out
        borrows nothing. Prompts share phrases with all sorts, so there the two must be alike."""
        own, harmless = _skeleton(printed), {*_skeleton(message), *_SMALL_WORDS}
        new = {p for p in pairwise(own) if set(p) - harmless and set(p).isdisjoint(_STAND_INS)}
        asks = _skeleton(message) in self._questions

        def is_rival(words: tuple[str, ...]) -> bool:
            is_alike = 2 * sum(word in own for word in words) >= len(words)
            return is_alike or not (asks or words in self._questions)

        return any(is_rival(r) for r in self._worded_lines if not new.isdisjoint(pairwise(r)))

    def _changes_a_value(self, pairs: Sequence[_Change]) -> bool:
        """Whether a changed word stands where a message that is otherwise the same has data."""
        pairs = [pair for pair in pairs if pair[0]]
        wanted = [word for word, _ in pairs]
        twins = {
            (*wanted[:index], stand_in, *wanted[index + 1 :])
            for index, (word, printed) in enumerate(pairs)
            for stand_in in _STAND_INS
            if word != printed and len(pairs) > 1
        }
        return any(_skeleton(shape) in twins for shape in self._messages.shapes) if twins else False


def _keeps_data(message: str, printed: str) -> bool:
    """The same data in the same order, with no sign or unit changed beside a piece of it, and
    with nothing changed among words that are all data. A unit may be added or left out."""

    def data_in(shape: str) -> list[str]:
        symbols = rf"[^\w{_STAND_INS}={_PUNCTUATION}]*"
        found = re.findall(rf"({symbols})\s*([{_STAND_INS}])(?=\s*({symbols}))", shape)
        return ["".join(parts) for parts in found]

    def is_same(one: str, other: str) -> bool:
        return one == other or _UNIT.sub("", one) == other or one == _UNIT.sub("", other)

    def between_data_words(shape: str) -> list[str]:
        return re.findall(rf"{DATA_WORD}([^\w{_STAND_INS}]*)(?={DATA_WORD})", shape)

    wanted, given = data_in(message), data_in(printed)
    return (
        len(wanted) == len(given)
        and all(map(is_same, wanted, given))
        and between_data_words(message) == between_data_words(printed)
    )


def _keeps_signs(message: str, printed: str) -> bool:
    """No sign is added or lost, as in `A-` or `-$5`, and no comparison is changed. A dash that
    stands apart, as in `Total - 5`, may be lost but not added."""

    def has_more(pattern: str, one: str, other: str) -> bool:
        return any(one.count(sign) > other.count(sign) for sign in re.findall(pattern, one))

    after_a_word = rf"(?<=[\w{_STAND_INS}])[-+*](?!\w)"
    before_a_number = rf"[-+](?=\s*{_UNIT.pattern}?{NUMBER})"
    before_a_unit = rf"[-+](?={_UNIT.pattern}{NUMBER})"
    operand = rf"(?:[\w{_STAND_INS}()-]|{_UNIT.pattern})"
    comparison = rf"(?<=[\w{_STAND_INS})%])\s*([<>]=?|[!=]=|[≤≥≠])\s*(?={operand})"
    return not (
        has_more(f"{after_a_word}|{before_a_number}", printed, message)
        or has_more(f"{after_a_word}|{before_a_unit}", message, printed)
        or re.findall(comparison, message) != re.findall(comparison, printed)
    )


def _is_small(message: str, printed: str, changes: Sequence[_Change], *, is_prompt: bool) -> bool:
    """Any misspellings, and one other word, or two in a long message. A prompt's last sentence
    tells no result, so a third of its words may differ."""
    whole_words = [change for change in changes if _word_cost(*change) == 1]
    size, told = len(words_of(message)), _words_before_last_sentence(message)
    is_only_asking = is_prompt and told == _words_before_last_sentence(printed)
    if is_only_asking and 3 * len(whole_words) <= size - len(told):
        return True
    if len(whole_words) == 2:
        return size >= 5 and any(printed_word for _, printed_word in whole_words)
    if len(whole_words) == 1 and size == 1 and whole_words[0][0]:
        # With its only word gone, something else must show which message it is.
        return len(_skeleton(message)) > 1 or message[-1] == printed[-1] in ":?"
    return len(whole_words) <= 1


def _words_before_last_sentence(shape: str) -> list[str]:
    return words_of("".join(re.split(r"(?<=[.!])(?=\s)", shape)[:-1]))


def _negations(shape: str) -> int:
    return sum(bool(_NEGATION.fullmatch(word)) for word in words_of(shape))


def _turns_round(wanted: str, printed: str) -> bool:
    if any(
        wanted == prefix + printed or printed == prefix + wanted for prefix in _NEGATING_PREFIXES
    ):
        return bool(wanted and printed)
    if _NUMBER_WORDS.fullmatch(printed) or (_NUMBER_WORDS.fullmatch(wanted) and not printed):
        return True
    return any(
        wanted in one and printed in other
        for sides in _OPPOSITES
        for one, other in permutations(sides, 2)
    )


def edit_between(message: str, printed: str) -> tuple[tuple[str, str], ...]:
    """What was changed. It is the same for one habit that shows in several messages."""
    if message.casefold() == printed.casefold():
        return (("letter case", ""),)
    old, new = (re.findall(r"\w+|\W", shape) for shape in (message, printed))
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    edits = (
        ("".join(old[a:b]), "".join(new[c:d])) for kind, a, b, c, d in steps if kind != "equal"
    )
    return tuple(dict.fromkeys(edits))

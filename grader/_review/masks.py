"""Hiding one student's names and file names in text, in a way that can be reversed."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from pathlib import PurePosixPath
from typing import Any, TypeVar

from msgspec import Struct, structs

from grader._base.errors import InputError
from grader._intake.names import without_accents

T = TypeVar("T")
_FEWEST_LETTERS = 3
_HUMP = "(?<=[a-z])(?=[A-Z])"
_START, _END = rf"(?:(?<![^\W_])|{_HUMP})", rf"(?:(?![^\W_])|{_HUMP})"
_BETWEEN_WORDS = "[ \t,._@'\u2019-]"
_JOINT = rf"(?:{_BETWEEN_WORDS}{{0,4}}|{_BETWEEN_WORDS}[a-z]\.? )"
_STAND_IN = re.compile(r"hidden_(?:name|file)\d+")
# These fields are keys, or are the staff's text.
_NOT_THE_STUDENTS = {
    *("assignment", "case", "case_ids", "follows", "group", "groups", "hand_marks", "items"),
    *("id", "kept_as", "question", "replaces", "saw", "settled", "version", "work"),
    *("expected", "hint", "language", "marker", "platform", "title"),
}


def require_no_stand_in(text: str) -> None:
    """For text that several students will read, as a stand-in is saved as the real name."""
    if found := _STAND_IN.search(text):
        raise InputError(
            f"Not saved: {found[0]} stands for something of one student's, and this is for "
            "others too. Word it without that."
        )


class Mask:
    """Names are hidden wherever they stand as whole words."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._file_names: set[str] = set()
        self._stand_ins: dict[str, str] = {}

    def add_names(self, names: Iterable[str]) -> None:
        self._add(self.names, set(names))

    def add_file_names(self, names: Iterable[str]) -> None:
        """A folder's name ends in a slash."""
        self._add(self._file_names, set(names))

    def _add(self, known: set[str], more: set[str]) -> None:
        if not more <= known:
            known |= more
            vars(self).pop("_pattern", None)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """A name may be in either order, and joined in any way: `byron_ada`, `AdaByron`. It may
        lack its middle names, or have an initial."""
        split = [re.findall(r"[^\W_]+", _folded(name)[0]) for name in self.names]
        split += [[words[0], words[end]] for words in split if words[2:] for end in (1, -1)]
        long_enough = (words for words in split if len("".join(words)) >= _FEWEST_LETTERS)
        orders = (o for w in long_enough for o in (w, w[1:] + w[:1], w[-1:] + w[:-1]))
        names = {_JOINT.join(order) for order in orders}
        # A folder may be called `main`, which is hidden only in a path.
        paths = (re.escape(_folded(each)[0]).replace("/", "(?=/)") for each in self._file_names)
        files, people = (
            "|".join(sorted(each, key=len, reverse=True)) or "(?!)" for each in (paths, names)
        )
        return re.compile(rf"{_START}(?:(?P<file>{files})|(?i:{people})){_END}")

    def hide(self, text: str) -> str:
        if not text:
            return text
        (plain, places), pieces, done = _folded(text), [], 0
        for found in self._pattern.finditer(plain):
            start, end = places[found.start()], places[found.end()]
            pieces += [text[done:start], self._stand_in(text[start:end], bool(found["file"]))]
            done = end
        return "".join(pieces) + text[done:]

    def _stand_in(self, written: str, is_a_file: bool) -> str:
        # A file keeps its suffix, which says how to highlight it.
        suffix = PurePosixPath(written).suffix if is_a_file else ""
        suffix = suffix if re.fullmatch(r"\.[a-z+]{1,5}", suffix) else ""
        kind, hidden = "file" if is_a_file else "name", written.removesuffix(suffix)
        new = f"hidden_{kind}{len(self._stand_ins) + 1}"
        return self._stand_ins.setdefault(hidden, new) + suffix

    def reveal(self, text: str) -> str:
        real = {stand_in: hidden for hidden, stand_in in self._stand_ins.items()}
        return _STAND_IN.sub(lambda found: real.get(found[0], found[0]), text)

    def hide_in(self, value: T, instead: Callable[[object], object] = lambda _: None) -> T:
        """A copy with all its text hidden. `instead` may give what stands for any record in it."""

        def hidden(part: Any) -> Any:
            if isinstance(part, str):
                return self.hide(part)
            if isinstance(part, list | tuple):
                return type(part)(map(hidden, part))
            if isinstance(part, dict):
                return {hidden(key): hidden(each) for key, each in part.items()}
            if isinstance(part, Struct):
                names = part.__struct_fields__
                return instead(part) or structs.replace(part, **fields(part, names))
            if dataclasses.is_dataclass(part) and not isinstance(part, type):
                return dataclasses.replace(part, **fields(part, part.__dataclass_fields__))
            return part

        def fields(record: object, names: Iterable[str]) -> dict[str, Any]:
            own = ((name, getattr(record, name)) for name in names if name not in _NOT_THE_STUDENTS)
            return {n: hidden(each) for n, each in own if each and not _are_case_ids(n, each)}

        result: T = hidden(value)
        return result


def _are_case_ids(field: str, value: object) -> bool:
    return field == "cases" and isinstance(value, tuple) and isinstance(value[0], str)


def _folded(text: str) -> tuple[str, Sequence[int]]:
    """The text without accents, and for each of its places and its end, that in the original."""
    if text.isascii():
        return text, range(len(text) + 1)
    plain = [char if char.isascii() else _plain_letter(char) for char in text]
    places = [place for place, letters in enumerate(plain) for _ in letters]
    return "".join(plain), [*places, len(text)]


@cache
def _plain_letter(char: str) -> str:
    return without_accents(char).upper() if char.isupper() else without_accents(char)

"""YAML into typed records, with file and line on every complaint.

Values are taken from their source text and converted by the field's type, so `no`, `010` and
`1:30` stay what their author typed. That and line numbers are why this walks YAML nodes instead
of handing loaded data to a schema library.
"""

import math
import re
import types
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn, TypeVar, Union, get_args, get_origin

import msgspec
import yaml

from grader._base.dates import parse_moment
from grader._base.errors import InputError, nearest
from grader._base.files import Stamp, read_bytes, stamp_of
from grader._base.text import decode

T = TypeVar("T")
TextLoader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
LARGEST_FILE_MB = 64
# Keys that hold free text, in which a # is more likely to be meant than to begin a comment.
_TEXT_KEYS = {"say", "reason", "title", "text", "printed", "expected", "stdin", "content"}
_KEYS_OVER_TEXTS = {"hints", "files", "writes", "dropped", "arguments"}
_HASH = re.compile(r"[ \t]+#[^\r\n]*")
_COMMENT_SET_APART = re.compile(r"[ \t]{2,}#\s")
_QUOTE_IT = "If it is part of the text, put quotes round the whole text."
_fields = cache(msgspec.structs.fields)


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    root: yaml.Node

    def fail(self, node: yaml.Node, problem: str, lines_down: int = 0) -> NoReturn:
        line = node.start_mark.line + 1 + lines_down
        raise InputError(f"{self.path}, line {line}: {problem}".rstrip())

    def entries(self, node: yaml.Node) -> dict[str, tuple[yaml.Node, yaml.Node]]:
        """A mapping's key and value nodes, by key."""
        if not isinstance(node, yaml.MappingNode):
            self.fail(node, "expected `key: value` lines here.")
        found = {}
        for key, value in node.value:
            name = self._scalar(key)
            if name in found:
                self.fail(key, f"'{name}' appears twice. Remove one.")
            found[name] = key, value
        return found

    def find(self, *steps: str | int) -> yaml.Node:
        """The node at a path of keys and indexes, or the last one on the way that exists."""
        node = self.root
        for step in steps:
            if isinstance(step, int):
                node = node.value[step]
            elif step in (entries := self.entries(node)):
                node = entries[step][1]
        return node

    def cut_texts(self) -> list[str]:
        """A warning for each text that YAML ends early, as it takes ` #` to begin a comment."""
        if not _HASH.search(self.text):
            return []
        # One spelling, however the file was reached, so that a repeated warning is known as such.
        path, here = self.path.resolve(), Path.cwd()
        path = path.relative_to(here) if path.is_relative_to(here) else path
        return [
            f"{path}, line {node.end_mark.line + 1}: YAML takes '{cut}' for a comment, "
            + (f"which leaves '{node.value}'. " if node.value else "which leaves nothing. ")
            + _QUOTE_IT
            for node in _texts(self.root, is_text=False, seen=set())
            if (cut := self._cut_from(node))
        ]

    def _cut_from(self, node: yaml.Node) -> str:
        """The ` #…` that YAML cut off unquoted text, unless it is laid out as a comment."""
        end = node.end_mark.index
        found = None if getattr(node, "style", None) else _HASH.match(self.text, end)
        return found[0].strip() if found and not _COMMENT_SET_APART.match(self.text, end) else ""

    def read(self, kind: type[T], *, newest: int, spelling: Mapping[str, str] | None = None) -> T:
        """The whole file. `spelling` gives fields that go by another key in this file."""
        if stated := self.entries(self.root).get("format"):
            number = self._number(stated[1], int)
            if not 1 <= number <= newest:
                problem = f"this grade reads formats up to {newest}, not {number}. Upgrade grade."
                self.fail(stated[1], problem)
        record: T = self._convert(self.root, kind, spelling or {})
        return record

    def _convert(self, node: yaml.Node, kind: Any, spelling: Mapping[str, str]) -> Any:
        origin, arguments = get_origin(kind), get_args(kind)
        if kind is str:
            return self._scalar(node)
        if origin in (Union, types.UnionType):
            fitting = _fitting(node, arguments)
            if get_origin(fitting) is Literal:
                return self._one_of(node, get_args(fitting), others=arguments)
            return self._convert(node, fitting, spelling)
        if origin is Annotated:
            return self._in_range(node, self._convert(node, arguments[0], spelling), kind)
        if origin is Literal:
            return self._one_of(node, arguments)
        if origin in (tuple, dict):
            return self._collection(node, kind, spelling)
        if kind in (int, float):
            return self._number(node, kind)
        if kind is bool:
            return self._one_of(node, ("true", "false", "yes", "no")) in ("true", "yes")
        if kind is datetime:
            return self._moment(node)
        return self._record(node, kind, spelling)

    def _in_range(self, node: yaml.Node, value: object, kind: Any) -> Any:
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            wanted = re.sub(r"`(float|int)`", "a number", str(error)).replace("`str`", "text")
            problem = f"'{node.value}' is out of range. {wanted}."
            if not node.value and (cut := self._cut_from(node)):
                self.fail(node, f"this is empty, as YAML takes '{cut}' for a comment. {_QUOTE_IT}")
            self.fail(node, problem if node.value else "this is empty. Fill it in.")

    def _one_of(self, node: yaml.Node, words: tuple[str, ...], others: Iterable[Any] = ()) -> str:
        """The node's word, which must be one of `words`. `others` are its other allowed types."""
        if (word := self._scalar(node)).lower() not in words:
            advice = "".join(
                getattr(each, "in_place_of_a_word", "").format(word) for each in others
            )
            self.fail(node, f"'{word}' is not one of: {', '.join(words)}. {advice}".strip())
        return word.lower()

    def _collection(self, node: yaml.Node, kind: Any, spelling: Mapping[str, str]) -> Any:
        origin, arguments = get_origin(kind), get_args(kind)
        if node.value == "":
            return origin()
        if origin is dict:
            entries = self.entries(node).items()
            return {
                name: self._convert(value, arguments[1], spelling) for name, (_, value) in entries
            }
        if not isinstance(node, yaml.SequenceNode):
            self.fail(node, "expected a list here, with `- ` before each item.")
        return tuple(self._convert(item, arguments[0], spelling) for item in node.value)

    def _record(self, node: yaml.Node, kind: Any, spelling: Mapping[str, str]) -> Any:
        fields = {field.encode_name: field for field in _fields(kind)}
        # A file's own spelling comes last, as it may be older than a key of ours with that name.
        fields |= {spelling[name]: fields.pop(name) for name in spelling if name in fields}
        values = {}
        for name, (key, value) in self.entries(node).items():
            if name not in fields and getattr(node, "flow_style", False) and not value.value:
                self.fail(key, f"a comma cuts off '{name}'. Put quotes round the whole text.")
            if name not in fields:
                self.fail(key, f"unknown key '{name}'. {nearest(name, fields)}")
            values[fields[name].name] = self._convert(value, fields[name].type, spelling)
        for name, field in fields.items():
            if field.required and field.name not in values:
                self.fail(node, f"'{name}' is missing. Add it.")
        try:
            return kind(**values)
        except ValueError as error:
            self.fail(node, str(error))

    def _scalar(self, node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode):
            self.fail(node, "expected text here. Put it in quotes, or under `|` if it has lines.")
        return str(node.value)

    def _number(self, node: yaml.Node, kind: type[int] | type[float]) -> float:
        text = self._scalar(node)
        try:
            is_number = math.isfinite(kind(text))
        except (ValueError, OverflowError):
            is_number = False
        if not is_number:
            wanted = "a whole number" if kind is int else "a number such as 2 or 2.5"
            self.fail(node, f"expected {wanted}, not '{text}'.")
        return kind(text)

    def _moment(self, node: yaml.Node) -> datetime:
        text = self._scalar(node)
        try:
            return parse_moment(text)
        except ValueError as error:
            self.fail(node, str(error))


def _texts(node: yaml.Node, is_text: bool, seen: set[int]) -> Iterator[yaml.Node]:
    """The values that are free text. `seen` keeps an alias from being followed again."""
    if id(node) in seen:
        return
    seen.add(id(node))
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            is_single = isinstance(value, yaml.ScalarNode)
            names = _TEXT_KEYS if is_single else _KEYS_OVER_TEXTS
            yield from _texts(value, is_text or str(key.value) in names, seen)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _texts(item, is_text and isinstance(item, yaml.ScalarNode), seen)
    elif is_text:
        yield node


def _fitting(node: yaml.Node, kinds: tuple[Any, ...]) -> Any:
    """Of the types that a field allows, the one with this node's shape, or else the first."""
    for kind in kinds:
        is_list = get_origin(kind) is tuple
        is_record = isinstance(kind, type) and issubclass(kind, msgspec.Struct)
        if isinstance(node, yaml.SequenceNode) and is_list:
            return kind
        if isinstance(node, yaml.MappingNode) and is_record:
            return kind
    return kinds[0]


def load_document(path: Path) -> Document:
    if path.is_file() and path.stat().st_size > LARGEST_FILE_MB << 20:
        raise InputError(
            f"{path} is over {LARGEST_FILE_MB} MB. Split it, or make its inputs smaller."
        )
    return parse_document(path, decode(read_bytes(path)))


def cut_texts_in(path: Path) -> tuple[str, ...]:
    """See `Document.cut_texts`. A file that cannot be read is left to its reader to report."""
    try:
        return _cut_texts_in(path, stamp_of(path))
    except InputError:
        return ()


@lru_cache(maxsize=1 << 12)
def _cut_texts_in(path: Path, _stamp: Stamp) -> tuple[str, ...]:
    return tuple(load_document(path).cut_texts())


def parse_document(path: Path, text: str) -> Document:
    try:
        root = yaml.compose(text, TextLoader)
    except yaml.MarkedYAMLError as error:
        number = error.problem_mark.line if error.problem_mark else 0
        line = "".join(text.split("\n")[number : number + 1])
        if re.match(r" *\t", line):
            cause = "a tab indents this line, which YAML forbids. Indent with spaces."
        elif line.startswith("```"):
            cause = "a Markdown fence (```) was pasted with the text. Remove its lines."
        elif pasted := re.search(r"(?m)(^ *|^[ -]*\w+:)\xa0", text):
            number = text.count("\n", 0, pasted.end())
            cause = "a no-break space stands where YAML needs a plain one. Type it again."
        else:
            cause = (
                f"not valid YAML ({error.problem}). "
                "Check the indentation, and put quotes round text that holds a colon or a #."
            )
        raise InputError(f"{path}, line {number + 1}: {cause}") from error
    except RecursionError as error:
        raise InputError(f"{path}: its nesting is too deep. Check its brackets.") from error
    except yaml.reader.ReaderError as error:
        control = yaml.reader.Reader.NON_PRINTABLE.search(text)
        number = text.count("\n", 0, control.start() if control else 0)
        raise InputError(
            f"{path}, line {number + 1}: a control character stands here. Remove it."
        ) from error
    if root is None:
        raise InputError(f"{path}, line 1: the file is empty. Fill it in or remove it.")
    return Document(path, text, root)

"""The schema of a group's `rules`."""

import re
from collections.abc import Iterator
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct, field, structs

from grader._base.syntax_tree import compile_query

Texts = str | tuple[str, ...]
Construct = Literal["loop", "recursion", "global", "goto"]
_NAME = re.compile(r"(::)?[^\W\d][\w$]*((\.|::)[^\W\d][\w$]*)*")
_HEADER = re.compile(r"[\w./+-]+")
_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\])*"|;[^\n]*')
_PREDICATE = re.compile(r"(any-)?(not-)?(eq|match)\?|(not-)?any-of\?")


class Named(Struct, frozen=True, omit_defaults=True):
    in_place_of_a_word: ClassVar = "For a name or a keyword, write {{name: {}}}."

    name: Texts = ()
    call: Texts = ()
    imports: Texts = field(default=(), name="import")
    include: Texts = ()
    query: Texts = ()


Things = Construct | Named | tuple[Construct | Named, ...]


class Thing(NamedTuple):
    """One thing that a rule requires or forbids."""

    kind: str  # a `Construct`, or name, call, import or query
    text: str = ""


class Rule(Struct, frozen=True, omit_defaults=True):
    """A demand on how the source is written. It has `require`, `forbid` or both, or a `check`."""

    id: str
    title: str
    check: Literal["method returns", "constructed once in main"] | None = None
    type: str | None = None
    # With `used`, a method must do some work, and an object must be put to use.
    must_be: Literal["present", "used"] | None = None
    require: Things = ()
    forbid: Things = ()
    in_function: Texts = ()

    def __post_init__(self) -> None:
        if self.check:
            if self.require or self.forbid or self.in_function:
                raise ValueError(
                    "'check' cannot go with 'require', 'forbid' or 'in_function'. Make two rules."
                )
            if self.type is None:
                raise ValueError("'type' is missing. Add it.")
            # Stored fingerprints were made with this key, even where it was left out.
            structs.force_setattr(self, "must_be", self.must_be or "present")
            return
        if self.type or self.must_be:
            raise ValueError("'type' and 'must_be' go with 'check'. Add that, or remove them.")
        if not (self.required or self.forbidden):
            raise ValueError("this rule asks nothing. Add `require: loop`, `forbid: ...` or such.")
        for name in self.functions:
            if not _NAME.fullmatch(name):
                raise ValueError(f"'{name}' is no function's name. Write `area` or `Circle.area`.")

    @property
    def required(self) -> list[Thing]:
        return list(_things(self.require))

    @property
    def forbidden(self) -> list[Thing]:
        return list(_things(self.forbid))

    @property
    def functions(self) -> list[str]:
        return [name.removesuffix("()") for name in _each(self.in_function)]

    def problems(self, language: str) -> Iterator[str]:
        """Why it cannot be checked in one of the built-in languages."""
        if self.check and language != "java":
            yield f"`check: {self.check}` is for Java only. Use `require` or `forbid`."
        for thing in (*self.required, *self.forbidden):
            if thing in self.required and thing in self.forbidden:
                yield f"it both requires and forbids '{thing.text or thing.kind}'. Remove one."
            if problem := self._problem_with(thing, language):
                yield problem

    def _problem_with(self, thing: Thing, language: str) -> str:
        kind, text = thing
        is_c_family = language in ("c", "cpp")
        if kind == "goto" and not is_c_family:
            return "only C and C++ have goto. Remove it."
        if kind == "import" and self.in_function:
            return "an import belongs to a whole file. Remove 'in_function', or use `name`."
        if kind == "query":
            return _problem_with_query(text, language)
        spelling = _HEADER if kind == "import" and is_c_family else _NAME
        if kind in ("name", "call", "import") and not spelling.fullmatch(text):
            return f"'{text}' is not one name. Give several as a list, as in [sort, sorted]."
        return ""


def _each(texts: Texts) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else texts


def _things(things: Things) -> Iterator[Thing]:
    for each in things if isinstance(things, tuple) else (things,):
        if isinstance(each, str):
            yield Thing(each)
            continue
        yield from (Thing("name", text) for text in _each(each.name))
        yield from (Thing("call", text.strip(".()")) for text in _each(each.call))
        for text in (*_each(each.imports), *_each(each.include)):
            yield Thing("import", text.strip('<>"').removesuffix(".*"))
        yield from (Thing("query", text) for text in _each(each.query))


def _problem_with_query(query: str, language: str) -> str:
    try:
        compiled = compile_query(query, language)
    except ValueError as error:
        return (
            f"its query does not compile ({str(error).strip()}). The names of nodes are those "
            f"of the grammar tree-sitter-{language}."
        )
    code = _STRING_OR_COMMENT.sub(lambda found: " " * len(found[0].encode()), query)
    for predicate in re.findall(r"\(\s*#([\w?!-]+)", code):
        if not _PREDICATE.fullmatch(predicate):
            return f"#{predicate} is not known. Use #eq?, #match? or #any-of?, or #not-eq? or such."
    spans = (
        code.encode()[compiled.start_byte_for_pattern(n) : compiled.end_byte_for_pattern(n)]
        for n in range(compiled.pattern_count)
    )
    if not compiled.pattern_count or not all(b"@" in span for span in spans):
        return "each pattern of a query must capture something, as in `(if_statement) @it`."
    return ""

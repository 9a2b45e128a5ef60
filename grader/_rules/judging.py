"""Whether a program keeps a rule. If its text cannot tell, it passes, and a TA is asked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader._base.syntax_tree import text_of
from grader._base.text import listed
from grader._course.rules import Rule, Thing
from grader._rules.outline import MAIN_BLOCK, UNKNOWN, Function, Site, Surety, Use, dotted
from grader._rules.reading import Reading

_CONSTRUCTS = {
    "loop": "a loop",
    "recursion": "a recursive call",
    "goto": "a goto",
    "global": "a global variable",
    "query": "what the rule describes",
}
_WITHOUT_OBJECTS = ("Math", "Arrays", "Collections", "System")  # Java's
_KEYWORDS = {"loop": "for|while", "goto": "goto"}


@dataclass(frozen=True)
class Answer:
    problem: str = ""  # how the rule is broken, if it is
    sites: Sequence[Site] = ()
    doubt: str = ""  # for a TA, if it is not known to be broken or kept


@dataclass(frozen=True)
class _Hit:
    site: Site
    is_sure: bool
    name: str = ""


def describe(thing: Thing, language: str) -> str:
    verb = "include" if language in ("c", "cpp") else "import"
    lead = {"name": "a use of", "call": "a call of", "import": f"an {verb} of"}
    return _CONSTRUCTS.get(thing.kind) or f"{lead[thing.kind]} {thing.text}"


def judge(rule: Rule, reading: Reading) -> Answer:
    if rule.forbidden and not rule.functions and reading.lacks_what_is_tested:
        return Answer("Your work defines nothing that the tests use, so the rule cannot be met")
    answers = []
    for name in rule.functions or [""]:
        scope = _Scope(reading, name)
        if name and not scope.named:
            answers.append(scope.missing())
            continue
        answers += [*map(scope.require, rule.required), *map(scope.forbid, rule.forbidden)]
    if broken := [each for each in answers if each.problem]:
        sites = [site for each in broken for site in each.sites]
        return Answer(". ".join(dict.fromkeys(each.problem for each in broken)), sites)
    return Answer(doubt="; ".join(each.doubt for each in answers if each.doubt))


class _Scope:
    """The whole program, or the functions of one name with the helpers that they call."""

    def __init__(self, reading: Reading, name: str) -> None:
        self.reading, self.outline, self.name = reading, reading.outline, name
        self.named = reading.functions_named(name) if name else []

    def _with_helpers(
        self, starts: Iterable[Function], least: Surety, *, dead: bool
    ) -> set[Function | None]:
        if self.name.rpartition(".")[2] == "main":  # with its helpers, it is the whole program
            return {*starts}
        return self.outline.reached(starts, least, dead=dead)

    def missing(self) -> Answer:
        if doubt := self._parser_doubt(re.escape(dotted(self.name).rpartition(".")[2]), None):
            return Answer(doubt=doubt)
        return Answer(f"The rule is about a function {self.name}, which your work does not define")

    def require(self, thing: Thing) -> Answer:
        what, live = describe(thing, self.reading.language), self.reading.live
        called = [each for each in self.named if each in live]
        scope = self._with_helpers(called, Surety.IMPLICIT, dead=False) if self.name else live
        hits = list(self._hits(thing, forbids=False))
        running = [h for h in hits if h.site.function in scope and not h.site.is_dead]
        if sure := [each.site for each in running if each.is_sure]:
            # A loop that only tries the functions out is seldom the one that the rule means.
            is_in_doubt = thing.kind in ("loop", "recursion") and not self.name
            if is_in_doubt and all(site.function not in self.reading.tested for site in sure):
                return Answer(doubt=f"{sure[0].place} has {what}, but no test runs that code")
            return Answer()
        if running:
            return Answer(doubt=f"{running[0].site.place} may be {what}")
        if doubt := self._parser_doubt(_word_for(thing), scope):
            return Answer(doubt=doubt)
        if self.name and not called:
            sites = [each.site for each in self.named]
            problem = f"{self.name} ({sites[0].place}) is never called, by your work or these tests"
            return Answer(problem, sites[:1])
        near = [h.site for h in hits if h.is_sure and (not self.name or h.site.function in scope)]
        if near:
            return Answer(f"{near[0].place} has {what}, but in code that is never run", near[:1])
        lacking = re.sub(r"^what ", "nothing that ", re.sub(r"^an? ", "no ", what))
        if self.name:
            return Answer(f"{self.name} ({called[0].site.place}) has {lacking}", [called[0].site])
        return Answer(f"Your work has {lacking}")

    def forbid(self, thing: Thing) -> Answer:
        if self.name:
            scope = self._with_helpers(self.named, Surety.POSSIBLE, dead=True)
            sure = self._with_helpers(self.named, Surety.CERTAIN, dead=True)
            # What is written inside a function is a part of it, called or not.
            for each in self.outline.functions:
                if each.site.function in sure and each.is_local:
                    sure.add(each)
            scope |= sure
        else:
            scope = sure = {None, *self.outline.functions} - self.reading.unused_mains
        hits = [each for each in self._hits(thing, forbids=True) if each.site.function in scope]
        what = describe(thing, self.reading.language)
        found = [each for each in hits if each.is_sure and each.site.function in sure]
        # Where the parser lost its way, a local variable may look global, or a definition a call.
        if thing.kind not in ("loop", "goto", "import"):
            lost = {(site.path, site.function) for site in self.reading.unparsed}
            found = [
                h
                for h in found
                if lost.isdisjoint([(h.site.path, None), (h.site.path, h.site.function)])
            ]
        if found:
            return self._forbidden(found, what)
        if hits:
            within = f", and be reached from {self.name}" * (hits[0].site.function not in sure)
            return Answer(doubt=f"{hits[0].site.place} may be {what}{within}")
        return Answer(doubt=self._parser_doubt(_word_for(thing), scope))

    def _forbidden(self, hits: list[_Hit], what: str) -> Answer:
        hits = sorted(hits, key=lambda hit: (hit.site.path, hit.site.line))
        sites = list({each.site.place: each.site for each in hits}.values())
        names = listed(list(dict.fromkeys(each.name for each in hits if each.name)))
        problem = f"{sites[0].place} has {what}" + f" ({names})" * bool(names)
        holder = sites[0].function
        if self.name and holder and holder not in self.named and holder.name != MAIN_BLOCK:
            problem += f", in {holder.name}, which {self.name} uses"
        if others := [each.place for each in sites[1:]]:
            problem += f". See also {listed(others)}"
        return Answer(problem, sites)

    def _hits(self, thing: Thing, *, forbids: bool) -> Iterator[_Hit]:
        """The places in the student's own files that have the thing, or may have it."""
        if thing.kind == "recursion":
            hits = self._recursion(dead=forbids)
        elif thing.kind == "query":
            hits = (_Hit(site, True) for site in self.reading.matches(thing.text))
        else:
            uses = (each for each in self.outline.uses if each.kind == thing.kind)
            hits = (hit for use in uses if (hit := _as_hit(use, thing, forbids=forbids)))
        return (each for each in hits if self.outline.is_own(each.site))

    def _recursion(self, *, dead: bool) -> Iterator[_Hit]:
        for surety in (Surety.CERTAIN, Surety.POSSIBLE):
            for call in self.outline.recursive_calls(surety, dead=dead):
                yield _Hit(call.site, surety is Surety.CERTAIN)
        # Such as a `__len__` that takes the length of something whose type cannot be told.
        for function in self.named:
            calls = self.outline.calls_from(function, Surety.IMPLICIT, dead=dead)
            yield from (_Hit(call.site, False) for call in calls if call.callee is function)

    def _parser_doubt(self, word: str, scope: set[Function | None] | None) -> str:
        """A doubt for a TA, if the parser failed in the scope and the source has this word."""
        for site in self.reading.unparsed:
            is_in_a_function = site.function and not site.function.is_class
            if self.name and is_in_a_function and scope is not None and site.function not in scope:
                continue
            trees = self.outline.trees
            own = (text_of(trees[path]) for path in trees if path not in self.outline.staff_files)
            if any(re.search(rf"\b({word})\b", text) for text in own):
                return f"our parser did not understand {site.place}"
        return ""


def _word_for(thing: Thing) -> str:
    """A pattern for a word that must stand in any source that has the thing."""
    if thing.kind in ("name", "call"):
        return re.escape(dotted(thing.text).rpartition(".")[2])
    if thing.kind == "import":
        return re.escape(thing.text.partition(".")[0])
    return _KEYWORDS.get(thing.kind, r"\w+")


def _as_hit(use: Use, thing: Thing, *, forbids: bool) -> _Hit | None:
    wanted = dotted(thing.text)
    if not wanted:
        return _Hit(use.site, use.is_sure, "".join(use.names))
    if thing.kind == "import":
        fits = any(f"{name}.".startswith(f"{wanted}.") for name in use.names)
        return _Hit(use.site, True) if fits else None
    fitting = [name for name in use.names if f".{name}".endswith(f".{wanted}")]
    if not fitting:
        owner, _, last = wanted.rpartition(".")
        may_fit = f"{UNKNOWN}.{last}" in use.names and owner not in _WITHOUT_OBJECTS
        return _Hit(use.site, False) if may_fit else None
    # `forbid: {call: sort}` means the library's, and `Stack.pop` may mean the student's.
    if not forbids or use.is_own is False or ("." in wanted and use.is_own):
        return _Hit(use.site, use.is_sure)
    return None if use.is_own else _Hit(use.site, False)

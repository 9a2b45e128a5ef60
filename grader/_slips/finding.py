"""A program's slips, each proved by building and running a copy that has the edit."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from msgspec.structs import replace

from grader._comparing.judging import judge
from grader._comparing.messages import messages_for, messages_of
from grader._comparing.verdict import Judged, Verdict
from grader._course.case import Case
from grader._course.suite import Suite
from grader._marking.run import Slip
from grader._sandbox.transcript import Transcript
from grader._slips import describing
from grader._slips.rule import Allowed
from grader._slips.solving import Solver, may_be_wording
from grader._slips.source import Edits, Literal, Piece, with_edits
from grader._slips.tracing import Trace, is_same_run, tagged_sources, trace_of, worth_tagging

_MOST_ROUNDS = 3


class RunEdited(Protocol):
    def __call__(
        self, sources: Mapping[str, str], cases: Sequence[Case], *, judged: bool
    ) -> dict[str, Transcript] | None:
        """What a copy with these sources does in each case, or None if it does not build."""


@dataclass(frozen=True)
class Version:
    """The program with some of its slips put right."""

    judged: Mapping[str, Judged] = field(default_factory=dict)  # the cases that this changes
    slips: tuple[Slip, ...] = ()
    slips_left_in: tuple[Slip, ...] = ()


@dataclass(frozen=True, eq=False)
class _Found:
    """The edits of one statement."""

    edits: Edits
    slip: Slip
    habit: Hashable


class FoundSlips:
    """Finds and proves a program's slips. Rulings only choose which `version` then counts."""

    def __init__(
        self,
        suite: Suite,
        printed: Sequence[Judged],
        sources: Mapping[str, str],
        own_paths: Sequence[str],
        run_edited: RunEdited,
    ) -> None:
        self._suite, self._sources, self._run_edited = suite, sources, run_edited
        self._own_paths = own_paths
        # A checker's or an interactor's word is final, no edit of text cures a crash or a hang, and
        # what is returned is no wording.
        self._printed = [
            each
            for each in printed
            if each.transcript.stop.is_normal
            and each.case.expected.compares != "returned"
            and not suite.settings.compare_in(each.case.group).checker
            and not each.transcript.interaction
        ]
        self._traces: dict[str, Trace] = {}
        self._ran: dict[Hashable, dict[str, Judged]] = {}
        public = self._proved(self._search([], hidden=False), hidden=False)
        self._found = public + self._proved(self._search(public, hidden=True), public, hidden=True)
        self.slips = [self._with_cases(found) for found in self._found]

    @cached_property
    def _literals(self) -> list[Literal]:
        from grader._slips.literals import find_literals  # Pygments is slow to load

        return find_literals({path: self._sources[path] for path in self._own_paths})

    def _cases(self, hidden: bool) -> list[Judged]:
        return [each for each in self._printed if each.case.hidden == hidden]

    def _search(self, earlier: Sequence[_Found], *, hidden: bool) -> list[_Found]:
        """The edits that the public or the hidden cases call for, on top of the `earlier` ones.

        Public cases are searched first and alone, so that a student's check finds the same.
        """
        messages, given = messages_of(self._suite.less_dropped(), hidden=hidden), _edits_of(earlier)
        wanted = [each for each in self._cases(hidden) if each.case.id not in self._suite.dropped]
        if given:
            self._trace_for(given, self._cases(hidden))
            wanted = [self._predicted(each, given) for each in wanted]
        if not any(may_be_wording(each, messages) for each in wanted):
            return []
        known = self._printed if hidden else self._cases(hidden=False)
        traces = self._traced([each for each in known if each.case.id not in self._suite.dropped])
        self._traces |= {t.case.id: t for t in traces if t.case.hidden == hidden}
        solver = Solver(traces, messages, given)
        edits = solver.solve(lambda case: case.hidden == hidden)
        allowed = solver.allowed(edits)
        shown = [trace for trace in solver.passing if trace.case.hidden == hidden]
        found = []
        for own in _by_statement(edits, traces, self._literals):
            trace = next((each for each in shown if all(map(each.prints, own))), None)
            if trace and (worst := max(allowed[piece] for piece in own)) is not Allowed.NEVER:
                found.append(self._described(own, solver.edits, trace, worst is Allowed.PROPOSED))
        return found

    def _traced(self, printed: Sequence[Judged]) -> list[Trace]:
        """Trace the cases with every likely literal tagged.

        Where the tags change what the program does, it is tried again with fewer and safer ones.
        """
        likely = worth_tagging(self._literals, printed)
        only_printed = [index for index in likely if self._literals[index].is_only_printed]
        plain = [index for index in likely if self._literals[index].is_plainly_printed]
        sentences = [i for i in likely if i in only_printed or self._literals[i].is_a_sentence]
        # What is returned to the course's driver is a value, and no wording.
        has_driver = self._suite.settings.main or all(each.case.scenario.code for each in printed)
        tries = [only_printed] if has_driver else [likely, sentences, only_printed]
        traces: dict[str, Trace] = {}
        for tagged in dict.fromkeys(map(tuple, [*tries, plain])):
            traces |= self._with_tags(tagged, [e for e in printed if e.case.id not in traces])
        return [traces[each.case.id] for each in printed if each.case.id in traces]

    def _with_tags(self, tagged: Collection[int], printed: Sequence[Judged]) -> dict[str, Trace]:
        if not (tagged and printed):
            return {}
        sources = tagged_sources(self._sources, self._literals, tagged)
        ran = self._run_edited(sources, [each.case for each in printed], judged=False) or {}
        pairs = ((each, ran[each.case.id]) for each in printed if each.case.id in ran)
        traces = (trace_of(each, of_copy, self._literals, tagged) for each, of_copy in pairs)
        return {trace.case.id: trace for trace in traces if trace}

    def _trace_for(self, edits: Edits, printed: Sequence[Judged]) -> None:
        """See that each of these cases has a trace in which every edited literal is tagged."""
        needed = {piece.literal for piece in edits}
        for statement in filter(
            None, (self._literals[p.literal].statement for p in edits if p.part < 0)
        ):
            needed |= {piece.literal for piece in (statement.first, statement.last) if piece}

        def lacking() -> list[Judged]:
            tagged = {name: trace.tagged for name, trace in self._traces.items()}
            return [each for each in printed if not needed.issubset(tagged.get(each.case.id, ()))]

        # First with a copy that is already built.
        for tagged in (
            *[t.tagged for t in self._traces.values() if needed.issubset(t.tagged)][:1],
            needed,
        ):
            self._traces |= self._with_tags(tagged, lacking())

    def _predicted(self, printed: Judged, edits: Edits) -> Judged:
        trace = self._traces.get(printed.case.id)
        return self._judged(printed.case, trace.predicted(edits)) if trace else printed

    def _judged(self, case: Case, transcript: Transcript) -> Judged:
        answers = messages_for(case, self._suite).answers
        return Judged(
            case, transcript, judge(case, transcript, self._suite.settings, None, answers)
        )

    def _run(self, edits: Edits, *, hidden: bool) -> dict[str, Judged]:
        """Run the edited copy, and judge the cases in which only the edited text has changed.

        So an edit that touches anything that is computed earns nothing.
        """
        printed = self._cases(hidden)
        if not (edits and printed):
            return {}
        if (key := (frozenset(edits.items()), hidden)) in self._ran:
            return dict(self._ran[key])
        self._trace_for(edits, printed)
        traces = self._affected_by(edits, hidden=hidden)
        sources = with_edits(self._sources, self._literals, edits)
        ran = self._run_edited(sources, [trace.case for trace in traces], judged=True) or {}
        self._ran[key] = {
            trace.case.id: self._judged(trace.case, ran[trace.case.id])
            for trace in traces
            if trace.case.id in ran and is_same_run(ran[trace.case.id], trace.predicted(edits))
        }
        return dict(self._ran[key])

    def _affected_by(self, edits: Edits, *, hidden: bool) -> list[Trace]:
        """The traces of the cases that the edits can change.

        Text that goes straight to the screen matters only in the cases that print it.
        """
        traces = [self._traces[e.case.id] for e in self._cases(hidden) if e.case.id in self._traces]
        traces = [trace for trace in traces if not self._may_change_a_value(trace, edits)]
        if self._are_only_printed(edits):
            return [trace for trace in traces if any(map(trace.prints, edits))]
        return traces

    def _may_change_a_value(self, trace: Trace, edits: Edits) -> bool:
        """Whether the edits could change what a function returns to a case's `code`."""
        edited = (self._literals[piece.literal] for piece in edits if trace.prints(piece))
        has_code = bool(trace.case.scenario.code)
        return has_code and any(each.is_new_print or not each.is_only_printed for each in edited)

    def _proved(
        self, found: list[_Found], earlier: Sequence[_Found] = (), *, hidden: bool
    ) -> list[_Found]:
        """Try all the edits in one build, and drop any that gains no case or breaks one."""
        for _ in range(_MOST_ROUNDS if found else 0):
            edits = _edits_of([*earlier, *found])
            ran, traces = self._run(edits, hidden=hidden), self._affected_by(edits, hidden=hidden)
            traces = [each for each in traces if each.case.id not in self._suite.dropped]
            passing = [t for t in traces if t.case.id in ran and not ran[t.case.id].failed]
            broken = [t for t in traces if not t.printed.failed and t not in passing]
            gained = [trace for trace in passing if trace.printed.failed]
            kept = [f for f in found if _is_in(f, gained) and not _is_in(f, broken)]
            if any(each.case.id not in ran for each in traces):  # some text is also computed with
                kept = [each for each in kept if self._are_only_printed(each.edits)]
            if not ran:  # it did not build, for which a changed statement is the likeliest cause
                kept = [each for each in found if self._is_between_quotes(each)]
                kept = kept if kept != found else []
            if kept == found or not kept:
                return kept
            found = kept
        return []

    def _are_only_printed(self, edits: Edits) -> bool:
        return all(self._literals[piece.literal].is_only_printed for piece in edits)

    def _is_between_quotes(self, found: _Found) -> bool:
        return all(p.part >= 0 and not self._literals[p.literal].is_implied for p in found.edits)

    def _described(self, own: Edits, every: Edits, trace: Trace, needs_ruling: bool) -> _Found:
        printed, expected = describing.wording(own, every, trace)
        place, diff = describing.source_diff(own, self._sources, self._literals)
        slip = Slip(
            printed=printed,
            expected=expected,
            needs_ruling=needs_ruling,
            diff=diff,
            written_at=place,
            case=trace.case.id,
            cases=0,
            hidden=trace.case.hidden,
        )
        return _Found(own, slip, describing.habit(own, trace))

    def _with_cases(self, found: _Found) -> Slip:
        failed = (each.case for each in self._printed if each.failed)
        counting = (c for c in failed if c.id in self._traces and c.hidden >= found.slip.hidden)
        ids = tuple(case.id for case in counting if _is_in(found, [self._traces[case.id]]))
        return replace(found.slip, case_ids=ids, cases=len(ids))

    def sources(self, chosen: Sequence[bool]) -> Mapping[str, str]:
        """The sources with slips put right. `chosen` says which of the `slips`."""
        edits = _edits_of([f for f, is_in in zip(self._found, chosen, strict=True) if is_in])
        return with_edits(self._sources, self._literals, edits) if edits else self._sources

    def version(self, chosen: Sequence[bool]) -> Version:
        """What the program does with the `chosen` slips put right.

        A slip that only hidden cases show counts for those alone, and no case does worse for a
        slip.
        """
        made = [found for found, is_in in zip(self._found, chosen, strict=True) if is_in]
        ran = self._run(_edits_of([each for each in made if not each.slip.hidden]), hidden=False)
        ran |= self._run(_edits_of(made), hidden=True)
        judged = {
            name: each
            for name, each in ran.items()
            if self._traces[name].printed.failed
            and _merit(each) >= _merit(self._traces[name].printed)
        }
        every = list(zip(self._found, self.slips, chosen, strict=True))
        return Version(
            judged,
            _merged([(f.habit, slip) for f, slip, is_in in every if is_in]),
            _merged([(slip.wordings, slip) for _, slip, is_in in every if not is_in]),
        )


def _edits_of(found: Sequence[_Found]) -> dict[Piece, str]:
    return {piece: text for each in found for piece, text in each.edits.items()}


def _is_in(found: _Found, traces: Sequence[Trace]) -> bool:
    return any(trace.prints(piece) for trace in traces for piece in found.edits)


def _merit(judged: Judged) -> tuple[bool, bool]:
    return not judged.failed, judged.judgement.verdict is Verdict.NEAR_MISS


def _by_statement(
    edits: Edits, traces: Sequence[Trace], literals: Sequence[Literal]
) -> list[dict[Piece, str]]:
    """Group the edits by statement, and by the cases that print them.

    So the two sides of `"yes" if a else "no"` stay apart.
    """
    groups: dict[Hashable, dict[Piece, str]] = {}
    for piece, text in sorted(edits.items()):
        literal = literals[piece.literal]
        key = literal.statement or literal, tuple(trace.prints(piece) for trace in traces)
        groups.setdefault(key, {})[piece] = text
    return list(groups.values())


def _merged(slips: Sequence[tuple[Hashable, Slip]]) -> tuple[Slip, ...]:
    """Merge slips that make the same edit in several places. A public one gives the text."""
    merged: dict[Hashable, Slip] = {}
    for likeness, slip in slips:
        first = merged.setdefault(key := (likeness, slip.needs_ruling), slip)
        if first is not slip:
            ids = tuple(dict.fromkeys(first.case_ids + slip.case_ids))
            merged[key] = replace(
                first,
                also=tuple(dict.fromkeys(first.wordings + slip.wordings))[1:],
                diff=first.diff + (slip.diff if slip.hidden == first.hidden else ()),
                case_ids=ids,
                cases=len(ids),
            )
    return tuple(merged.values())

"""All that has been decided about one hand-in, and which of its runs therefore counts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader._comparing.verdict import Verdict
from grader._marking.decision import (
    AddPoints,
    Decision,
    ForgivenBefore,
    Mend,
    RuleOnCase,
    RuleOnWording,
    SetScore,
    What,
    conflicts,
    wording_key,
)
from grader._marking.rulings import Rulings, Standing
from grader._marking.run import Run, Status


@dataclass(frozen=True)
class Decided:
    """The decisions in force for one hand-in, and what follows from them."""

    decisions: Sequence[Decision[Any]] = ()  # those in force: the student's own and the class's
    work: str = ""  # the digest of the hand-in's source files
    is_mended_for_a_teammate: bool = False

    def of(self, kind: type[What]) -> list[Decision[What]]:
        return [each for each in self.decisions if isinstance(each.what, kind)]

    def on_this_work(self, kind: type[What]) -> list[Decision[What]]:
        return [each for each in self.of(kind) if self.is_current(each)]

    def is_current(self, decision: Decision[Any]) -> bool:
        """Whether the decision was made for this work, or for no work in particular.

        Marks, mends and set scores are for the work that the TA saw, so a resubmission sets them
        aside.
        """
        return decision.work in (None, self.work)

    @cached_property
    def conflicts(self) -> list[list[Decision[Any]]]:
        return conflicts(
            [
                each
                for each in self.decisions
                if self.is_current(each) or not isinstance(each.what, Mend | SetScore)
            ]
        )

    def _undisputed(self, kind: type[What]) -> list[Decision[What]]:
        """The decisions of this kind that are in no conflict with another."""
        disputed = {each.id for rivals in self.conflicts for each in rivals}
        return [each for each in self.of(kind) if each.id not in disputed]

    @property
    def adjustments(self) -> list[Decision[Any]]:
        """The added points and set scores, in the order in which they apply.

        A set score replaces the added points that its TA could see. Points that the TA could not
        see are added on top of it, whatever their timestamps say.
        """
        scores = self.on_this_work(SetScore)
        ordered = [d for d in self.decisions if isinstance(d.what, AddPoints) or d in scores]
        if not (scores and scores[-1].at):
            return ordered
        covered = {*scores[-1].saw, *(each.id for each in scores)}
        return sorted(ordered, key=lambda d: (d.id not in covered, d is scores[-1]))

    @property
    def mend(self) -> Decision[Mend] | None:
        return next(reversed(self.on_this_work(Mend)), None)

    @cached_property
    def dropped(self) -> dict[str, str]:
        """The id of each dropped case, with the reason for dropping it."""
        return {d.what.case: d.reason for d in self._undisputed(RuleOnCase) if d.what.is_dropped}

    @cached_property
    def rulings(self) -> Rulings:
        ruled = (each.what for each in self._undisputed(RuleOnWording))
        forgiven = (each.what.cases for each in self.on_this_work(ForgivenBefore))
        return Rulings(
            {wording_key(each.printed, each.expected): each.ruling for each in ruled},
            frozenset(case for cases in forgiven for case in cases),
        )

    def runs_to_count(self, runs: Sequence[Run]) -> tuple[Run, Run] | None:
        """The run that counts, and the one that would if every proposal were accepted. None if
        one of the two is still to be made."""
        current = [run for run in runs if self._fits_mend_and_dropped_cases(run)]

        def with_put_right(*standings: Standing) -> Run | None:
            return next((run for run in current if self._puts_right(run, standings)), None)

        counted = with_put_right(Standing.ACCEPTED)
        if_accepted = with_put_right(Standing.ACCEPTED, Standing.PROPOSED)
        return (counted, if_accepted) if counted and if_accepted else None

    def _fits_mend_and_dropped_cases(self, run: Run) -> bool:
        """Whether the run was made with the mend and the dropped cases that are now in force."""
        if (self.mend and self.mend.what.version) != (run.mended and run.mended.version):
            return False
        # Mistakes and slips are found without the dropped cases. So a run with a failure must be
        # made again when those change, while a flawless run stands.
        is_flawless = all(case.verdict is Verdict.PASS for case in run.cases)
        dropped = {case.id for case in run.cases if case.dropped}
        stands = is_flawless or run.is_from_1_1 or run.status is not Status.GRADED
        followers = {case.id for case in run.cases if case.follows in self.dropped}
        return stands or dropped == self.dropped.keys() | followers

    def _puts_right(self, run: Run, standings: Collection[Standing]) -> bool:
        """Whether the run puts right every slip with one of these standings, and no other."""
        standing = self.rulings.standing
        return all(standing(slip) in standings for slip in run.slips) and not any(
            standing(slip) in standings for slip in run.slips_left_in
        )

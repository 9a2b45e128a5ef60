"""Which slips count, by what TAs have ruled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from grader._marking.decision import Ruling, wording_key
from grader._marking.run import Slip


class Standing(Enum):
    ACCEPTED = "accepted"
    PROPOSED = "proposed"
    WRONG = "ruled wrong"


@dataclass(frozen=True)
class Rulings:
    by_wording: Mapping[tuple[str, str], Ruling] = field(default_factory=dict)  # by `wording_key`
    forgiven_cases: frozenset[str] = frozenset()  # see `ForgivenBefore`

    def standing(self, slip: Slip) -> Standing:
        ruled = {self.by_wording.get(wording_key(*wording)) for wording in slip.wordings}
        if "wrong" in ruled:
            return Standing.WRONG
        was_forgiven = not self.forgiven_cases.isdisjoint(slip.case_ids)
        awaits_ruling = slip.needs_ruling and "slip" not in ruled and not was_forgiven
        return Standing.PROPOSED if awaits_ruling else Standing.ACCEPTED

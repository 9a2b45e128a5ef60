"""The wordings that a class printed in place of the expected ones, each with who did."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from grader._marking.decision import wording_key
from grader._marking.results import Grade
from grader._marking.rulings import Standing
from grader._marking.run import Slip
from grader._reports.wording import slip_sentence


@dataclass(frozen=True)
class ClassWording:
    slip: Slip  # the first student's
    standing: Standing
    students: list[Grade]

    @property
    def expected(self) -> str:
        return self.slip.expected or ""

    @property
    def sentence(self) -> str:
        return slip_sentence(self.slip)

    @property
    def is_proposed(self) -> bool:
        return self.standing is Standing.PROPOSED


def class_wordings(results: Iterable[Grade]) -> list[ClassWording]:
    """One ruling settles each. The commonest come first."""
    found: dict[object, ClassWording] = {}
    for result in results:
        for standing, slips in (
            (Standing.PROPOSED, result.proposed_slips),
            (Standing.ACCEPTED, result.slips),
            (Standing.WRONG, result.slips_left_in),
        ):
            own = {
                wording_key(printed, expected): replace(slip, printed=printed, expected=expected)
                for slip in slips
                for printed, expected in slip.wordings
            }
            for key, slip in own.items():
                wording = found.setdefault((key, standing), ClassWording(slip, standing, []))
                wording.students.append(result)
    return sorted(found.values(), key=lambda each: -len(each.students))

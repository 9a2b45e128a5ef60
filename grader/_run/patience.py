"""Playing a whole suite without waiting out the full limit on a program that hangs again and again.

Groups take turns, so the first few cases already show whether the program ever finishes and how
long that takes. Once hangs have used up our patience, further cases get a shorter limit, set well
above the slowest case that finished. If anything finished, every group still gets one full try,
and a case that was cut is tried again whenever new evidence says its limit was too short.
"""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from itertools import chain, zip_longest

from grader._run.transcript import End, Transcript
from grader._suite.scenario import Scenario

_PATIENCE_SECONDS = 7.5
_CUT_IF_NOTHING_FINISHES = 0.1
_SHORTEST_CUT = 0.5
_MARGIN = 2

Play = Callable[[Scenario, float | None], Transcript]
"""Plays a scenario, under a shortened time limit if one is given."""
Groups = Mapping[str, Mapping[str, Scenario]]
"""Scenarios by group, then by the key under which their transcript is kept."""


def play_all(play: Play, groups: Groups, done: MutableMapping[str, Transcript]) -> Iterator[None]:
    """Fill in `done`, pausing after each case so that the caller can save its progress."""
    columns = [[(group, key) for key in scenarios] for group, scenarios in groups.items()]
    order = [pair for pair in chain(*zip_longest(*columns)) if pair]
    tally = _Tally()
    for group, key in order:
        if key not in done:
            cut = None if tally.seconds_lost < _PATIENCE_SECONDS else tally.limit(_MARGIN**2)
            done[key] = play(groups[group][key], cut)
            yield
        tally.add(group, done[key])
    unsettled = tally.finished
    while unsettled:
        unsettled = False
        for group, key in order:
            cut_after = done[key].cut_after
            if cut_after is not None and group not in tally.groups_that_hung:
                done[key] = play(groups[group][key], None)
            elif cut_after is not None and cut_after < tally.limit(_MARGIN):
                done[key] = play(groups[group][key], tally.limit(_MARGIN**2))
            else:
                continue
            tally.add(group, done[key])
            unsettled = True
            yield


class _Tally:
    def __init__(self) -> None:
        self.seconds_lost = self.slowest = 0.0
        self.finished = False
        self.groups_that_hung: set[str] = set()

    def limit(self, margin: float) -> float:
        if not self.finished:
            return _CUT_IF_NOTHING_FINISHES
        return max(_SHORTEST_CUT, self.slowest * margin)

    def add(self, group: str, transcript: Transcript) -> None:
        if transcript.end is not End.TIMED_OUT:
            self.finished = True
            self.slowest = max(self.slowest, transcript.seconds)
        elif transcript.cut_after is None:
            self.seconds_lost += _PATIENCE_SECONDS if transcript.overloaded else transcript.seconds
            self.groups_that_hung.add(group)

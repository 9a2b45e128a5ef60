"""Putting a student's work through one file of unit tests.

The tests first run in the framework's own order and in one state, so all pass here just when they
all pass there. A test that fails after another has failed is then given a state that no failure
has touched.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from grader._base.errors import InputError, NeedsQuietError
from grader._languages.unit_testing.framework import GENERATED, Ending, Failure, UnitTest
from grader._languages.unit_testing.process import Event, FrameworkProcess

Results = dict[UnitTest, Failure | None]
_UNDEFINED = Failure(Ending.SKIPPED, "With your work, the file does not define this test")


def run_file(
    process: FrameworkProcess,
    tests: Sequence[UnitTest],
    asked: Collection[UnitTest],
    may_go_on: Callable[[], bool],
    *,
    alone: bool,
) -> Results:
    """Run the `asked` tests among `tests`, which are all those of one file.

    A test that did not get its turn is left out of the results.
    """
    file = tests[0].file
    process.load()
    results: Results
    if file in process.unloadable:
        results = dict.fromkeys(asked, process.unloadable[file])
    else:
        owners = _owners(tests, process.found[file])
        results = {test: _absent(test) for test in asked if test not in owners.values()}
        if file not in process.lacking:  # later tests cannot change the verdicts of earlier ones
            last = max((place for place, test in owners.items() if test in asked), default=-1)
            owners = {place: test for place, test in owners.items() if place <= last}
        results |= _Rounds(process, file, owners, may_go_on, alone).results()
        if file in process.lacking and not any(results.values()):
            results = dict.fromkeys(results, process.lacking[file])
    for test, failure in results.items():
        if failure and failure.ending is Ending.STAFF_FAULT:
            raise _staff_fault(file, "cannot run", failure.message)
        if failure and failure.ending is Ending.DISABLED and test.skips_by_machine:
            detail = f"Mark {test.name} as skipped everywhere, or grade on a machine that runs it."
            raise _staff_fault(file, "skips a test on this machine", detail)
    return {test: failure for test, failure in results.items() if test in asked}


def _staff_fault(file: str, what: str, detail: str) -> InputError:
    """An error in the course's tests. `for_student` hides it from a run that had hidden tests."""
    return InputError(f"{file} {what}. {detail}")


def _absent(test: UnitTest) -> Failure:
    if test.is_conditional:
        return _UNDEFINED
    detail = f"Make {test.name} a test that the framework runs, or remove it."
    raise _staff_fault(test.file, "seems to hold a test that its framework does not find", detail)


def _owners(tests: Sequence[UnitTest], found: Sequence[Event]) -> dict[int, UnitTest]:
    """The case that each of the framework's tests counts for, by its position."""
    listed = {(test.name, test.instance): test for test in tests}
    counts = {test.name: test.instances for test in tests}
    renamed = sorted((t for t in tests if t.is_renamed), key=lambda test: -len(test.name))
    owners, seen = {}, Counter[str]()
    for position, each in enumerate(found):
        # Parameters that the file does not list, such as a fixture's, vary more slowly.
        instance = seen[each.name] % count + 1 if (count := counts.get(each.name)) else 0
        seen[each.name] += 1
        copied = (t for t in renamed if re.match(rf"{re.escape(t.name)}_\d", each.name))
        test = listed.get((each.name, instance)) or next(copied, None)
        if not (test or each.is_foreign or (test := listed.get((GENERATED, 0)))):
            detail = f"Write {each.name} as a plain test, so that it can be given its points."
            raise _staff_fault(each.file, "holds a test that cannot be seen in its text", detail)
        if test and not test.is_skipped:
            owners[position] = test
    return owners


class _Rounds:
    def __init__(
        self,
        process: FrameworkProcess,
        file: str,
        owners: dict[int, UnitTest],
        may_go_on: Callable[[], bool],
        alone: bool,
    ) -> None:
        self._process, self._file, self._owners = process, file, owners
        self._may_go_on, self._alone = may_go_on, alone
        self._passed: set[int] = set()
        self._failed: Results = {}

    def results(self) -> Results:
        replays = True
        while (pending := self._pending()) and self._may_go_on():
            # Tests that have passed run again, as later ones may build on what they did.
            ran = self._run(sorted([*pending, *(self._passed if replays else ())]))
            replays = not ran.keys().isdisjoint(pending)
            is_touched = False
            for position, failure in ran.items():
                if position in pending and self._owners[position] not in self._failed:
                    if is_touched and failure and failure.ending is not Ending.MISSING:
                        self._settle(position, self._tried_again(position, failure))
                    else:
                        self._settle(position, failure)
                is_touched |= failure is not None
        unfinished = {self._owners[position] for position in self._pending()}
        finished = (test for test in self._owners.values() if test not in unfinished)
        return {test: self._failed.get(test) for test in finished}

    def _pending(self) -> list[int]:
        owners = self._owners.items()
        return [p for p, test in owners if p not in self._passed and test not in self._failed]

    def _settle(self, position: int, failure: Failure | None) -> None:
        if failure:
            self._failed[self._owners[position]] = failure
        else:
            self._passed.add(position)

    def _tried_again(self, position: int, first: Failure) -> Failure | None:
        """Run a failed test alone and, unless it fails just as before, after the tests that passed.

        It may build on them, or they may bring out a fault, such as a list that objects share.
        """
        failure = self._run([position]).get(position)
        if first.is_like(failure) or not (
            earlier := sorted(p for p in self._passed if p < position)
        ):
            return failure
        return self._run([*earlier, position]).get(position, failure)

    def _run(self, positions: list[int]) -> dict[int, Failure | None]:
        ran = self._process.run(self._file, positions)
        if not self._alone and any(f and f.ending is Ending.TIMED_OUT for f in ran.values()):
            raise NeedsQuietError("a test's own timeout passed while other jobs were running")
        return ran

"""The shipped suites tell every right program from every wrong one."""

import re

import pytest
from helpers import grade
from in_process import play

from grader._authoring.auditing import Kind, subjects_of
from grader._grading.planning import open_assignment


@pytest.mark.parametrize("name", ["game", "fleet"])
def test_the_reference_passes_and_every_seeded_fault_is_caught(tmp_path, name):
    assignment = open_assignment(name)
    subjects = [s for s in subjects_of(assignment) if s.kind in (Kind.REFERENCE, Kind.FAULT)]
    passing = [
        each.name
        for each in subjects
        if not any(judged.failed for judged in play(assignment, each.sources.files, tmp_path))
    ]
    assert passing == ["the reference"]
    assert len(subjects) > 40


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["game", "fleet"])
def test_no_wrong_program_survives_and_no_right_one_loses(name):
    said = grade("audit", name).stdout
    for kind, least in (("right solutions", 6), ("wrong solutions", 25), ("seeded faults", 40)):
        assert int(re.search(rf"{kind} +(\d+) +0\n", said)[1]) >= least

"""Whatever can change a verdict is part of the cache's key."""

import pytest
from helpers import assignment_of, cpp, grade_class, write

PROGRAM = cpp('printf("%d\\n", ONE + TWO);', '#include "two.h"')
SETTINGS = "input: piped\ncompiler_flags: -DONE=1\n"


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("a/provided/two.h", "2", "3"),
        ("a/assignment.yaml", "ONE=1", "ONE=2"),
        ("a/all.yaml", '"3"', '"4"'),
        ("class/ada/main.c", "ONE + TWO", "ONE"),
    ],
    ids=["provided", "compiler flags", "a case", "the source"],
)
def test_a_change_is_not_answered_from_the_cache(tmp_path, file, old, new):
    assignment = assignment_of(tmp_path, ["3"], "c", SETTINGS, {"provided/two.h": "#define TWO 2"})
    work = write(tmp_path / "class", {"ada/main.c": PROGRAM})

    def score():
        return grade_class(work, "--one", "--assignment", assignment)["class"]["score"]

    assert score() == 100
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    assert score() == 0

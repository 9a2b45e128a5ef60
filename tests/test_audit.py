"""The shipped suites tell every right program from every wrong one."""

import re

import pytest
from helpers import grade


@pytest.mark.parametrize("name", ["game", "fleet"])
def test_no_wrong_program_survives_and_no_right_one_loses(name):
    said = grade("audit", name, "--quick").stdout
    for kind, least in (("right solutions", 6), ("wrong solutions", 25), ("seeded faults", 40)):
        assert int(re.search(rf"{kind} +(\d+) +0\n", said)[1]) >= least

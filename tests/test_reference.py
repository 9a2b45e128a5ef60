"""The reference against the handouts, the rulings and the real JDK."""

import subprocess

import pytest
from battleship_reference.fleet import rules
from battleship_reference.game import oracle
from battleship_reference.game.board import file_faults
from battleship_reference.game.java_random import JavaRandom
from battleship_reference.game.play import Game
from helpers import grade, java, jdk, write

from grader import Scenario

HANDOUT_BOARD = """7, 10
==========
=********=
=***B**B*=
=***B**B*=
=***B**B*=
=********=
==========
"""
# The handout's text, without its blank lines and its sentence of explanation.
WALK_THROUGH = """Map:
==========
=********=
=********=
=********=
=********=
=********=
==========
You have 10 shots remaining.
Please enter a coordinate:
3, 4 was a HIT!
Map:
==========
=********=
=********=
=***H****=
=********=
=********=
==========
You have 9 shots remaining.
Please enter a coordinate:
1, 1 was a MISS!
Map:
==========
=.*******=
=********=
=***H****=
=********=
=********=
==========
You have 8 shots remaining.
Please enter a coordinate:
ERROR - OUT OF BOUNDS
Map:
==========
=.*******=
=********=
=***H****=
=********=
=********=
==========
You have 8 shots remaining.
Please enter a coordinate:
2, 5 was a MISS!
Map:
==========
=.*******=
=****.***=
=***H****=
=********=
=********=
==========
You have 7 shots remaining.
Please enter a coordinate:"""


@pytest.mark.parametrize("saved", [HANDOUT_BOARD, "\ufeff" + HANDOUT_BOARD.replace("\n", "\r\n")])
def test_seed_36_gives_the_handouts_walk_through(tmp_path, saved):
    write(tmp_path, {"b.txt": saved})
    done = grade("reference", "game", "b.txt", 36, stdin="3 4\n1 1\n0 0\nRAND\n", cwd=tmp_path)
    assert list(filter(None, done.stdout.splitlines())) == WALK_THROUGH.splitlines()
    assert done.stderr == ""


def test_a_negative_seed_is_no_option_and_a_missing_one_is_explained(tmp_path):
    write(tmp_path, {"b.txt": "3,3\n===\n=B=\n===", "bad.txt": "seven\n"})
    assert grade("reference", "game", "b.txt", -5, stdin="1 1\n", cwd=tmp_path).stdout.endswith(
        "1, 1 was a HIT!\nYou win!\n"
    )
    assert "FILE SEED" in grade("reference", "game", "b.txt", status=2, cwd=tmp_path).stderr
    assert "7, 10" in grade("reference", "game", "bad.txt", 1, status=2, cwd=tmp_path).stderr


def test_java_random_equals_the_jdks(tmp_path):
    seeds = [0, 1, 36, -1, -36, 2**31 - 1, -(2**31)]
    # Just above 2^30, nearly half of all draws are rejected.
    bounds = [1, 2, 7, 8, 10, 16, 1000, 2**30, 2**30 + 1, 2**31 - 1]
    body = f"""for (int seed : new int[] {{{str(seeds)[1:-1]}}}) {{
        java.util.Random random = new java.util.Random(seed);
        for (int bound : new int[] {{{str(bounds)[1:-1]}}})
            for (int i = 0; i < 40; i++) System.out.println(random.nextInt(bound));
    }}"""
    source = write(tmp_path, {"Main.java": java(body)}) / "Main.java"
    theirs = subprocess.check_output([jdk(17)["JAVA_HOME"] + "/bin/java", source], text=True)
    randoms = map(JavaRandom, seeds)
    ours = [random.next_int(bound) for random in randoms for bound in bounds for _ in range(40)]
    assert ours == list(map(int, theirs.split()))


@pytest.mark.parametrize(
    ("name", "rows", "first"),
    [
        ("x.dat", None, "FILE DOES NOT END WITH .TXT"),
        ("x.txt", None, "FILE DOES NOT EXIST"),
        ("x.txt", "*=== =BX= ===", "COL MISMATCH"),
        ("x.txt", "==== =BX= ===*", "MISSING BOUNDARY"),
        ("x.txt", "==== =B*X ====", "MISSING BOUNDARY"),
        ("x.txt", "==== =X== ====", "BOUNDARY NOT ON EDGE"),
        ("x.txt", "==== =b*= ====", "UNKNOWN SYMBOL"),
        ("x.txt", "==== =**= ====", "NO BOAT"),
        ("x.txt", "==== =B*= =**= ====", "MISSING BOUNDARY"),
    ],
)
def test_board_errors_come_in_the_handouts_order(name, rows, first):
    text = rows and "3, 4\n" + rows.replace(" ", "\n")
    assert file_faults(name, text)[0] == f"ERROR - {first}"


@pytest.mark.parametrize("typed", ["rand", "1 1 1", " 1 1", "1  1", "+1 1", "01 1", f"{2**31} 1"])
def test_excused_input_is_answered_but_never_put_in_a_case(typed):
    assert Game(["===", "=B=", "==="], 0).answer(typed) == "ERROR - NEED TWO NUMBERS OR RAND"
    scenario = Scenario(file="b.txt", files={"b.txt": HANDOUT_BOARD}, seed=1, stdin=(typed,))
    assert ["(G8)" in each for each in oracle.objections(scenario, "errors")] == [True]


FLEET = ["a,a,a,a,a,b,b,b,b,", "c,c,c,s,s,s,d,d,,", *[",,,,,,,,,"] * 8]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([*FLEET, "x"], "too many rows."),
        (FLEET[:9], "too few rows."),
        ([",", *FLEET[1:9], ",,,,,,,,,,"], "too many columns in row 10."),
        (["X", *FLEET[1:]], "too few columns in row 1."),
        ([FLEET[0].replace("b", ""), *FLEET[1:]], "invalid entries."),
        ([*FLEET[:9], "d,c,,,,,,,,"], "incorrect format on row 2 at column starting at 1."),
    ],
)
def test_fleet_reports_the_first_fault_in_the_handouts_order(rows, reason):
    assert rules.faults("\n".join(rows))[0][0] == f"Board has {reason}"


def test_fleet_asks_again_until_a_board_is_valid(tmp_path):
    write(tmp_path, {"ok": "\n".join(FLEET)})
    lines = grade("reference", "fleet", stdin="no\nok\nno\n", cwd=tmp_path).stdout.splitlines()
    assert lines[1::2] == ["Board is invalid: Board file could not be read.", "Board is valid."]
    assert grade("reference", "fleet").stderr == ""

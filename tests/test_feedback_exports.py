"""The way back to each platform, and `grade similar`."""

import csv
import io
import re
import tarfile
import zipfile

import pytest
from helpers import (
    PYTHON,
    ROOT,
    assignment_of,
    grade,
    grade_class,
    grade_here,
    greeting,
    greeting_case,
    write,
    zipped,
)

WRONG = PYTHON.replace("Hello", "<b>")
SENT = {
    "canvas": (
        ["okaforada_LATE_40417_9120033_a-1.py", "lindbo_40418_9120034_a.py"],
        ["okaforada_40417_9120033_feedback.txt", "lindbo_40418_9120034_feedback.txt"],
    ),
    "moodle": (
        ["Ada Okafor_88213_assignsubmission_file/a.py", "Bo Lind_88214_assignsubmission_file_a.py"],
        [
            f"{who}_assignsubmission_file_/feedback.txt"
            for who in ("Ada Okafor_88213", "Bo Lind_88214")
        ],
    ),
    "brightspace": (
        [
            "51873-204611 - Ada Okafor - Feb 11, 2026 947 PM - a.py",
            "51874-204611 - Bo Lind - Feb 11, 2026 948 PM/a.py",
        ],
        [
            "51873-204611 - Ada Okafor - Feb 11, 2026 947 PM - feedback.txt",
            "51874-204611 - Bo Lind - Feb 11, 2026 948 PM - feedback.txt",
        ],
    ),
    "blackboard": (
        [f"Greet_{who}_attempt_2026-02-11-21-47-03_a.py" for who in ("aokafor", "blind")],
        ["aokafor.txt", "blind.txt"],
    ),
}
BOOKS = {
    "moodle": (
        "Identifier,Full name,Grade,Maximum grade,Feedback comments\nParticipant 88214,Bo Lind,,10,old\n",
        ["--comments"],
        r"Participant 88214,Bo Lind,0.00,10,\"<pre>greet: Bo Lind.*&lt;b&gt;",
    ),
    "brightspace": (
        "OrgDefinedId,Last Name,First Name,Greet Points Grade <Numeric MaxPoints:20>,Exam Points Grade <Numeric MaxPoints:50>,End-of-Line Indicator\n#900111,Okafor,Ada,,31,#\n",
        ["--column", "Greet"],
        r"\AOrgDefinedId,Greet Points Grade,End-of-Line Indicator\n#900111,20.00,#\n\Z",
    ),
    "blackboard": (
        "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 70 Score] |1\tGreet [Total Pts: 20 Score] |12345\nOkafor\tAda\taokafor\t31\tNeeds Grading\n".encode(
            "utf-16"
        ),
        [],
        r"Username,Greet \[Total Pts: 20 Score\] \|12345\nOkafor,Ada,aokafor,20.00\n\Z",
    ),
}


@pytest.mark.parametrize("platform", SENT)
def test_every_download_has_a_way_back(tmp_path, platform):
    (first, second), answers = SENT[platform]
    assignment, out = greeting(tmp_path, "python"), tmp_path / "out"
    write(assignment, {"hidden/all.yaml": "group: all\ncases:\n" + greeting_case("Secret")})
    grade_class(
        write(tmp_path / "class", {first: PYTHON, second: WRONG}), "--assignment", assignment
    )
    grade_here("export", "feedback", "--results", out)
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert sorted(archive.namelist()) == sorted(answers)
        right, wrong = (archive.read(name).decode() for name in answers)
    assert ("100 / 100" in right, "<b>" in right, "<b>" in wrong) == (True, False, True)
    assert "secret" not in wrong.lower()
    if platform in BOOKS:
        text, options, wanted = BOOKS[platform]
        book = write(tmp_path, {"book": text}) / "book"
        grade_here("export", platform, "--gradebook", book, "--results", out, *options)
        assert re.search(wanted, (out / f"{platform}.csv").read_text(), re.DOTALL)


def exported_feedback(out):
    said = grade_here("export", "feedback", "--results", out).stdout
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}, said


def test_a_moodle_team_gets_one_file_under_its_own_number(tmp_path):
    teams = ["Q&A", "Q&A", "Owls", "Owls", "Default group", "Bats"]
    sheet = "Identifier,Full name,Status,Group\n" + "".join(
        f"Participant {n},Member {'ABCDEF'[n]},Submitted for grading,{team}\n"
        for n, team in enumerate(teams)
    )
    names = ("Qamp;A_3", "Owls_1", "Default group")
    files = {f"class/{name}_assignsubmission_file/a.py": PYTHON for name in names}
    private = "adjustments: [{student: Member C, points: -5, reason: Private}]"
    write(tmp_path, files | {"sheet.csv": sheet, "out/overrides.yaml": private})
    options = ("--assignment", greeting(tmp_path, "python"), "--roster", tmp_path / "sheet.csv")
    grade_class(tmp_path / "class", *options)
    sent, said = exported_feedback(tmp_path / "out")
    ((name, text),) = sent.items()
    assert name == "Qamp;A_3_assignsubmission_file_/feedback.txt"
    assert text.startswith(b"greet: Q&A")
    for words in ("Owls gets one file", "default group has no number", "download: Member F"):
        assert words in said


def test_moodle_namesakes_get_their_own_feedback_whatever_the_roster(tmp_path):
    files = {f"class/Sam Lee_{n}_assignsubmission_file/a.py": PYTHON for n in (1, 2)}
    write(tmp_path, files | {"r.csv": "ID,Name\n901,Sam Lee\n902,Sam Lee\n"})
    options = ("--assignment", greeting(tmp_path, "python"), "--roster", tmp_path / "r.csv")
    grade_class(tmp_path / "class", *options)
    assert [name[:9] for name in exported_feedback(tmp_path / "out")[0]] == [
        "Sam Lee_1",
        "Sam Lee_2",
    ]


def test_work_from_before_a_reopening_is_not_answered(tmp_path):
    sheet = "Identifier,Full name,Status\nParticipant 1,Al,Submitted\nParticipant 2,Bo,Reopened\n"
    files = {f"class/{who}_assignsubmission_file/a.py": PYTHON for who in ("Al_1", "Bo_2")}
    write(tmp_path, files | {"r.csv": sheet})
    options = ("--assignment", greeting(tmp_path, "python"), "--roster", tmp_path / "r.csv")
    grade_class(tmp_path / "class", *options)
    sent, said = exported_feedback(tmp_path / "out")
    assert (len(sent), "reopened: Bo" in said) == (1, True)


def test_canvas_feedback_opens_under_the_name_of_the_upload_that_it_answers(tmp_path):
    files = {
        "al_401_1_a.pdf": "",
        "al_401_2_data.zip": zipped({"a.txt": ""}),
        "al_401_3_a.py": PYTHON,
        "bo_402_4_a.pdf": "",
        "bo_402_5_a.ZIP": zipped({"a.py": PYTHON}),
        "cy_403_6_a.pdf": "",
        "di_404_7_a.tar.gz": "",
    }
    excused = "excusals: [{student: di, reason: Ill}]"  # or the damaged archive is held back
    write(tmp_path, {"out/overrides.yaml": excused})
    grade_class(write(tmp_path / "class", files), "--assignment", greeting(tmp_path, "python"))
    sent, said = exported_feedback(tmp_path / "out")
    assert list(sent) == [
        "al_401_3_feedback.txt",
        "bo_402_5_feedback.zip",
        "di_404_7_feedback.tar.gz",
    ]
    with zipfile.ZipFile(io.BytesIO(sent["bo_402_5_feedback.zip"])) as inner:
        assert b"100 / 100" in inner.read("feedback.txt")
    with tarfile.open(fileobj=io.BytesIO(sent["di_404_7_feedback.tar.gz"]), mode="r:gz") as tar:
        assert tar.getnames() == ["feedback.txt"]
    assert "a.pdf, which would not open: cy" in said


def disguised(text):
    """With other names, comments and layout."""
    for number, name in enumerate(set(re.findall(r"\b(?:int|bool|auto) (?!main)(\w+)", text))):
        text = re.sub(rf"(?<![.:])\b{name}\b", f"name{number}", text)
    return re.sub(r"//.*", "", text).replace(") {", ")  // mine\n{").replace("    ", "\t")


def test_copies_rank_first_and_shared_starter_code_counts_for_nothing(tmp_path):
    paths = sorted((ROOT / "cases/fleet/solutions/right").glob("*/*.cpp"))
    texts = sorted((path.read_text() for path in paths), key=len)[-5:]
    starter = texts.pop()
    files = {f"s{n}/own.cpp": text for n, text in enumerate(texts[:3])}
    files |= {"copier/own.cpp": disguised(texts[0]), "repeater/own.cpp": disguised(texts[3])}
    files |= {f"{who}/given.cpp": starter for who in ("s1", "s2")}
    write(tmp_path, {"old/x/a.cpp": texts[3], "old/y/a.cpp": texts[3], "given.cpp": starter})
    language = "{name: text, suffixes: [.cpp], run: 'cat {main}'}"
    out, assignment = tmp_path / "out", assignment_of(tmp_path, ["1"], language)
    grade_class(write(tmp_path / "class", files), "--assignment", assignment)
    before = (out / "results.json").read_bytes()
    grade("similar", "--results", out, "--earlier", "old", "--starter", "given.cpp", cwd=tmp_path)
    with (out / "similarity.csv").open() as file:
        rows = list(csv.reader(file))[1:]
    alike = {(row[0], row[1]) for row in rows if float(row[2]) > 50}
    assert alike == {("copier", "s0"), ("repeater", "old: x"), ("repeater", "old: y")}
    assert (out / "results.json").read_bytes() == before

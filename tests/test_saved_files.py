"""Files as people save and type them."""

import json
import subprocess
import sys

import pytest
from helpers import assignment_of, write

from grader._authoring.importing import classroom, kattis
from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.table import parse_number, read_table
from grader._base.text import decode, encoding_of
from grader._base.yaml_schema import load_document
from grader._cli.serve import _passphrase
from grader._course.settings_file import load_settings
from grader._grading.run_record import work_digest
from grader._intake.gather import gather
from grader._intake.names import name_words
from grader._intake.roster import read_roster
from grader._intake.submission import Part, Submission
from grader._lms import brightspace

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


def digest_of(folder, data):
    parts = (Part("a.py", write(folder, {"a.py": data}) / "a.py"),)
    return work_digest(gather(Submission(student="ada", parts=parts), [".py"]))


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", ["x", "°C", "Zoë\n", 'print("½ “£” Ü")\n' * 300])
def test_stored_decisions_still_name_the_work(tmp_path, text, encoding):
    assert digest_of(tmp_path, text.encode(encoding)) == digest({"a.py": text}, {})


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("c = 'é' # ".encode() + b"\xe9", "c = 'é' # é"),
        ("c = 'é' # ".encode("utf-8-sig") + b"\xe9", "c = 'é' # é"),
        (b"c = '\xe9' # \x81", "c = 'é' # \ufffd"),
        ("c = 'é'\0".encode(), "c = 'é'\0"),
        ("# Введите число".encode("utf-16") + b"\n", "# Введите число\ufffd"),
        ("c = 'é'".encode("utf-16-be") + b"\n", "c = 'é'\ufffd"),
        ("c = 1 # \ud83d.".encode("utf-16", "surrogatepass"), "c = 1 # \ufffd."),
    ],
)
def test_they_also_name_work_that_is_mixed_or_damaged(tmp_path, data, text):
    assert digest_of(tmp_path, data) == digest({"a.py": text}, {})


@pytest.mark.parametrize("encoding", [*UNICODE, "utf-32", "cp1250"])
def test_the_encoding_is_named_as_it_is(encoding):
    assert encoding_of('print("Błąd")'.encode(encoding), "cp1250") == encoding


def test_a_mark_shows_that_a_line_is_utf8():
    assert decode("# ☺\n".encode("utf-8-sig") + "żółw".encode("cp1250"), "cp1250") == "# ☺\nżółw"


def test_common_files_and_names_load_no_slow_library():
    script = (
        "import sys; from grader._base.text import decode; from grader._intake import names;"
        "names.name_words(decode('Zo\\xeb'.encode('utf-8-sig')));"
        "sys.exit('charset_normalizer' in sys.modules or 'anyascii' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_only_latin_names_are_made_plain():
    assert name_words("Łukasz Þór Søndergård Işık Đặng Œhlæ Əliyev") == name_words(  # noqa: RUF001
        "Lukasz Thor Sondergard Isik Dang Oehlae Eliyev"
    )
    for one, other in (("张伟", "章伟"), ("Эмин", "Емин")):
        assert name_words(one) != name_words(other)


@pytest.mark.parametrize(
    "typed",
    [
        'ID, Name\n7, "Lee, Zoé"\n',
        'ID,Name\n-----,-----\n7,"Lee, Zoé"\n',
        '```csv\nID,Name\n7,"Lee, Zoé"\n```\n',
    ],
)
def test_a_typed_roster(tmp_path, typed):
    people = read_roster(write(tmp_path, {"r.csv": typed}) / "r.csv")
    assert [(each.id, each.name) for each in people] == [("7", "Lee, Zoé")]


def test_a_roster_of_nobody_is_refused(tmp_path):
    with pytest.raises(InputError, match="lists nobody"):
        read_roster(write(tmp_path, {"r.csv": "ID,Name\n"}) / "r.csv")


def test_a_download_keeps_its_spaces(tmp_path):
    path = write(tmp_path, {"b.csv": 'A,B\n  Points,\n"Lee, Zoé",1\n'}) / "b.csv"
    assert read_table(path, lambda *_: True, "").rows[0] == ["  Points", ""]


def test_a_number_in_wide_characters():
    assert parse_number("\uff12\uff10\uff0e\uff15") == 20.5


def test_brightspaces_titles_in_another_spelling(tmp_path):
    text = "USERNAME,LAB POINTS GRADE <NUMERIC MAXPOINTS:20>,End of line indicator\n#ada,,#\n"
    columns = brightspace.grade_columns(write(tmp_path, {"b.csv": text}) / "b.csv")
    book = brightspace.open_gradebook(columns.table, columns.chosen("Lab"), False)
    assert (book.uploaded_columns, book.most([])) == ([0, 1, 2], 20)


def test_a_language_in_capitals(tmp_path):
    assert load_settings(assignment_of(tmp_path, ["hi"], language="Java")).language == "java"


def test_a_pasted_fence_is_named(tmp_path):
    with pytest.raises(InputError, match="line 1: a Markdown fence"):
        load_document(write(tmp_path, {"a.yaml": "```yaml\nname: a\n```\n"}) / "a.yaml")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_time_limit_saved_on_windows(tmp_path, encoding):
    settings = "name = Café\r\nTimeLimit = 2.5\r\n".encode(encoding)
    write(tmp_path, {"problem.yaml": "", "domjudge-problem.ini": settings})
    assert kattis.read(tmp_path).limits["cpu_seconds"] == 2.5


@pytest.mark.parametrize(("word", "is_told"), [("Exact", True), ("contains", False), (None, False)])
def test_an_unknown_comparison_is_not_passed_over(tmp_path, word, is_told):
    test = {"name": "A", "run": "python3 main.py", "output": "8", "comparison": word}
    write(tmp_path, {"autograding.json": json.dumps({"tests": [test]})})
    notes = classroom.read(tmp_path, "a", slips=False).left_behind
    assert any("it is unknown" in note for note in notes) == is_told


def test_a_passphrase_from_a_file_that_notepad_saved(monkeypatch):
    monkeypatch.setenv("GRADE_PASSPHRASE", "\ufeffopen sesame\r")
    assert _passphrase(is_public=True) == "open sesame"

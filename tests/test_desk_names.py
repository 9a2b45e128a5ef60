"""Who a student is at the desk: links that last, and blind marking."""

import html
import re

import pytest
from course_helpers import HALF, RIGHT, Term, download, late, moodle
from helpers import grade_class, grade_here, greeting, write
from test_desk_in_a_course import RUBRIC, SOURCE

from grader._grading.results_folder import ResultsFolder
from grader._marking.results import AssignmentInfo, Grade, Results, load_results
from grader._marking.run import Slip, Status
from grader._review.blind import Blindfold
from grader._review.links import find_student, link_name
from grader._review.masks import Mask
from grader._web.desk import Desk


def somebody(student, platform_id="", platform="", **more):
    scores = {"score": 0, "automatic_score": 0, "max_score": 1, "status": Status.GRADED}
    whose = {"student": student, "platform_id": platform_id, "platform": platform}
    return Grade(assignment="hw.1", **whose, **scores, **more)


def test_a_link_outlasts_a_namesake_and_never_opens_another():
    link = link_name(somebody("Sam Lee", "7", "moodle"))
    same, other = somebody("Sam Lee (7)", "7", "moodle"), somebody("Sam Lee", "8", "moodle")
    assert find_student(link, [other, same]) is same
    assert find_student(link, [other]) is None

    absent = link_name(somebody("Ada Byron", "7"))  # the roster's id is Moodle's for Sam
    handed_in = somebody("Ada Byron", "3", "moodle")
    assert find_student(absent, [same, handed_in]) is handed_in


def test_a_link_outlasts_a_late_hand_in_in_a_course(tmp_path):
    term = Term(tmp_path, "", "Name,ID\nAda Byron,7\nBob Ray,8\n", hw1="")
    term.hand_in({"hw1.zip": moodle({"Bob Ray_7": HALF})})
    term.grade()
    desk = Desk(ResultsFolder(term.out), "ta")
    client = desk.app.test_client()
    link = re.search(
        r'href="([^"]*student/hw1.ada[^"]*)', client.get(f"{desk.home}assignment/hw1/").text
    )[1]
    term.hand_in({"hw1.zip": moodle({"Bob Ray_7": HALF, "Ada Byron_3": RIGHT}, day=5)})
    term.grade()
    assert "<title>Ada Byron" in client.get(link).text


def test_no_page_of_a_blind_desk_names_anybody_and_its_decisions_are_real(tmp_path):
    roster = "Name,ID\nZelda Quirk,70501\nYusuf Xavi,70502\nWanda Voss,70503\n"
    term = Term(tmp_path, "", roster, hw1=late(3) + RUBRIC)
    broken = f"# By Quirk, Zelda (70501)\n{SOURCE}(\n"
    files = {
        "quirkzelda_70501_1_zq_work.py": broken,
        "xaviyusuf_LATE_70502_2_main.py": f"# YusufXavi\n{SOURCE}",
        "vosswanda_70503_3_wv_essay.pdf": "",
        "ulfthor_70504_4_main.py": HALF,
    }
    term.hand_in({"hw1.zip": download(files)})
    term.write({"results/review/hw1/gone.yaml": "{format: 1, student: Ulf Gone, comment: Hm}"})
    term.grade()
    grade_here("similar", cwd=tmp_path)
    desk = Desk(ResultsFolder(term.out), "ta", is_blind=True)
    desk._write_soon = lambda: None
    client = desk.app.test_client()

    def every_page():
        pages, waiting = {}, [desk.home]
        while waiting:
            if (path := waiting.pop()) not in pages:
                answer = client.get(path)
                assert answer.status_code == 200, path
                pages[path] = answer.text.replace(desk.home, "/")
                waiting += re.findall(r'(?:href|data-offers)="(/[^"#]*)', answer.text)
        named = r"(?i).{0,60}(zelda|quirk|yusuf|xavi|wanda|voss|ulf|\b7050\d\b|zq_|wv_).{0,60}"
        for path, text in pages.items():
            assert not re.search(named, path.removeprefix(desk.home) + text), path
        return pages

    def send(path, status=200, **fields):
        version = re.search(r'id="version"[^>]*>([^<]*)', client.get(path).text)[1]
        assert client.post(path, data={"version": version, **fields}).status_code == status

    pages = every_page()
    assert any("pairs/1" in path for path in pages)
    zelda, page = next((p, t) for p, t in pages.items() if "student/" in p and "SyntaxError" in t)
    file, text = re.search(r'name="file\.([^"]*)"[^>]*>\n([^<]*)', page).groups()
    send(zelda, action="comment", file=file, line="1", comment=f"Rename {file}")
    send(zelda, action="mend", **{f"file.{file}": html.unescape(text).removesuffix("(\n")})
    # What is for other students too must not come to hold this one's name, or its stand-in.
    item = {"action": "item", "group": "style", "points": "-1", "wording": f"Rename {file}"}
    send(zelda, status=422, **item)
    many = next(path for path in pages if "/many/hw1/" in path)
    chosen = dict.fromkeys(re.findall(r'name="(for\.[^"]*)', pages[many]), "on")
    assert f"{file[:-3]} stands for" in client.post(many, data={"comment": file, **chosen}).text
    wanda, page = next((p, t) for p, t in pages.items() if "student/" in p and "no source," in t)
    send(wanda, action="settle", question=re.search(r'name="question" value="(\w+)', page)[1])
    assert 'value="settle"' not in every_page()[wanda]

    desk.write_reports()
    by_id = {each["platform_id"]: each for each in term.grades("hw1").values()}
    assert by_id["70501"]["sources"] == {"zq_work.py": broken.removesuffix("(\n")}
    (comment,) = by_id["70501"]["comments"]
    assert (comment["text"], comment["line"]) == ("Rename zq_work.py", 1)
    plain = Desk(ResultsFolder(term.out), "ta")
    queue = plain.app.test_client().get(f"{plain.home}assignment/hw1/queue").text
    assert "no source," not in queue


def test_a_blind_ruling_is_on_what_was_really_printed():
    def signing(name):
        slip = Slip(printed=f"By {name}", expected="", case="c", cases=1, hidden=False)
        return somebody(name, proposed_slips=(slip,))

    real, blindfold = (signing("Zelda Quirk"), signing("Yusuf Xavi")), Blindfold()
    info = AssignmentInfo(name="hw.1", title="", groups=(), cases={})
    shown = blindfold.results(Results(assignments=(info,), submissions=real)).submissions
    assert {each.proposed_slips[0].printed for each in shown} == {"By hidden_name1"}
    meant = blindfold.real_wordings("By hidden_name1", "", real)
    assert meant == [("By Zelda Quirk", ""), ("By Yusuf Xavi", "")]


def test_two_hand_ins_with_one_id_have_two_aliases():
    real = somebody("Ada Byron", "7"), somebody("byron ada", "7")
    info = AssignmentInfo(name="hw.1", title="", groups=(), cases={})
    blindfold = Blindfold()
    blindfold.results(Results(assignments=(info,), submissions=real[:1]))
    shown = blindfold.results(Results(assignments=(info,), submissions=real)).submissions
    assert [find_student(link_name(each), shown) for each in shown] == list(shown)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("José Núñez", "Jose Nunez"),
        ("Lukasz Zak", "Żak, Łukasz"),
        ("Zoë Müller", "Zoe\u0308 Mu\u0308ller"),
        ("Sean O'Brien", "Sean O\u2019Brien"),
        ("Ada Byron", "Ada M. Byron"),
        ("Mary Jane Watson", "Mary   Watson"),
    ],
)
def test_a_name_is_hidden_however_it_is_spelt_and_comes_back_as_it_was(name, written):
    mask, text = Mask(), f"# ß by {written}, né 2008"
    mask.add_names([name])
    assert mask.hide(text) == "# ß by hidden_name1, né 2008"
    assert mask.reveal(mask.hide(text)) == text


@pytest.mark.parametrize("has_a_roster", [True, False])
def test_one_assignment_hides_the_rosters_logins_or_a_canvas_name(tmp_path, has_a_roster):
    files = {"class/byronada_101_1_a.py": "print(1)", "r.csv": "Name,ID,Login\nAda Byron,101,ab7\n"}
    write(tmp_path, files)
    options = ["--assignment", greeting(tmp_path, "python")]
    grade_class(tmp_path / "class", *options, *["--roster", tmp_path / "r.csv"] * has_a_roster)
    results, blindfold = load_results(tmp_path / "out"), Blindfold()
    assert "ab7" not in repr(blindfold.results(results))
    hidden = blindfold.hide("Ada Byron, ab7", results.submissions[0])
    assert ("Ada" in hidden, "ab7" in hidden) == (False, not has_a_roster)

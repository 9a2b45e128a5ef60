"""The check page in use: corrections, cases in full, inputs of their own, and advice."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from course_helpers import HALF, RIGHT, Term
from helpers import (
    PYTHON,
    assignment_of,
    cpp,
    curl,
    grade,
    grade_here,
    greeting,
    serving,
    wait_until,
    write,
)
from playwright.sync_api import expect

from grader._intake.submission import Sources
from grader._web.check_reference import _names_its_files

REFERENCE = """\
import sys, traceback
word = input("Name?")
if word == "crash":
    secret_method(word)
if word == "warn":
    try: int(word)
    except ValueError: traceback.print_exc()
if word == "own": print(open(__file__).read())
if word == "spin":
    while True: pass
if word.startswith("mirror "): print(open(word[7:]).read()[::-1])
print(f"Hello, {word}!")
"""
GREET = f"""\
name: greet
title: {"A very long title that goes on " * 4}
language: python
reference: {{solution: reference.py}}
limits: {{cpu_seconds: 0.5}}
groups: [{{name: all, points: 60}}, {{name: secret, points: 40}}]
"""
HIDDEN = "group: secret\ncases: [{id: zed, title: Zed, expected: ZEBRA}]"
LONG = "".join(f"line {n}\n" for n in range(100))
WORK = {
    "right.py": PYTHON,
    "wrong.py": PYTHON.replace("Hello", "<img src=x>"),
    "spins.py": "while True: pass",
    "broken.py": "def (",
    "<img src=x>.cpp": cpp('puts("other");'),
    "essay.pdf": "%PDF-1.4",
    "build/main.py": "import out.helper",
    "build/out/helper.py": PYTHON,
    "build/target/app.jar": "#" * (2 << 20),
    "build/cmake-build-debug/big.cpp": "#" * (2 << 20),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("page"), WORK)
    files = {"assignment.yaml": GREET, "reference.py": REFERENCE, "hidden/all.yaml": HIDDEN}
    greet = write(greeting(folder, "python"), files)
    other = assignment_of(folder, [LONG], "cpp", "input: piped")
    with serving("serve", greet, other, "--try-inputs", "--upload-mb", 1, "-j", 1) as (_, link):

        def check(name, **fields):
            words = (word for k, v in fields.items() for word in ("--form-string", f"{k}={v}"))
            return curl("-F", f"work=@{folder / name}", *words, f"{link}check")

        yield SimpleNamespace(folder=folder, link=link, check=check)


@pytest.fixture
def page(site, browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto(site.link)
    yield page
    assert page.evaluate("[document.images.length, document.documentElement.scrollWidth]") == [
        0,
        360,
    ]
    page.close()


def test_a_case_in_full_and_an_input_of_ones_own(site, page):
    page.get_by_label("Choose files").set_input_files(site.folder / "wrong.py")
    expect(page.locator("#result h2")).to_contain_text("wrong.py checked as greet")
    page.get_by_label("Case", exact=True).select_option("bob")
    page.get_by_role("button", name="Show in full").click()
    expect(page.locator(".sides .differs td")).to_have_text(["Hello, Bob!", "<img src=x>, Bob!"])
    page.get_by_label("Your input").fill("</textarea><img src=y>")
    page.get_by_role("button", name="Run both").click()
    expect(page.locator(".sides .differs td").first).to_have_text("Hello, </textarea><img src=y>!")
    expect(page.get_by_label("Your input")).to_have_value("</textarea><img src=y>\n")
    page.get_by_label("Choose files").set_input_files(site.folder / "wrong.py")
    expect(page.locator(".sides")).to_have_count(0)
    expect(page.get_by_label("Your input")).to_have_value("</textarea><img src=y>")
    assert "zed" not in page.content().lower().replace("sized", "")


def test_the_assignment_is_inferred_and_a_long_case_is_whole(site, page):
    page.get_by_label("Choose files").set_input_files(site.folder / "<img src=x>.cpp")
    expect(page.locator("#result h2")).to_have_text("<img src=x>.cpp checked as a")
    expect(page.locator("[data-spec][open] summary")).to_have_text("The rules of a")
    page.get_by_role("button", name="Show in full").click()
    expect(page.locator(".sides td").first).to_have_text(LONG)
    expect(page.locator(".own")).to_have_count(0)  # it has no reference
    page.get_by_label("Assignment").select_option("greet")
    expect(page.locator("#result h2")).to_contain_text("checked as greet")


def test_build_output_is_left_out_and_both_totals_are_explained(site, page):
    page.get_by_label("Choose a folder").set_input_files(site.folder / "build")
    expect(page.locator(".score")).to_have_text("60 / 60")
    expect(page.locator("#result h2")).to_contain_text("build (2 files)")
    expect(page.locator("#left-out")).to_contain_text("cmake-build-debug/, target/")
    for part in ("#result", "[data-spec=greet]"):
        expect(page.locator(part)).to_contain_text("A check is out of 60 of the 100 points")


def test_the_next_step(site, page):
    assert "Python source (.py) or C++ source (.cpp)" in site.check("essay.pdf")[1]
    assert "Send your Python source (.py)" in site.check("essay.pdf", assignment="greet")[1]
    assert "Start with the first error" in site.check("broken.py")[1]
    assert "Start with the first error" in site.check("broken.py", input="Eve")[1]
    page.get_by_label("Choose files").set_input_files(site.folder / "spins.py")
    expect(page.locator("#result")).to_contain_text("ran out of time in the case ada")


def test_only_a_public_case_can_be_asked_for(site):
    refusal = (400, "greet has no public case of that name. Give the id of one.\n")
    for name in ("zed", "none", site.folder / "greet/hidden/all.yaml"):
        assert site.check("right.py", case=name) == refusal
        assert site.check("right.py", case=name, input="Eve") == refusal
    assert "is off for a" in site.check("right.py", assignment="a", input="Eve")[1]
    assert "control character" in site.check("right.py", input="\x03")[1]


@pytest.mark.parametrize("typed", ["crash", "warn", "own", "spin", "mirror ./reference.py"])
def test_the_reference_gives_nothing_of_itself_away(site, typed):
    status, text = site.check("right.py", input=typed)
    assert (status, "has no answer to show" in text) == (200, True)
    assert not any(word in text for word in ("secret_method", "Traceback", "tropmi", "int(word)"))


def test_a_cases_own_file_may_be_named_like_the_reference():
    reference = SimpleNamespace(sources=Sources({"scores.c": ""}))
    assert not _names_its_files("scores.csv", ["scores.csv"], reference)
    for given in ("scores.c", "scores.csv scores.c", "scores.cs"):
        assert _names_its_files(given, ["scores.csv", "s", "scores"], reference)


def test_an_interactors_input_stays_unseen(tmp_path):
    judge = "import sys\nprint('go', flush=True)\nsys.exit(42 if input() == '7' else 43)"
    cases, files = [{"stdin": "8642\n"}], {"judge.py": judge}
    folder = assignment_of(tmp_path, cases, extra="interactor: judge.py", files=files)
    write(tmp_path, {"a.py": "input()\nprint(1)"})
    with serving("serve", folder, "-j", 1) as (_, link):
        status, text = curl("-F", f"work=@{tmp_path}/a.py", "-F", "case=c0", f"{link}check")
    assert (status, "> go" in text, "8642" in text) == (200, True, False)


def test_a_reference_that_cannot_answer_is_refused_at_the_start(tmp_path):
    for number, (reference, files, said) in enumerate(
        [
            ("{package: only_oracle}", {"only_oracle/__init__.py": ""}, "Give it a __main__.py"),
            ("{solution: r.py}", {"r.py": "print(1)"}, "its reference fails case 'ada'"),
        ]
    ):
        folder = greeting(tmp_path / str(number), "python", extra=f"reference: {reference}")
        done = grade("serve", write(folder, files), "--try-inputs", "--port", 0, status=2)
        assert said in done.stderr


def test_a_package_answers_with_the_students_file(tmp_path):
    write(tmp_path, {"a.cpp": cpp('puts("Board is valid.");')})
    with serving("serve", "fleet", "--try-inputs", "-j", 1) as (_, link):
        fields = ("-F", "input=board.txt", "-F", "file:board.txt=x")
        text = curl("-F", f"work=@{tmp_path}/a.cpp", *fields, f"{link}check")[1]
    assert "Board is invalid: Board has too few" in text


def test_a_correction_is_picked_up_and_a_broken_edit_is_not(tmp_path, monkeypatch, capfd, browser):
    term = Term(tmp_path, hw1="reference: {solution: r.py}", hw2="")
    term.write({"half.py": HALF, "cases/hw1/r.py": RIGHT})
    monkeypatch.chdir(tmp_path)
    with serving("serve", "-j", 1) as (process, link):
        check = ("-F", "work=@half.py", "-F", "assignment=hw1", f"{link}check")
        assert "is off for hw1" in curl(*check, "-F", "input=4")[1]
        page = browser.new_page()
        page.goto(link)
        page.get_by_label("Choose files").set_input_files("half.py")
        expect(page.locator("#progress")).to_contain_text("Cannot tell which assignment")
        page.get_by_label("Assignment").select_option("hw1")
        expect(page.locator(".score")).to_have_text("50 / 100")

        term.assign("hw1", "reference: {solution: r.py}", answers={3: 6, 12: 12})
        wait_until(lambda: "100 / 100" in curl(*check)[1], 20)
        assert "Reloaded hw1.\n" in iter(process.stdout.readline, "")
        page.get_by_role("button", name="Show in full").click()
        expect(page.locator("#result .problem")).to_contain_text("Check your work again")
        page.close()

        for edit, said in (
            (lambda: term.write({"cases/hw1/all.yaml": "\tbroken"}), "all.yaml"),
            (lambda: term.assign("hw1", "reference: {solution: other.py}"), "Restart"),
        ):
            edit()
            warning = wait_until(lambda: capfd.readouterr().err, 20)
            assert "last good version" in warning
            assert said in warning
            assert "100 / 100" in curl(*check)[1]


def test_a_guesser_is_slowed_and_nobody_is_locked_out(tmp_path):
    env, jar = {"GRADE_PASSPHRASE": "open sesame"}, tmp_path / "cookies"
    with serving("serve", greeting(tmp_path, "python"), "-j", 1, env=env) as (_, link):

        def timed(*words):
            start = time.monotonic()
            return curl(link, *words)[0], time.monotonic() - start

        assert timed("-u", ":open sesame", "-c", jar)[0] == 200
        assert timed("-b", jar.read_text().split()[-2] + "=made-up")[0] == 401
        assert [timed("-u", ":guess")[0] for _ in range(10)] == [401] * 10
        with ThreadPoolExecutor() as pool:
            guess = pool.submit(timed, "-u", ":guess")
            time.sleep(0.5)
            assert timed("-b", jar)[0] == 200
            assert not guess.done()
            status, seconds = timed("-u", ":open sesame")
        # It waits for the guess, or a guesser would take any delay for a no.
        assert (status, seconds > 0.5) == (200, True)
        assert (guess.result()[0], guess.result()[1] >= 2) == (401, True)
        with ThreadPoolExecutor(12) as pool:  # the line is short, so it cannot use up the threads
            assert 429 in pool.map(lambda _: timed("-u", ":guess", "-m", 1.5)[0], range(12))


def test_the_spec_has_one_total_where_every_group_has_a_public_case(tmp_path):
    assert "A check is out of" not in grade_here("spec", greeting(tmp_path, "python")).stdout

"""A small course on disk, whose every assignment is to double a number."""

import io
import json
import re
import shutil
import zipfile
from urllib.parse import urlencode

from helpers import curl, grade, piped_cases, serving, write

RIGHT = "print(int(input()) * 2)\n"
HALF = "n = int(input())\nprint(n * 2 if n < 10 else n)\n"
WRONG = "print(int(input()) - 1)\n"
ROSTER = "Name,Username,Email\nAda Byron,ada,ada@uni.invalid\nBob Ray,bob,bob@uni.invalid\n"
STYLE = "rubric: [{name: style, points: 20, items: [{id: names, say: Names, points: -15}]}]"


def late(day):
    """Ten per cent a day, after that day of February."""
    return f"late: {{due: 2026-02-{day:02} 23:59, percent_per_day: 10}}\n"


def blackboard(*attempts):
    """A download. Each attempt is a login, a time in February such as `11-23-59-30`, and code."""
    files = {}
    for login, when, code in attempts:
        stem = f"Work_{login}_attempt_2026-02-{when}"
        files |= {f"{stem}.txt": f"Name: Some One ({login})\n", f"{stem}_main.py": code}
    return download(files)


def moodle(work, day=1):
    """`work` has the code of each `Name_number`."""
    return download({f"{w}_assignsubmission_file/main.py": c for w, c in work.items()}, day)


def worksheet(*rows):
    """Each row is a number, a name, a login, how late (or None for no work) and a day."""
    lines = ["Identifier,Full name,Email address,Status,Grade,Last modified (submission)"]
    for number, name, login, how_late, day in rows:
        status = "Submitted for grading" + (f" - {how_late} late" if how_late else "")
        status, when = (
            ("No submission", "-") if how_late is None else (status, f"{day} February 2026 20:00")
        )
        address = login and f"{login}@uni.invalid"
        lines.append(f"Participant {number},{name},{address},{status},,{when}")
    return "\n".join(lines) + "\n"


def download(files, day=1):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2026, 2, day, 12, 0, 0)), content)
    return buffer.getvalue()


class Term:
    def __init__(self, folder, settings="", roster=ROSTER, **assignments):
        self.folder, self.out = folder, folder / "results"
        self.write(
            {"course.yaml": "format: 1\n" + settings} | ({"roster.csv": roster} if roster else {})
        )
        for name, extra in assignments.items():
            self.assign(name, extra)

    def write(self, files):
        write(self.folder, files)

    def assign(self, name, extra="", answers=None):
        listed = piped_cases(answers or {3: 6, 12: 24})
        cases = [{"id": f"c{n}", "title": f"Case {n}", **case} for n, case in enumerate(listed)]
        settings = f"name: {name}\nlanguage: python\ninput: piped\n"
        settings += f"groups: [{{name: all, points: 100}}]\n{extra}\n"
        self.write(
            {
                f"cases/{name}/assignment.yaml": settings,
                f"cases/{name}/all.yaml": json.dumps({"group": "all", "cases": cases}),
            }
        )

    def hand_in(self, files):
        write(self.folder / "submissions", files)

    def override(self, text):
        self.write({"results/overrides.yaml": text})

    def grade(self, *arguments, status=0, cwd="."):
        """What was printed, with its lines joined again."""
        done = grade(*(arguments or ["submissions/"]), status=status, cwd=self.folder / cwd)
        return " ".join((done.stdout + done.stderr).split())

    @property
    def results(self):
        return json.loads((self.out / "results.json").read_text())

    def grades(self, name):
        return {r["student"]: r for r in self.results["submissions"] if r["assignment"] == name}

    def scores(self, name):
        return {student: result["score"] for student, result in self.grades(name).items()}

    def decide(self, name, student, **fields):
        """Send a form from a student's page at the desk."""
        with serving("review", self.out) as (_, link):
            listed = curl(f"{link}assignment/{name}/")[1]
            page = link + re.search(rf'student/{name}.{student}[^"#?]*', listed)[0]
            version = re.search(r'id="version"[^>]*>([^<]*)<', curl(page)[1])[1]
            form = urlencode({**fields, "version": version})
            curl(page, "-d", form, "-H", f"Origin: {link.rsplit('/', 2)[0]}")

    def as_cloned(self):
        """Leave only what git keeps of the results, as on another TA's machine."""
        for path in self.out.iterdir():
            if path.stem not in ("review", "overrides", "teams"):
                shutil.rmtree(path) if path.is_dir() else path.unlink()

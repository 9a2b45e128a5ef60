"""Classes of distinct submissions: two thirds right, and one third with a mistake."""

import re
import shutil
from itertools import cycle
from pathlib import Path
from random import Random

from grader._base.files import write_file
from grader._course.assignment import Assignment

# On a pipe it spins at the end of input, so the plain loop would never finish.
_LEFT_OUT = "entry-flag-kept"
# Each is put at the start of main in a right program, which stays right.
_UNUSUAL = (
    "if (%(args)s.length < 2) Runtime.getRuntime().exit(2);",
    "if (System.console() == null && %(args)s.length < 2) return;",
    'if (System.getProperty("os.name").isEmpty()) return;',
    'java.util.logging.Logger.getLogger("game").fine("started");',
    "try { Thread t = new Thread(() -> {}); t.start(); t.join(); } catch (Exception e) {}",
    'if (%(args)s.length < 2) javax.swing.JOptionPane.showMessageDialog(null, "Usage");',
    'try { new ProcessBuilder("clear").inheritIO().start().waitFor(); } catch (Exception e) {}',
    "try { Thread.sleep(200); } catch (Exception e) {}",
)
_CRASHES = 'if (!%(args)s[0].endsWith(".txt")) throw new IllegalStateException();'
_HANGS = 'while (%(args)s[0].endsWith(".map.txt")) {}'


def make_class(
    assignment: Assignment, size: int, folder: Path, *, varied: bool = False
) -> list[Path]:
    """In a `varied` Java class a third do something unusual, and some crash or hang."""
    right, wrong = (
        cycle(
            sorted(p for p in assignment.folder.glob(f"solutions/{kind}/*") if p.name != _LEFT_OUT)
        )
        for kind in ("right", "wrong")
    )
    students, unusual = [], cycle(_UNUSUAL)
    for number in range(size):
        student = folder / f"student{number:04}"
        shutil.copytree(next(wrong if number % 3 == 2 else right), student)
        extra = next(unusual) if number % 3 == 1 else {2: _CRASHES, 5: _HANGS}.get(number % 12, "")
        for source in (path for path in student.rglob("*") if path.is_file()):
            text = _starting_with(extra if varied else "", source.read_text())
            source.write_text(f"// {folder.parent.name} {student.name}\n{text}")
        students.append(student)
    return students


def _starting_with(statement: str, source: str) -> str:
    main = r"void main\((?:final )?String(?:\[\]|\.\.\.) (\w+)\)[^{]*\{"
    return re.sub(main, lambda found: found[0] + statement % {"args": found[1]}, source)


_SUMS = {
    "python": ("main.py", "# %d\ninput()\nprint(sum(map(int, input().split())) + %d)\n"),
    "c": (
        "main.c",
        '/* %d */\n#include <stdio.h>\nint main(void) { int n, x, sum = %d; scanf("%%d", &n);\n'
        'while (n--) { scanf("%%d", &x); sum += x; } printf("%%d\\n", sum); return 0; }\n',
    ),
    "java": (
        "Main.java",
        "// %d\nimport java.util.Scanner;\n"
        "public class Main { public static void main(String[] args) {\n"
        "Scanner in = new Scanner(System.in); int sum = %d;\n"
        "for (int n = in.nextInt(); n > 0; n--) sum += in.nextInt();\n"
        "System.out.println(sum); } }\n",
    ),
}


def make_piped_course(
    language: str, size: int, folder: Path, count: int = 30
) -> tuple[Path, list[Path]]:
    """An assignment that adds up numbers, with `count` cases, and its class."""
    rng, cases = Random(1), []
    for number in range(count):
        values = [rng.randint(-99, 99) for _ in range(rng.randint(1, 200))]
        stdin = f"{len(values)}\\n{' '.join(map(str, values))}\\n"
        cases.append(
            f'- {{id: c{number}, title: Sum, stdin: "{stdin}", expected: "{sum(values)}"}}\n'
        )
    settings = (
        f"name: sums\nlanguage: {language}\ninput: piped\ngroups: [{{name: all, points: 100}}]\n"
    )
    write_file(folder / "sums/assignment.yaml", settings)
    write_file(folder / "sums/all.yaml", "group: all\ncases:\n" + "".join(cases))
    students, (name, text) = [folder / f"class/student{n:04}" for n in range(size)], _SUMS[language]
    for number, student in enumerate(students):
        write_file(student / name, text % (number, number % 3 == 2))
    return folder / "sums", students

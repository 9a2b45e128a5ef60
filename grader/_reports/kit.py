"""What staff hand to students."""

from grader._course.assignment import Assignment
from grader._course.file_names import PROVIDED_FOLDER
from grader._reports.spec import spec
from grader._reports.wheel import build_wheel, zipped

_INSTALL = """\
#!/bin/sh
# Installs grade beside this file, and changes nothing else on your machine but its cache.
set -eu
cd "$(dirname "$0")"
case $(uname) in MINGW* | MSYS* | CYGWIN*)
  echo "grade cannot run on Windows itself. Use WSL, or your course's check page." >&2
  exit 1
esac
python=
for name in ${{PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python3.10}}; do
  if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
    python=$name
    break
  fi
done
if [ -z "$python" ]; then
  echo "grade needs Python 3.10 or later, and you have: $(python3 --version 2>&1 || true)" >&2
  echo "Install one from python.org, or with 'brew install python', and run this again." >&2
  echo "Or use your course's check page, which needs nothing installed." >&2
  exit 1
fi
if ! "$python" -m venv --clear .venv; then
  echo "Python's venv is missing. On Ubuntu and WSL, run: sudo apt install python3-venv" >&2
  exit 1
fi
.venv/bin/python -m pip install --quiet ./{wheel}
ln -sf .venv/bin/grade grade
{set_up_python}\
echo "Installed. Check your work with: $PWD/grade check YOUR_FOLDER"
"""
_SET_UP_PYTHON = """\
# Finds the assignment's Python, and installs its packages in grade's cache.
if ! ./grade doctor; then
  echo "grade is installed, but cannot check your work yet. Do what is said above." >&2
  exit 1
fi
"""
_README = """\
# Checking your {name} assignment

You need Linux (on Windows, WSL), Python 3.10 or later, and your compiler. macOS is untested.
{python}\

    sh install.sh
    ./grade check YOUR_FOLDER

`./grade check --watch YOUR_FOLDER` checks again each time you save. `./grade doctor` says what
your machine lacks. SPEC.md has what you need beyond the handout.

If you use pipx, `pipx install ./{wheel}` puts `grade` on your PATH instead.
"""


def kit_zip(assignment: Assignment) -> bytes:
    wheel, content = build_wheel(assignment, with_hidden=False)
    settings = assignment.settings
    python = f"This assignment needs Python {settings.python}.\n" if settings.python else ""
    if settings.packages:
        python += f"`install.sh` also fetches {', '.join(settings.packages)}, for grade alone.\n"
    set_up_python = _SET_UP_PYTHON if settings.sets_up_python else ""
    files = {
        "README.md": _README.format(name=assignment.name, wheel=wheel, python=python).encode(),
        "SPEC.md": spec(assignment).encode(),
        "install.sh": _INSTALL.format(wheel=wheel, set_up_python=set_up_python).encode(),
        wheel: content,
        **{f"{PROVIDED_FOLDER}/{name}": data for name, data in assignment.provided.items()},
        **assignment.public().test_files,
    }
    return zipped({f"{assignment.name}-kit/{name}": data for name, data in files.items()})

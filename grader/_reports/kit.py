"""What staff hand to students."""

from grader._course.assignment import PROVIDED_FOLDER, Assignment
from grader._reports.spec import spec
from grader._reports.wheel import build_wheel, zipped

_INSTALL = """\
#!/bin/sh
# Installs grade beside this file, and changes nothing else on your machine.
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
echo "Installed. Check your work with: $PWD/grade check YOUR_FOLDER"
"""
_README = """\
# Checking your {name} assignment

You need Linux (on Windows, WSL), Python 3.10 or later, and your compiler. macOS is untested.

    sh install.sh
    ./grade check YOUR_FOLDER

`./grade check --watch YOUR_FOLDER` checks again each time you save. `./grade doctor` says what
your machine lacks. SPEC.md has what you need beyond the handout.

If you use pipx, `pipx install ./{wheel}` puts `grade` on your PATH instead.
"""


def kit_zip(assignment: Assignment) -> bytes:
    wheel, content = build_wheel(assignment, with_hidden=False)
    files = {
        "README.md": _README.format(name=assignment.name, wheel=wheel).encode(),
        "SPEC.md": spec(assignment).encode(),
        "install.sh": _INSTALL.format(wheel=wheel).encode(),
        wheel: content,
        **{f"{PROVIDED_FOLDER}/{name}": data for name, data in assignment.provided.items()},
    }
    return zipped({f"{assignment.name}-kit/{name}": data for name, data in files.items()})

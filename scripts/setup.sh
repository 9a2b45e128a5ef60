#!/bin/sh
# Makes .venv, and installs missing programs with the system's package manager.
# Usage: scripts/setup.sh [use|test|bench]. Set PYTHON to choose the interpreter.
set -eu
cd "$(dirname "$0")/.."
purpose=${1:-use}
python=${PYTHON:-python3}

has() { command -v "$1" >/dev/null 2>&1; }

manager=
for candidate in apt-get dnf pacman brew; do
  if has $candidate; then manager=$candidate; break; fi
done

# need APT DNF PACMAN BREW: the package's name for each manager, or - where it has none.
packages=
need() {
  case $manager in apt-get) name=$1 ;; dnf) name=$2 ;; pacman) name=$3 ;; brew) name=$4 ;; *) name=$1 ;; esac
  [ "$name" = - ] || packages="$packages $name"
}

"$python" -c 'import ensurepip' 2>/dev/null || need python3-venv python3 python python
"${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version >/dev/null 2>&1 || need default-jdk-headless java-latest-openjdk-devel jdk-openjdk openjdk
has g++ || has clang++ || need g++ gcc-c++ gcc gcc
has bwrap || [ "$(uname)" != Linux ] || need bubblewrap bubblewrap bubblewrap -
if [ "$purpose" = test ]; then
  has chromium || has chromium-browser || need chromium chromium chromium -
  [ -e /usr/share/java/junit4.jar ] || need junit4 junit junit -
  [ -e /usr/share/java/junit-jupiter-api.jar ] || need junit5 junit5 - -
  has curl || need curl curl curl curl
  has node || need nodejs nodejs nodejs node
  has clang++ || need clang clang clang -
fi

install() {
  sudo=
  [ "$(id -u)" = 0 ] || [ "$manager" = brew ] || sudo=sudo
  if [ -t 0 ]; then
    printf 'Install%s with %s? [Y/n] ' "$packages" "${sudo:+sudo }$manager"
    read -r answer
    case $answer in [nN]*) return 1 ;; esac
  else
    sudo=${sudo:+sudo -n}
  fi
  # shellcheck disable=SC2086
  case $manager in
    apt-get) $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages ;;
    dnf) $sudo dnf install -y $packages ;;
    pacman) $sudo pacman -S --needed --noconfirm $packages ;;
    brew) brew install $packages ;;
  esac
}

install_programs() {
  if [ -n "$packages" ] && ! { [ -n "$manager" ] && install; }; then
    echo "Not installed:$packages. Carrying on; 'grade doctor' says what that costs." >&2
  fi
  # The tests run Java on both of these. Distributions carry one; conda-forge has the other.
  if [ "$purpose" = test ] && has micromamba; then
    for version in 17 25; do
      grep -qs "JAVA_VERSION=\"$version" /usr/lib/jvm/*/release .tools/*/lib/jvm/release ||
        micromamba create --yes --quiet --prefix "$PWD/.tools/jdk$version" -c conda-forge "openjdk=$version"
    done
    # A Python that is not grade's own, and has syntax that older ones lack.
    other=3.13
    "$python" -c 'import sys; sys.exit(sys.version_info[1] == 13)' || other=3.12
    "python$other" -V >/dev/null 2>&1 ||
      ls "${PYENV_ROOT:-$HOME/.pyenv}/versions/$other".* >/dev/null 2>&1 ||
      [ -x ".tools/python$other/bin/python$other" ] ||
      micromamba create --yes --quiet --prefix "$PWD/.tools/python$other" -c conda-forge "python=$other"
  fi
}

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
  echo "grade needs Python 3.10 or later. Install one, then run: PYTHON=python3.12 make" >&2
  exit 1
fi

# Beside pip, unless there is somebody to ask, or pip itself is among the packages.
in_background=
trap wait EXIT
if [ -t 0 ] || ! "$python" -c 'import ensurepip' 2>/dev/null; then
  install_programs
else
  install_programs &
  in_background=$!
fi

case $purpose in test) extras='[dev]' ;; bench) extras='[bench,web,cluster]' ;; *) extras='[web]' ;; esac
[ -x .venv/bin/pip ] || "$python" -m venv .venv

# The tests install grade three times over, from here and not from the network.
fill_wheelhouse() {
  .venv/bin/python -m pip wheel --quiet --wheel-dir .tools/wheelhouse . hatchling
  rm .tools/wheelhouse/grade_harness-*
  cp pyproject.toml .tools/wheelhouse/made-for
}
if [ "$purpose" = test ] && ! cmp -s pyproject.toml .tools/wheelhouse/made-for; then
  fill_wheelhouse &
  in_background="$in_background $!"
fi

stamp=.venv/installed-for-$purpose
if ! cmp -s pyproject.toml "$stamp"; then
  .venv/bin/python -m pip install --quiet --editable ".$extras"
  cp pyproject.toml "$stamp"
fi

# As pip does for a wheel. Sandboxes cannot write bytecode, and would compile ours on every start.
.venv/bin/python -m compileall -q grader reference
for job in $in_background; do wait "$job"; done

"""Finding the strongest isolation that really starts on this machine."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader._base.errors import HarnessError, InputError
from grader._sandbox import system
from grader._sandbox.isolation import LEVELS, Isolation, Level
from grader._sandbox.sandbox import Sandbox, SandboxSetup
from grader._sandbox.view import View

FIX = (
    "Install bubblewrap (`sudo apt install bubblewrap`). If it is installed, allow it user "
    "namespaces: see 'When bubblewrap cannot start' in docs/sandbox.md."
)


def strongest_setup(view: View, scratch: Path, *, unguarded: bool = False) -> SandboxSetup:
    """The strongest sandbox that works here, up to the level that GRADE_SANDBOX names."""
    ceiling = "none" if unguarded else os.environ.get("GRADE_SANDBOX") or LEVELS[0]
    if ceiling not in LEVELS:
        raise InputError(f"GRADE_SANDBOX is '{ceiling}'. Set it to one of: {', '.join(LEVELS)}.")
    start = LEVELS.index(ceiling)
    reasons = [f"{level}: turned off" for level in LEVELS[:start]]
    for level in LEVELS[start:]:
        reason = _WHY_MISSING.get(level, "")
        for isolation in _variants(level, view):
            setup = SandboxSetup(replace(isolation, passed_over=tuple(reasons)), view, scratch)
            try:
                with Sandbox(setup):
                    return setup
            except (HarnessError, OSError) as error:
                reason = str(error)
        reasons.append(f"{level}: {reason}")
    raise HarnessError(f"No program can be started here ({'; '.join(reasons)}).")


_WHY_MISSING = {
    "bubblewrap": "not installed",
    "landlock": "this kernel does not offer it",
    "user": "needs root, and compilers and a Python that every user can reach",
}


def _variants(level: Level, view: View) -> Iterator[Isolation]:
    filtering = (True, False) if system.can_filter_calls() else (False,)
    # Outside bubblewrap, a user of its own is no use if it cannot get to the compiler.
    can_switch = system.can_switch_user() and (level == "bubblewrap" or view.is_open_to_all())
    for own_user in (True, False) if can_switch else (False,):
        for filters_calls in filtering:
            base = Isolation(level, own_user=own_user, filters_calls=filters_calls)
            if level == "bubblewrap" and shutil.which("bwrap"):
                yield replace(base, sized_tmpfs=True)
                yield base
            elif level == "landlock" and (abi := system.landlock_abi()):
                yield replace(base, landlock_abi=abi)
            elif level == "user" and own_user:
                yield base
    if level == "none":
        yield Isolation(level)

"""Picking up what staff correct in an assignment while its check page runs."""

import os
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from grader._base.errors import HarnessError, InputError
from grader._course.assignment import Assignment
from grader._course.settings import Settings
from grader._kinds.registry import folders_to_show
from grader._languages.registry import needed_languages
from grader._web.check_offer import Offer, public_assignment

_SECONDS_BETWEEN_LOOKS = 0.5
_Stamp = dict[str, tuple[int, int, int]]


class Reloader:
    """`offers` has each assignment's last good version. It is replaced, and never changed."""

    def __init__(
        self,
        offers: Mapping[str, Offer],
        offer_of: Callable[[Assignment], Offer],
        say: Callable[[str], None],
        warn: Callable[[str], None],
    ) -> None:
        self.offers = offers
        self._offer_of, self._say, self._warn = offer_of, say, warn
        self._at_start = {name: _stamp_of(o.assignment.folder) for name, o in offers.items()}
        self._broken: set[str] = set()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _watch(self) -> None:
        seen = dict(self._at_start)
        # Empty at first, so that a case edited while the server was starting is found too.
        read: dict[str, _Stamp] = {}
        while not self._stopping.wait(_SECONDS_BETWEEN_LOOKS):
            for name, offer in self.offers.items():
                stamp = _stamp_of(offer.assignment.folder)
                # Not while files are still being saved, or copied in.
                if stamp == seen.get(name) and stamp != read.get(name):
                    self._reload(offer, stamp)
                    read[name] = stamp
                seen[name] = stamp

    def _reload(self, old: Offer, stamp: _Stamp) -> None:
        name, folder = old.assignment.name, old.assignment.folder
        try:
            assignment = public_assignment(folder)
            if stamp == self._at_start[name] and assignment == old.assignment:
                return
            if _fixed_at_the_start(assignment.settings) != _fixed_at_the_start(
                old.assignment.settings
            ):
                raise InputError(
                    "Its name, its tools or the place of its reference changed. Restart for that."
                )
            new = self._offer_of(assignment)
        except Exception as error:  # whatever it is, later edits must still be picked up
            is_worded = isinstance(error, InputError | HarnessError)
            self._broken.add(name)
            self._warn(
                f"The edit of {name} is not in use, and students still get its last good version. "
                f"{error if is_worded else repr(error)}"
            )
            return
        if _stamp_of(folder) != stamp:
            return  # it may hold parts of two versions, and will be read again
        if new.version != old.version or new.reference != old.reference or name in self._broken:
            self.offers = {**self.offers, name: new}
            self._broken.discard(name)
            with suppress(OSError):  # nobody may be reading our output any more
                self._say(f"Reloaded {name}.")


def _fixed_at_the_start(settings: Settings) -> object:
    """What the page's choices and the sandboxes' view of the machine were made from."""
    toolchains = [language.toolchain_key for language in needed_languages(settings)]
    return settings.name, toolchains, folders_to_show(settings), settings.reference


def _stamp_of(folder: Path) -> _Stamp:
    """It changes whenever a file in the folder does. No file is opened."""
    stamp, visited = {}, set()
    for place, folders, files in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(place)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(n for n in folders if not n.startswith((".", "__pycache__")))
        for path in (Path(place, name) for name in files if not name.startswith(".")):
            with suppress(OSError):
                status = path.stat()
                stamp[str(path)] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return stamp

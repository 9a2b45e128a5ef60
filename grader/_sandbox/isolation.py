"""The levels of isolation, and what each one leaves open."""

from dataclasses import dataclass
from typing import Literal, get_args

Level = Literal["bubblewrap", "landlock", "user", "none"]
LEVELS: tuple[Level, ...] = get_args(Level)  # the strongest first


@dataclass(frozen=True)
class Isolation:
    level: Level
    own_user: bool = False  # each sandbox gets a user id of its own, which takes root
    sized_tmpfs: bool = False  # older bubblewraps lack --size
    filters_calls: bool = False
    landlock_abi: int = 0
    passed_over: tuple[str, ...] = ()  # why each stronger level is not in use

    @property
    def uses_namespaces(self) -> bool:
        return self.level == "bubblewrap"

    @property
    def uses_landlock(self) -> bool:
        return self.level == "landlock"

    @property
    def is_guarded(self) -> bool:
        return self.level != "none"

    def gaps(self) -> list[str]:
        """What a program can still do."""
        if self.uses_namespaces:
            return []
        if not self.is_guarded:
            return ["do all that you can, such as read the cases, change files and use the network"]
        gaps = ["see which processes are running"]
        if self.level == "user":
            gaps.append("read and write whatever every user may, cases and submissions included")
        if not self.filters_calls:
            gaps.append("use the network, and change the permissions of files that its user owns")
        if not self.own_user:
            gaps.append("exceed the process limit for a moment, until it is stopped")
            if self.landlock_abi < 6:
                gaps.append("send signals to your other processes")
            if self.landlock_abi < 3:
                gaps.append("truncate your files")
        return gaps

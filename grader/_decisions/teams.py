"""Who shares an upload, and which decisions are about the upload and not about a person."""

from collections.abc import Iterable

from grader._base.facts import Flag, FlagKind
from grader._marking.decision import Marks, Mend, Remark

TEAM_WIDE = Marks | Remark | Mend
Upload = tuple[str, ...]


def upload_key(upload: str, flags: Iterable[Flag]) -> Upload:
    """Within an assignment, teammates and nobody else have the same one. It is empty if nothing
    names the upload. A team's clone comes in no download, so the team's name stands for it."""
    if upload:
        return ("upload", upload)
    return next((("team", *f.details) for f in flags if f.kind is FlagKind.GROUP_WORK), ())

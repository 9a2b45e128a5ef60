"""What students need beyond the handout."""

from tabulate import tabulate

from grader._base.files import read_bytes
from grader._base.text import decode, points
from grader._build.languages import LANGUAGES
from grader._score.points import max_score
from grader._suite.assignment import RULINGS_FILE, Assignment

_SPEC = """\
# {name}: {title}

Language: {language}. {arguments}

## Points

{groups}

A group's points are shared equally by its cases. Graded cases may include hidden
ones, which follow the same rules as the public ones.

## How output is compared

- The whole dialogue is compared, turn by turn.
- Blank lines, spaces at the end of a line, colour codes, a missing last newline and
  the choice of stdout or stderr never matter.
- Letter case, punctuation and other spaces do. A case that is wrong only in letter
  case, spacing or a sentence's closing punctuation earns {share:.0%} of its points.
- Input comes from a terminal, one line each time your program waits for one. Read it
  any way you like. End of input is never sent.
- The exit status does not matter. A signal or an uncaught exception fails the case.
- A case may use {limits.cpu_seconds:g} s of CPU time, {limits.memory_mb} MB of memory and \
{limits.output_kb} KB of output, and take
  {limits.wall_seconds:g} s to answer a line. Once it has hung several times, it gets less time.
"""


def spec(assignment: Assignment) -> str:
    settings = assignment.settings
    public = [case.group for case in assignment.public().cases]
    rows = [
        (
            group.name,
            points(group.points),
            len(group.rules) or public.count(group.name),
            group.title,
        )
        for group in settings.groups
    ]
    rows.append(("total", points(max_score(settings)), sum(row[2] for row in rows), ""))
    words = " ".join(settings.arguments).replace("{", "<").replace("}", ">")
    text = _SPEC.format(
        name=settings.name,
        title=settings.title or settings.name,
        language=LANGUAGES[settings.language].label,
        arguments=f"Command line: `<your program> {words}`" if words else "It takes no arguments.",
        groups=tabulate(rows, ("Group", "Points", "Cases", "About"), "github"),
        share=settings.near_miss_share,
        limits=settings.limits,
    )
    if late := settings.late:
        due = f" after {late.due}" if late.due else ""
        text += (
            f"\n## Late work\n\nEach day begun{due} costs {late.percent_per_day:g}% of the score, "
            f"up to {late.max_percent:g}%.\n"
        )
    rulings = assignment.folder / RULINGS_FILE
    return text + ("\n" + decode(read_bytes(rulings)) if rulings.exists() else "")

"""`grade reference`"""

import click


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("assignment")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def reference(assignment: str, arguments: tuple[str, ...]) -> int:
    """Run an assignment's reference at the terminal.

    ARGUMENTS are the program's own, as `grade spec ASSIGNMENT` gives them."""
    import os
    import subprocess
    import sys

    from grader._authoring.reference import built, package_of
    from grader._base.files import lay_out
    from grader._build.languages import LANGUAGES
    from grader._suite.assignment import Assignment, load_settings, locate

    folder = locate(assignment)
    loaded = Assignment(folder, load_settings(folder, LANGUAGES), ())
    if package := package_of(loaded):
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        return subprocess.call([sys.executable, "-m", package, *arguments], env=environment)
    # Staff's own solution runs outside the sandbox, where it can open their files.
    with built(loaded) as (bench, program):
        workshop = bench.workshop
        lay_out(workshop.box.program, program.files)
        command = bench.job.language.command(
            workshop, program, workshop.box.program, loaded.settings.limits, arguments
        )
        return subprocess.call(command.argv, env={**os.environ, **command.environment})

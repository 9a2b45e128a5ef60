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

    from grader._authoring.reference import open_solution
    from grader._authoring.reference_sources import package_of
    from grader._cli.common import open_assignment
    from grader._running.invocation import Invocation

    loaded = open_assignment(assignment, stale=True)
    if package := package_of(loaded):
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        return subprocess.call([sys.executable, "-m", package, *arguments], env=environment)
    # Staff's own solution runs outside the sandbox, where it can open their files.
    with open_solution(loaded) as solution:
        invocation = Invocation(arguments=arguments, limits=loaded.settings.limits)
        command = solution.built.language.command(solution.installed, invocation)
        program, *words = command.argv
        script = solution.installed.folder / solution.program.entry
        if script.suffix == ".py" and script.name in words[: len(words) - len(arguments)]:
            words[words.index(script.name)] = str(script)  # it starts here, not beside that file
        return subprocess.call(
            [command.called or program, *words],  # by which name Python finds its packages
            executable=program,
            env={**os.environ, **command.environment},
        )

"""grade: a fair, fast and contained grader for console assignments.

The names in `__all__` are the whole public Python surface. Everything under a package whose name
starts with an underscore is private.
"""

from grader._base.version import __version__
from grader._cli.app import main
from grader._course.scenario import Expected, Scenario

__all__ = ["Expected", "Scenario", "__version__", "main"]

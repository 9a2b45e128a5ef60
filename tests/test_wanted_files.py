"""Which files a source loads, whatever its comments say."""

from grader._intake.submission import Sources
from grader._languages.project import assemble
from grader._languages.python.sources import entries, needed_by
from grader._languages.wanted_files import wanted_by


def test_comments_and_docstrings_load_nothing():
    main = '"""Use:\nimport old\n"""\nimport util  # not old\nprint("#"); __import__("late")\n'
    sources = {"main.py": main, "util.py": "# no __main__ here", "old.py": ""}
    assert wanted_by(sources, (".py",)) == {"util.py", "late.py"}
    assert needed_by("main.py", sources) == ["main.py", "util.py"]
    assert entries(sources) == ["main.py", "old.py"]
    script = "// require('./a')\n/*\nrequire('./b')\n*/\nrequire('./c')"
    assert wanted_by({"main.js": script}, (".js",)) == {"c.js"}


def test_a_node_package_of_the_courses_is_neither_hidden_nor_taken_for_missing():
    provided = {"driver.js": b"require('./check'); require('./shapes')", "check/index.js": b""}
    for own in ({"ada.js": "x"}, {"shapes.js": "x", "check.js": "y"}):
        project = assemble(Sources(own), (".js",), provided, "driver.js")
        assert project.sources.keys() == {*provided, "shapes.js"}
    project = assemble(Sources({"index.js": "x"}), (".js",), {"check/index.js": b""})
    assert project.sources["index.js"] == "x"

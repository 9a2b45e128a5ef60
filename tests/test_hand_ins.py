"""The shapes in which work really arrives."""

import io
import os
import stat
import tarfile
import zipfile

import pytest
from helpers import (
    CPP_BODY,
    JAVA_BODY,
    PYTHON,
    assignment_of,
    cpp,
    grade_class,
    grade_here,
    greeting,
    java,
    jdk,
    snapshot,
    write,
    zipped,
)

from grader._base.text import decode, readable_slug, slug

JUNIT = (
    "import org.junit.Test;\npublic class MainTest { @Test public void t() { Main.main(null); } }"
)
HELPER = "public class Helper { static void go() { " + JAVA_BODY + " } }"
ACCENT = 'if ("é".length() != 1 || "é".charAt(0) != 233) return;'
HELLO = 'System.out.println("Hello World");'
# Files, and words that the repairs must hold.
JAVA = {
    "eclipse": ({"My Project/src/Main.java": java(), "My Project/bin/Main.class": b"\xca\xfe"}, ""),
    "maven": (
        {
            "p/src/main/java/edu/cs/App.java": java(name="App", head="package edu.cs;"),
            "p/src/main/java/module-info.java": "module app { requires missing; }",
            "p/src/test/java/MainTest.java": JUNIT,
        },
        "",
    ),
    "zipped": (
        {"a.zip": zipped({"b.zip": zipped({"x/Main.java": java(), "__MACOSX/x/._Main.java": b"\0\5"})})},
        "",
    ),
    "wrong-package": ({"Main.java": java(head="package a.b;")}, ""),
    "misnamed": ({"hw (1).java": java()}, "Built hw (1).java as Main.java"),
    "notepad": ({"Main.java.txt": java()}, "Read Main.java.txt as Main.java"),
    "several-mains": (
        {"Main.java": java(HELLO + " /* padding */" * 50), "Zed.java": java(name="Zed")},
        "Chose Zed.java",
    ),
    "backup": (
        {
            "src/Main.java": java("Helper.go();"),
            "src/Helper.java": HELPER,
            "old/Main.java": java("Helper.go()"),
            "old/Helper.java": "class Helper {",
            "src/Unfinished.java": "class Unfinished { int }",
        },
        "Left out old/Main.java",
    ),
    "old-helper": (
        {"Main.java": java("Helper.go();"), "Helper.java": HELPER, "A.java": "class Helper { static void go() {} }"},
        "Chose Helper.java over A.java",
    ),
    "old-package": (
        {
            "src/app/Main.java": java("Helper.go();", head="package app; import model.Helper;"),
            "src/model/Helper.java": "package model; " + HELPER.replace("static", "public static"),
            "src/v1/Helper.java": "package model; public class Helper {}",
        },
        "Chose src/model/Helper.java",
    ),
    "unused-imports": (
        {
            "Main.java": java(head="import utils.*; import java.util.Map;"),
            "utils/Tool.java": "package utils; public class Tool {}",
            "Map.java": "class Map { unfinished }",
        },
        "",
    ),
    "jar": ({"game.jar": zipped({"Main.java": java(), "Main.class": b"\xca\xfe"})}, ""),
    "bom": ({"Main.java": java(ACCENT + JAVA_BODY).encode("utf-8-sig")}, "byte-order mark"),
    "utf-16": ({"Main.java": java(ACCENT + JAVA_BODY).encode("utf-16")}, "utf-16"),
    "two-encodings": (
        {"Main.java": java(ACCENT + "\0" + JAVA_BODY).encode().replace(b"\0", ACCENT.encode("cp1252"))},
        "cp1252",
    ),
    "option-like": ({"-d/@Main.java": java()}, "Built @Main.java"),
}  # fmt: skip
GO = "#include <stdio.h>\nvoid go() { " + CPP_BODY + " }"
CPP = {
    "clion": ({"main.cpp": cpp(), "cmake-build-debug/CMakeFiles/Id.cpp": cpp("x"), "a.out": b"\x7fELF"}, ""),
    "cmake": ({"main.cpp": cpp(), "build/CMakeFiles/3.2/Id.cpp": cpp("x")}, ""),
    "include-folder": (
        {"src/main.cpp": cpp("go();", "#include <go.h>"), "src/go.cpp": GO, "include/go.h": "void go();"},
        "",
    ),
    "includes-cpp": ({"main.cpp": cpp("go();", '#include "go.cpp"'), "go.cpp": GO}, ""),
    "wrong-case": ({"main.cpp": cpp("go();", '#include "lib\\Go.H"'), "lib/go.h": GO}, "Took lib/go.h"),
    "stray-test": ({"main.cpp": cpp(), "tests.cpp": "#include <gtest/nope.h>"}, "Left out tests.cpp"),
    "several-mains": ({"a.cpp": cpp('puts("x");' * 50), "b.cpp": cpp()}, "Chose b.cpp"),
    "visual-studio": (
        {
            "p/p.cpp": cpp(CPP_BODY + "Sleep(9); _getch();", '#include "stdafx.h"\n#include <Windows.h>\n#include <conio.h>').encode("utf-16"),
            "p/stdafx.h": '#include "targetver.h"\n#include <tchar.h>',
            "p/stdafx.cpp": '#include "stdafx.h"',
        },
        "stand-in for the Windows header",
    ),
    "void-main": ({"a.cpp": cpp(CPP_BODY + "return;").replace("int main", "void main")}, "void main"),
    "define-first": ({"a.cpp": cpp("#if !_GLIBCXX_USE_CXX11_ABI\n" + CPP_BODY + "\n#endif", "#include <iostream>\n#include <fstream>").replace("#", "#define _GLIBCXX_USE_CXX11_ABI 0\n#", 1)}, ""),
    "test-includes-cpp": ({"main.cpp": cpp("go();", "void go();"), "go.cpp": GO, "tests/t.cpp": '#include <gtest/nope.h>\n#include "../go.cpp"'}, "Left out tests/t.cpp"),
    "self-test": ({"main.cpp": cpp("go();", "void go();"), "go.cpp": GO + "\n#ifdef SELF_TEST\nint main() {}\n#endif"}, ""),
    "same-name": ({"main.cpp": cpp("go(); on();", "void go(); void on();"), "a/util.cpp": GO, "b/util.cpp": "void on() {}"}, ""),
    "old-copy": ({"main.cpp": cpp("go();", "void go();"), "source/go.cpp": GO, "old/go.cpp": "void go() {}"}, "Chose source/go.cpp over old/go.cpp"),
    "odd-name": ({"main.cpp": cpp(), "caf\udce9.h": b"// caf\xe9"}, "caf\\xe9.h"),
    "c++20": ({"a.cpp": cpp(head="consteval int one() { return 1; }")}, ""),
    "python-package": (
        {"app/__init__.py": "", "app/run.py": "from .talk import go\ngo()", "app/talk.py": "def go():\n " + PYTHON.replace("\n", "\n ")},
        "",
    ),
}  # fmt: skip


def lay(folder, shapes, more):
    files = {f"{who}/{n}": text for who, (own, _) in shapes.items() for n, text in own.items()}
    return write(folder / "class", files | more)


def assert_all_pass(results, shapes):
    assert {who: results[who]["problem"] for who in shapes if results[who]["score"] != 100} == {}
    for who, (_, words) in shapes.items():
        assert words in "\n".join(results[who]["repairs"]) if words else not results[who]["repairs"]


@pytest.mark.parametrize("version", [17, pytest.param(25, marks=pytest.mark.exhaustive)])
def test_java_shapes(tmp_path, version):
    more = {
        "lone.java": java(),
        "broken/my work.java": java("\nint x = ;"),
        "broken/Hello.java": java(HELLO, "Hello"),
        "classes-only/Main.class": b"\xca\xfe",
        "compact/game.java": "void main() { " + JAVA_BODY + " }",
    }
    folder = lay(tmp_path, JAVA, more)
    before = snapshot(folder)
    results = grade_class(folder, "--assignment", greeting(tmp_path, "java"), env=jdk(version))
    assert_all_pass(results, JAVA)
    assert results["lone"]["score"] == 100
    assert results["broken"]["problem"].startswith("my work.java:6: error")
    assert results["classes-only"]["problem"] == "No Java source, only Main.class"
    assert results["compact"]["score"] == (100 if version == 25 else 0)
    assert snapshot(folder) == before


@pytest.mark.parametrize(("stated", "score"), [("", 100), ("jdk: 21", 0)])
def test_the_new_forms_of_main_need_jdk_25(tmp_path, stated, score):
    files = {
        "compact.java": "void main() { " + JAVA_BODY + " }",
        "instance.java": "public class Main { void main() { " + JAVA_BODY + " } }",
    }
    options = ("--assignment", greeting(tmp_path, "java", extra=stated))
    results = grade_class(write(tmp_path / "class", files), *options, env=jdk(25))
    assert [result["score"] for result in results.values()] == [score, score]
    assert ("built for JDK 21" in results["instance"]["problem"]) == bool(stated)


def test_cpp_shapes(tmp_path):
    more = {
        "windows/a.cpp": cpp('MessageBoxA(0, "", "", 0);', "#include <windows.h>"),
        "templates/a.cpp": cpp("std::cout << std::cin;" * 30, "#include <iostream>"),
        "endless/a.cpp": cpp(head='#include "/dev/zero"'),
        "forgot-include/a.cpp": cpp(
            "std::vector<int> v;", "#include <iostream>\n#include <fstream>\n// #include <vector>"
        ),
    }
    results = grade_class(lay(tmp_path, CPP, more), "--assignment", greeting(tmp_path, "cpp"))
    assert_all_pass(results, CPP)
    assert "Windows only" in results["windows"]["problem"]
    assert "a.cpp:5" in results["templates"]["problem"]
    assert len(results["templates"]["problem"]) < 8000
    assert results["endless"]["status"] == results["forgot-include"]["status"] == "did_not_build"


def test_archives_and_links_are_safe_to_open(tmp_path):
    nested = zipped({"a.py": PYTHON})
    for _ in range(5):
        nested = zipped({"in.zip": nested})
    link = zipfile.ZipInfo("a.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    tarred = io.BytesIO()
    with tarfile.open(fileobj=tarred, mode="w:gz") as tar:
        tar.add(write(tmp_path, {"outside.py": PYTHON}) / "outside.py", "work/a.py")
    refused = {
        "bomb": (zipped({"a.py": b"#" * (40 << 20)}), "16 MB of source"),
        "many": (zipped({f"{n}.md": "" for n in range(20_001)}), "20,000 files"),
        "nested": (nested, "4 archives"),
        "deep": (zipped({"d/" * 60 + "a.py": PYTHON}), "40 folders"),
        "slip": (zipped({"../../planted.py": PYTHON, f"{tmp_path}/planted.py": ""}), "outside"),
        "zipped-link": (zipped({link: str(tmp_path / "outside.py")}), "is a link"),
        "damaged": (b"PK\3\4 and then nothing", "damaged"),
    }
    folder = write(tmp_path / "class", {f"{who}.zip": data for who, (data, _) in refused.items()})
    write(folder, {"tarred.tar.gz": tarred.getvalue(), "linked/x": "", "loop/a.py": PYTHON})
    (folder / "linked/a.py").symlink_to(tmp_path / "outside.py")
    (folder / "loop/again").symlink_to(folder / "loop")
    (folder / "copycat").symlink_to(folder / "loop")
    os.mkfifo(folder / "loop/pipe.py")
    results = grade_class(folder, "--assignment", greeting(tmp_path, "python"))
    refused |= {"linked": (None, "points outside"), "copycat": (None, "points outside")}
    for who, (_, words) in refused.items():
        assert results[who]["status"] == "refused"
        assert words in results[who]["problem"]
    assert results["tarred"]["score"] == results["loop"]["score"] == 100
    assert not list(tmp_path.parent.rglob("planted.py"))


def test_the_main_is_found_among_strays(tmp_path):
    helpers = {f"many/part{n}.py": f"# {'x' * 200}\nVALUE = {n}" for n in range(17)}
    files = helpers | {
        "many/main.py": PYTHON,
        "mac/lab.py.zip": zipped({"lab.py": PYTHON}),
        "folder.py/lab.py/main.py": PYTHON,
        "draft/main.py": "print('wrong')",
        "draft/old.py": "print('a longer draft",
        "unfinished/main.py": "print('hello')",
        "unfinished/greeter.py": PYTHON * 3 + "\n(",
    }
    results = grade_class(
        write(tmp_path / "class", files), "--assignment", greeting(tmp_path, "python")
    )
    assert [results[who]["score"] for who in ("many", "mac", "folder.py")] == [100, 100, 100]
    assert "Did not try part8.py, part9.py" in "".join(results["many"]["repairs"])
    assert (results["draft"]["status"], results["draft"]["entry"]) == ("graded", "main.py")
    assert results["unfinished"]["status"] == "did_not_build"


def test_sources_in_the_courses_encoding(tmp_path):
    right = 'from words import HALF\nprint("Błąd")\nprint("PÓŁ" if HALF == "PÓŁ" else "?")\n'
    files = {
        "legacy.py": right.encode("cp1250"),
        "unicode.py": right.encode(),
        "declared.py": f"# -*- coding: cp1250 -*-\n{right}".encode("cp1250"),
        "mixed.py": right.encode() + "# żółw".encode("cp1250"),
    }
    provided = {"provided/words.py": 'HALF = "PÓŁ"  # pół'.encode("cp1250")}
    folder = assignment_of(tmp_path, ["Błąd\nPÓŁ"], extra="encoding: cp1250", files=provided)
    results = grade_class(write(tmp_path / "class", files), "--assignment", folder)
    assert [result["score"] for result in results.values()] == [100] * 4
    assert results["legacy"]["repairs"] == ["Converted legacy.py from cp1250"]


@pytest.mark.parametrize("name", ["polish", "utf-16", "base64", "cp037", "''"])
def test_an_encoding_that_cannot_work_is_refused(tmp_path, name):
    folder = assignment_of(tmp_path, ["hi"], extra=f"encoding: {name}")
    assert "cp1250" in grade_here("spec", folder, status=2).stderr


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", ["1\n", "é=1\n", "Zoë;Größe\n", 'print("½ × “£”")\n' * 300])  # noqa: RUF001
def test_short_and_odd_texts_decode_exactly(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [('puts("表示");', "cp932"), ("// 学生\nx = '一'", "gbk"), ("Ошибка", "cp1251")],
)
def test_other_alphabets_decode_exactly(text, encoding):
    assert decode(text.encode(encoding), encoding) == decode(text.encode(), encoding) == text


def test_names_in_other_scripts_give_readable_file_names():
    names = ("Иван Петров", "王小明", "Zoë O'Neil", "Łukasz Groß")
    assert list(map(slug, names)) == ["ivan-petrov", "wangxiaoming", "zoe-o-neil", "ukasz-gro"]
    assert [*map(readable_slug, names)][2:] == ["zoe-o-neil", "lukasz-gross"]

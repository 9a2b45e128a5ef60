"""`grade serve`, on loopback."""

import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from helpers import PYTHON, curl, grade, greeting, serving, wait_until, write, zipped
from playwright.sync_api import expect

FILES = {
    "right.py": PYTHON,
    "wrong.py": PYTHON.replace("Hello", "<img src=x>"),
    "sleeps.py": "import time; time.sleep(99)",
    "big.py": "#" * (2 << 20),
    "other.c": 'int main() { puts("Name?"); }',
    "work.zip": zipped({"src/a.py": PYTHON}),
    "project/main.py": "import helper",
    "project/helper.py": PYTHON,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("serve"), FILES)
    assignment = write(greeting(folder, "python"), {"hidden/all.yaml": "never: read: at all"})
    (temporary := tmp_path_factory.mktemp("temporary")).chmod(0o755)
    with serving(
        "serve", assignment, "--upload-mb", 1, "-j", 1, env={"TMPDIR": str(temporary)}
    ) as (process, link):

        def check(name, *options):
            return curl("-F", f"work=@{folder / name}", f"{link}check", *options)

        yield SimpleNamespace(
            folder=folder,
            link=link,
            check=check,
            process=psutil.Process(process.pid),
            # Unlike a glob, a walk passes over a folder that is removed meanwhile.
            kept=lambda: [at for at, folders, _ in os.walk(temporary) if "your work" in folders],
        )
    assert list(temporary.iterdir()) == []


def test_curl_gets_what_check_gives(site, tmp_path):
    own = grade(
        "check", site.folder / "wrong.py", "--assignment", greeting(tmp_path, "python"), status=1
    )
    status, text = site.check("wrong.py")
    wanted = [line for line in own.stdout.splitlines() if "Replay:" not in line]
    assert (status, text.splitlines()[:-2], "not handing in" in text) == (200, wanted, True)
    assert "100 / 100" in site.check("work.zip")[1]
    assert "100 / 100" in site.check("right.py;filename=../../../up.py")[1]
    assert site.kept() == []


def test_refusals(site):
    assert site.check("big.py") == (
        413,
        "That is over 1 MB or 2000 files. Send only your source files.\n",
    )
    assert site.check("right.py", "-F", "assignment=other")[0] == 400
    assert site.check("right.py", "-H", "Origin: http://other.test")[0] == 403
    assert curl("-d", "nothing", f"{site.link}check")[0] == 400


def test_the_page_on_a_phone(site, browser):
    page = browser.new_page(viewport={"width": 380, "height": 700})
    page.goto(site.link)
    page.get_by_label("Choose a folder").set_input_files(site.folder / "project")
    expect(page.locator(".score")).to_contain_text("100", timeout=60_000)
    page.get_by_label("Choose files").set_input_files(site.folder / "wrong.py")
    expect(page.locator(".differs")).to_contain_text("<img src=x>", timeout=60_000)
    assert page.evaluate("[document.images.length, document.documentElement.scrollWidth]") == [
        0,
        380,
    ]
    page.close()


def test_a_hang_holds_up_nobody_and_ends_when_its_student_leaves(site):
    with ThreadPoolExecutor() as pool:
        hanging = pool.submit(site.check, "sleeps.py", "-m", "8")
        wait_until(site.kept)
        assert "100 / 100" in site.check("right.py")[1]
        assert hanging.result()[0] == 0
    wait_until(lambda: not site.kept(), 10)


def test_slow_and_broken_uploads_hold_up_nobody(site):
    address = urlsplit(site.link)
    head = (
        f"POST /check HTTP/1.1\r\nHost: {address.netloc}\r\nContent-Length: 900\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\n\r\n"
        '--b\r\nContent-Disposition: form-data; name="work"; filename="a.py"\r\n\r\n'
    ).encode()
    with ExitStack() as stack:
        for _ in range(60):
            stalled = socket.create_connection((address.hostname, address.port), timeout=30)
            stack.enter_context(stalled).sendall(head)
        assert "100 / 100" in site.check("right.py")[1]
        stalled.sendall(b"#" * (900 - len(head.partition(b"\r\n\r\n")[2])))  # no last boundary
        assert stalled.recv(12) == b"HTTP/1.1 400"
    assert site.kept() == []


def test_work_in_another_language_is_told_so(site):
    assert "Written in C, which is not the assignment's language" in site.check("other.c")[1]


def test_a_killed_worker_is_replaced(site):
    workers = [each for each in site.process.children() if "spawn_main" in " ".join(each.cmdline())]
    assert workers
    for worker in workers:
        worker.kill()
    time.sleep(0.1)
    assert "100 / 100" in site.check("right.py")[1]


def test_a_proxy_may_be_given_by_name(site, tmp_path):
    words, env = ("serve", greeting(tmp_path, "python")), {"GRADE_PASSPHRASE": "open sesame"}
    assert "no IPv4 address" in grade(*words, "--proxy", "::1", status=2, env=env).stderr
    with serving(*words, "--proxy", "localhost", "--per-minute", 1, env=env) as (_, link):
        check = ("-u", ":open sesame", "-F", f"work=@{site.folder}/right.py", f"{link}check")
        answers = [curl(*check, "-H", f"X-Forwarded-For: 127.0.0.{n}")[0] for n in (2, 3, 2)]
    assert answers == [200, 200, 429]


def test_the_passphrase_and_the_limits(site, tmp_path):
    assignment, phrase = greeting(tmp_path, "python"), "open sesame"
    assert "GRADE_PASSPHRASE" in grade("serve", assignment, "--proxy", "127.0.0.1", status=2).stderr
    assert (
        "bubblewrap level"
        in grade("serve", assignment, status=2, env={"GRADE_SANDBOX": "landlock"}).stderr
    )
    with serving("serve", assignment, "--per-minute", 1, env={"GRADE_PASSPHRASE": phrase}) as (
        _,
        link,
    ):
        words = ("-F", f"work=@{site.folder}/right.py", f"{link}check")
        assert [curl(*words, *more)[0] for more in ([], *[["-u", f":{phrase}"]] * 2)] == [
            401,
            200,
            429,
        ]

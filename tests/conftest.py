import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=100,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("helpers")
# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    # Workers share it, so that each toolchain's tools are made once.
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    os.environ["GRADE_CACHE_DIR"] = str(shared / "cache")
    for name in ("GRADE_SANDBOX", "GRADE_READINESS", "NO_COLOR"):
        os.environ.pop(name, None)


@pytest.fixture(scope="module")
def browser():
    from helpers import require
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    path = require(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    # Many tests wait for a sleeping program or a browser, and leave their core idle.
    return min(8, 2 * (os.cpu_count() or 1))


def pytest_addoption(parser):
    parser.addoption("--exhaustive", "--all-cases", action="store_true", help="also slow sweeps")


def pytest_collection_modifyitems(config, items):
    # Long files go first, so that no worker is left to finish one alone.
    long = ("installed", "sample_class", "verdicts", "warm_jvm", "cluster", "docs", "varying")
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in long)
    if not config.getoption("--exhaustive"):
        items[:] = [item for item in items if not item.get_closest_marker("exhaustive")]

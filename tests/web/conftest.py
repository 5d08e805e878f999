"""One bundle for the whole run, and one loaded page for each process."""

import os
import subprocess
import sys
from contextlib import closing

import pytest
from filelock import FileLock

from tests import ROOT
from tests.programs import CHROMIUM_FLAGS, program
from tests.web import PATIENCE, need_package

pytest.register_assert_rewrite("tests.web.asking", "tests.web.workbooks")


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    """The page that bundle.py writes. The folder for a web host is beside it."""
    for name in ("node", "npm"):
        program(name)
    folder = tmp_path_factory.getbasetemp()
    page = (folder.parent if os.environ.get("PYTEST_XDIST_WORKER") else folder) / "battlesheet.html"
    with FileLock(page.with_suffix(".lock")):
        if not page.exists():
            command = [sys.executable, ROOT / "web" / "bundle.py", "--output", page]
            subprocess.run(command, check=True, timeout=1500)
    return page


@pytest.fixture(scope="package")
def playwright():
    """It keeps an event loop running, so it lives no longer than these tests."""
    need_package("playwright")

    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    chromium = program("chromium", "chromium-browser", "google-chrome")
    # It may reach the tests' own web host, and nothing else.
    flags = [flag + ", EXCLUDE 127.0.0.1" * ("resolver-rules" in flag) for flag in CHROMIUM_FLAGS]
    with closing(playwright.chromium.launch(executable_path=chromium, args=flags)) as launched:
        yield launched


@pytest.fixture(scope="package")
def shared_page(browser, bundle):
    from tests.web.driving import Gm

    with closing(Gm(browser, bundle)) as gm:
        yield gm


@pytest.fixture
def gm(shared_page, tmp_path):
    """At the empty page. Whatever a test does, the page must make no request and log no error."""
    shared_page.begin(tmp_path)
    yield shared_page
    assert shared_page.requests == []
    assert shared_page.errors == []


@pytest.fixture
def expect(playwright):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    return expect

"""Fixtures for tests in Chromium. A test module imports both."""

import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as started:
        playwright.expect.set_options(timeout=60_000)
        yield started.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    """A fresh profile, in which a script error or a request beyond the tests' own servers fails the test."""
    faults = []
    own = ("file:", "blob:", "data:", "http://127.0.0.1:")
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
        context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        yield context.new_page()
    assert not faults

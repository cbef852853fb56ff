import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright")
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on the PATH")
    from benchmarks.report import chromium

    with chromium() as started:
        yield started


@pytest.fixture
def page(browser):
    """A fresh browser profile, in which a script error or a request beyond the page fails the test."""
    faults = []
    with browser.new_context(offline=True) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: faults.append(message.text))
        context.on("request", lambda sent: sent.url.startswith(("file:", "blob:")) or faults.append(sent.url))
        yield context.new_page()
    assert not faults

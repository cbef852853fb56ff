import io
import logging
import sys

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from matcher.core import progress
from matcher.core.parallel import in_parallel


@pytest.mark.parametrize(
    ("terminal", "level", "shown"),
    [(True, logging.INFO, True), (False, logging.INFO, False), (True, logging.WARNING, False)],
)
def test_a_bar_shows_on_a_terminal_unless_it_is_quiet(monkeypatch, caplog, terminal, level, shown):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "_DELAY", 0)
    caplog.set_level(level, "matcher")
    assert in_parallel(abs, [-1, -2, -3], "counting") == [1, 2, 3]
    assert ("counting" in screen.getvalue()) == shown


def test_the_callers_blas_threads_are_limited_and_then_restored():
    import numpy  # noqa: F401 - it brings the library

    def threads(_=None):
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        before = threads()
        assert all(inside <= {1} for inside in in_parallel(threads, [0, 1], "counting"))
        assert threads() == before

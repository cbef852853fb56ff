"""Running a task's bases, and what happens when one fails."""

import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from matcher.bases.builtin import BuiltinBase
from matcher.bases.protocol import Base, BaseResult
from matcher.errors import BaseMatcherError
from matcher.task import Task

log = logging.getLogger(__name__)


def run_bases(task: Task, bases: list[Base]) -> list[BaseResult]:
    """Run and close the bases. Our own candidate search overlaps the outside ones."""
    outside = [base for base in bases if not isinstance(base, BuiltinBase)]
    with ThreadPoolExecutor(1) as pool:
        try:
            running = {base: pool.submit(_attempt, base, task) for base in outside}
            if task.settings.method == "default":
                task.candidates  # noqa: B018
            return [running[base].result() if base in running else base.match(task) for base in bases]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for base in bases:
                base.close()


def _attempt(base: Base, task: Task) -> BaseResult:
    log.info("running %s", base.name)
    try:
        return base.match(task)
    except BaseMatcherError as error:
        if task.settings.on_base_failure == "stop":
            raise
        note = f"{base.name} failed, so the built-in base took its place: {error}"
        log.warning(note)
        return replace(BuiltinBase().match(task), notes=(note,))

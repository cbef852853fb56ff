"""How quick the review page is on a large, generated match. Needs Chromium and Playwright.

Usage: python benchmarks/report.py [MAPPINGS]
"""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from matcher.api.result import MatchResult, build_result
from matcher.core.pairs import Pairs
from matcher.ontology.model import Ontology
from matcher.ontology.triples import Triple, Triples, literal
from matcher.ontology.view import build_view
from matcher.ontology.vocabulary import OWL, RDFS, SKOS, TYPE
from matcher.task.stages import BaseResult, Run, Scored, Selection
from matcher.task.task import Task

CANDIDATES = 8
KINDS_OF_EVIDENCE = 8


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])


def generated_ontology(side: str, size: int) -> Ontology:
    def triples() -> Iterator[Triple]:
        for number in range(size):
            iri = f"http://example.org/{side}#C{number:07}"
            yield iri, TYPE, OWL + "Class"
            yield iri, RDFS + "subClassOf", f"http://example.org/{side}#C{number // 5:07}"
            yield iri, RDFS + "label", literal(f"{side} thing number {number}")
            yield iri, SKOS + "altLabel", literal(f"another name for thing {number}")
            yield iri, SKOS + "definition", literal(f"Thing {number}, defined at the usual length. " * 3)

    return build_view(Triples.of(triples()), side, labels=(), synonyms=())


def generated_match(size: int) -> MatchResult:
    random = np.random.default_rng(0)
    task = Task(generated_ontology("source", size), generated_ontology("target", size))
    entities = np.arange(size)
    mappings = Pairs.of(entities, entities, 1 - 0.5 * random.random(size) ** 3)
    sources = np.repeat(entities, CANDIDATES - 1)
    rivals = Pairs.of(sources, random.permutation(sources), 0.5 * random.random(len(sources)) ** 8)
    pairs = Pairs.union(mappings, rivals)
    evidence = {
        f"evidence {kind}": random.normal(size=len(pairs)).astype(np.float32)
        for kind in range(KINDS_OF_EVIDENCE)
    }
    base = BaseResult("builtin", Pairs.of(), pairs, pairs.where(random.random(len(pairs)) < pairs.score**2))
    return build_result(
        Run(task, [base], task.known, Scored(pairs, 0.5, evidence=evidence), Selection(mappings, 0.5)),
        seconds=0,
    )


def timed(step: str, page: Page, action: Callable[[], object]) -> None:
    started = time.perf_counter()
    action()
    page.evaluate("new Promise(requestAnimationFrame)")
    print(f"| {step} | {time.perf_counter() - started:.2f} s |")


def main(size: int) -> None:
    result = generated_match(size)
    with TemporaryDirectory() as folder, chromium() as browser:
        path, page = Path(folder) / "report.html", browser.new_page()
        print(f"| {size:,} mappings | |\n|---|---|")
        timed("Write the page", page, lambda: result.write_report(path))
        print(f"| Its size | {path.stat().st_size / 1e6:.0f} MB |")
        timed("Open it", page, lambda: page.goto(path.as_uri()))
        timed("Accept a mapping", page, lambda: page.keyboard.press("a"))
        timed("Sort by name", page, lambda: page.click("[data-sort=source]"))
        timed("First search", page, lambda: page.fill("#search", "thing 12"))
        timed("Next search", page, lambda: page.fill("#search", "thing 123"))


if __name__ == "__main__":
    if not all(map(str.isdecimal, sys.argv[1:])):
        sys.exit(__doc__)
    main(int(sys.argv[1]) if sys.argv[1:] else 50_000)

"""One review: a prepared match, scored again whenever the decisions file has changed."""

import hashlib
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from matcher.alignment.alignment import Alignment, read_alignment
from matcher.alignment.combining import combine
from matcher.alignment.correspondence import NO_TERM_FOUND
from matcher.api.result import MatchResult, build_result
from matcher.errors import InputError
from matcher.pipeline import PreparedMatch
from matcher.report.data import declared_prefixes, task_data
from matcher.report.findings import Findings
from matcher.report.page import render_page
from matcher.report.scores import page_scores
from matcher.report.summary import summarise
from matcher.review.decisions_file import DecisionsFile, Snapshot
from matcher.review.questions import open_questions
from matcher.task.known import KnownMappings, known_mappings

FORMAT_NAMES = {
    "sssom.tsv": "SSSOM",
    "rdf": "Alignment RDF",
    "tsv": "Bio-ML table",
    "owl": "OWL axioms in RDF/XML",
    "ttl": "OWL axioms in Turtle",
    "skos.ttl": "SKOS in Turtle",
}


class Outcome(NamedTuple):
    """What one version of the decisions leads to."""

    decisions: Snapshot
    result: MatchResult
    scores: dict[str, Any]
    """As the page reads them."""


class Session:
    """Any number of threads may use it. A save never waits for the scores."""

    def __init__(self, prepared: PreparedMatch, file: DecisionsFile) -> None:
        """Score the match with the decisions that the file has, and create the file if it is missing.

        :param prepared: Its input alignments count too, except where a decision overrules them.
        :param file: The decisions.
        """
        self.file, self._prepared = file, prepared
        self._data = task_data(prepared.task)
        self.identity = hashlib.sha256(self._data["review"].encode() + bytes(file.path.resolve())).hexdigest()
        """The same after a restart, and different for other ontologies or another file."""
        self._scoring = threading.Lock()
        file.create()
        self._outcome = self._score(file.read())

    def page(self) -> bytes:
        """Give the page with the last scores. It asks for newer ones itself, and shows what prevents them."""
        decisions, _, scores = self._outcome
        with suppress(InputError):
            decisions = self.file.read()
        server = {
            "review": self.identity,
            "file": self.file.path.name,
            "version": decisions.version,
            "edit": decisions.edit,
            "formats": list(FORMAT_NAMES.items()),
        }
        return render_page(self._data | {"scores": scores, "decisions": decisions.text, "server": server})

    def change(self, drop: Collection[tuple[str, str]], put: str) -> Snapshot:
        """Save a change to the decisions.

        :param drop: The subject and object of the rows to remove.
        :param put: The new rows, as an SSSOM table.
        """
        rows = read_alignment(put.encode(errors="replace"), name="the change").correspondences
        return self.file.change(drop, rows, declared_prefixes(self._prepared.task))

    def outcome(self) -> Outcome:
        """Give what the file's decisions lead to. Answers that come during a scoring share the next one."""
        with self._scoring:
            decisions = self.file.read()
            if decisions.version != self._outcome.decisions.version:
                self._outcome = self._score(decisions)
            return self._outcome

    def _score(self, decisions: Snapshot) -> Outcome:
        started = time.perf_counter()
        run = self._prepared.decide(self._known(decisions.alignment))
        result, findings = build_result(run, seconds=time.perf_counter() - started), Findings(run)
        summary = [line.replace("Input alignment:", "Known:") for line in summarise(findings, result)]
        scores = page_scores(findings, summary, open_questions(run))
        return Outcome(decisions, result, scores | {"version": decisions.version})

    def _known(self, decisions: Alignment) -> KnownMappings:
        task = self._prepared.task
        decided = {frozenset(row[:2]) for row in decisions}
        unmatched = {iri for row in decisions if NO_TERM_FOUND in row[:2] for iri in row[:2]} - {
            NO_TERM_FOUND
        }
        rest = tuple(
            row
            for row in task.known.alignment
            if frozenset(row[:2]) not in decided and (row.relation != "=" or unmatched.isdisjoint(row[:2]))
        )
        given = replace(task.known.alignment, correspondences=rest)
        merged = combine([decisions, given]) if rest else decisions
        known = known_mappings([(merged, self.file.name)] if len(merged) else [], task.source, task.target)
        return replace(known, answers=task.known.answers)

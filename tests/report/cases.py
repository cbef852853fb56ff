"""A small match whose scores are written down, so that no test depends on the scorer."""

import json

import numpy as np

from matcher.api.result import build_result
from matcher.core.pairs import Pairs
from matcher.settings.match import Settings
from matcher.task.stages import BaseResult, Run, Scored, Selection
from matcher.task.task import open_task
from tests.support import write_turtle

S, T = "http://example.org/s#", "http://example.org/t#"
LABELS = ("violin", "viola", "cello", "recorder", "güiro")
SCORES = {(0, 0): 0.95, (1, 1): 0.7, (2, 2): 0.8, (3, 3): 0.9, (4, 4): 0.4, (0, 1): 0.2, (1, 0): 0.1}
HEADER = "<http://example.org/s> a owl:Ontology ; owl:imports <urn:example:upper> ."
REPAIRED = "it would make a class unsatisfiable"


def pairs(*chosen):
    return Pairs.of([one for one, _ in chosen], [other for _, other in chosen], [SCORES[p] for p in chosen])


def written_match(
    folder,
    labels=LABELS,
    mappings=((0, 0), (1, 1), (2, 2)),
    scores=tuple(SCORES),
    header=HEADER,
    weight=4,
    broader=(),
    **options,
):
    classes = "".join(
        f":c{n} a owl:Class ; rdfs:label {json.dumps(text)} .\n" for n, text in enumerate(labels)
    )
    more = """
        :c0 skos:altLabel "fiddle" ; skos:definition "A small bowed instrument." ; rdfs:subClassOf :strings,
            [ a owl:Restriction ; owl:onProperty :playedWith ; owl:someValuesFrom :x ] .
        :playedWith a owl:ObjectProperty ; rdfs:label "played with" . :x a owl:Class ; rdfs:label "bow" .
    """
    files = write_turtle(folder / "s.ttl", classes + more + header), write_turtle(folder / "t.ttl", classes)
    task = open_task(*files, Settings(**options))
    candidates = pairs(*scores)
    evidence = {
        "names": weight * (candidates.score - 0.5),
        "parents": np.full(len(candidates), -3, dtype=np.float32),
    }
    base = BaseResult("other", pairs((0, 0)), candidates, pairs((0, 0), (2, 2), (3, 3)), ("it ran slowly",))
    scored = Scored(candidates, 0.5, base.anchors, evidence, ("no vectors",))
    repaired = pairs((3, 3))
    selection = Selection(
        pairs(*mappings),
        options.get("threshold", 0.5),
        {REPAIRED: repaired.where(repaired.within(candidates))},
        {"<": pairs(*broader)} if broader else {},
    )
    return build_result(Run(task, [base], task.known, scored, selection), seconds=1.25)

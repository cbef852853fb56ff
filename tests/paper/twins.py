"""Two made-up ontologies of the same things, a base that knows most of them, and word vectors."""

from itertools import product
from typing import NamedTuple

import numpy as np

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence
from matcher.core.pairs import Pairs
from matcher.settings.match import Settings
from matcher.settings.paper import PaperSettings
from matcher.task.stages import BaseResult
from matcher.task.task import open_task
from tests.support import write_turtle

COLOURS = ["red", "green", "blue", "black", "white", "brown", "pink", "grey"]
THINGS = ["apple", "bean", "carp", "date", "eel", "fig", "grape", "hake"]
WORDS = [*COLOURS, *THINGS, "food"]
NAMES = [f"{colour}_{thing}" for colour, thing in product(COLOURS, THINGS)]
MISSED = NAMES[::9]


def iri(side, name):
    return f"http://example.org/{side}#{name}"


def small_task(folder, source, target, **settings):
    files = write_turtle(folder / "source.ttl", source), write_turtle(folder / "target.ttl", target)
    return open_task(*files, Settings(**settings))


def classes(*chains):
    """`a<b<c` makes a a subclass of b, and b of c."""
    lines = []
    for chain in chains:
        names = chain.split("<")
        lines += [f":{name} a owl:Class ." for name in names]
        lines += [f":{names[place]} rdfs:subClassOf :{parent} ." for place, parent in enumerate(names[1:])]
    return "\n".join(lines) + "\n"


def pairs_of(task, *rows):
    sources = [task.source.index[iri("source", row[0])] for row in rows]
    targets = [task.target.index[iri("target", row[1])] for row in rows]
    return Pairs.of(sources, targets, [row[2] if len(row) > 2 else 1 for row in rows])


def named(task, pairs):
    sources, targets = task.source.iris, task.target.iris
    both = zip(pairs.source, pairs.target, strict=True)
    return {(sources[left].partition("#")[2], targets[right].partition("#")[2]) for left, right in both}


class Twins(NamedTuple):
    folder: object

    @property
    def vectors(self):
        return self.folder / "vectors.txt"

    def task(self, disjoint=None, seed=0, input_alignment=None, **paper):
        paper = PaperSettings(**{"embedding": "words", "word_vectors": self.vectors, "epochs": 2} | paper)
        settings = Settings(
            method="paper", paper=paper, disjoint=disjoint, seed=seed, input_alignment=input_alignment
        )
        return open_task(self.folder / "source.ttl", self.folder / "target.ttl", settings)


def base_result(task, known=None):
    """A base that misses some equal names, and considers every pair of the same thing."""
    anchors = pairs_of(task, *((name, name) for name in NAMES[:known] if name not in MISSED))
    alike = [(a, b) for a, b in product(NAMES, NAMES) if a.split("_")[1] == b.split("_")[1]]
    return BaseResult("made up", anchors, pairs_of(task, *alike), anchors)


def write_twins(folder, known=NAMES):
    folder.mkdir(parents=True, exist_ok=True)
    body = classes(*(f"{name}<{name.split('_')[1]}<food" for name in NAMES), "red_apple<red")
    for side in ("source", "target"):
        write_turtle(folder / f"{side}.ttl", body + ":eats a owl:ObjectProperty .")
    cells = (Correspondence(iri("source", name), iri("target", name)) for name in known if name not in MISSED)
    Alignment(tuple(cells)).write(folder / "base.rdf")
    rows = [
        f"{word} {' '.join(map(str, row))}\n" for word, row in zip(WORDS, np.eye(len(WORDS)), strict=True)
    ]
    (folder / "vectors.txt").write_text(f"{len(WORDS)} {len(WORDS)}\n" + "".join(rows))
    return Twins(folder)

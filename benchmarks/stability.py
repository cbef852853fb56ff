"""How far F1 moves when the sides are swapped, opaque IRIs are renamed, or the seed changes."""

import argparse
import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
from rows import f1, inputs, read_rows, read_truth

import matcher
from matcher.core.pairs import Pairs
from matcher.ontology.model import Ontology, local_name
from matcher.ontology.triples import Triples
from matcher.ontology.view import build_view
from matcher.task.task import Task


def renamed(ontology: Ontology) -> tuple[Ontology, np.ndarray]:
    """The ontology with its labelled, numbered IRIs scrambled, and each of its entities' original number."""
    labelled = set(ontology.names.entity.tolist())
    new = {
        iri: f"urn:renamed:{int(hashlib.sha256(iri.encode()).hexdigest()[:15], 16)}"
        for entity, iri in enumerate(ontology.iris)
        if entity in labelled and sum(map(str.isdigit, local_name(iri))) >= 3
    }
    triples = Triples([new.get(term, term) for term in ontology.triples.terms], ontology.triples.rows)
    view, old = build_view(triples, ontology.name), {after: before for before, after in new.items()}
    return view, np.array([ontology.index[old.get(iri, iri)] for iri in view.iris])


def variants(source: Ontology, target: Ontology, settings: matcher.Settings) -> list[Pairs]:
    def run(first: Ontology, second: Ontology, seed: int = 0) -> Pairs:
        return matcher.match(first, second, replace(settings, seed=seed)).run.selection.mappings

    (first, sources), (second, targets) = renamed(source), renamed(target)
    scrambled = run(first, second)
    unscrambled = Pairs.of(sources[scrambled.source], targets[scrambled.target])
    return [run(source, target), run(target, source).swapped(), unscrambled, run(source, target, seed=1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="the folder with rows.tsv and data/")
    parser.add_argument("names", nargs="*", metavar="ROW")
    arguments = parser.parse_args()
    print(f"{'row':20} {'F1':>5} swapped renamed    seed")
    for row in read_rows("rows", arguments.tables):
        if arguments.names and row.name not in arguments.names:
            continue
        counts = np.zeros((4, 3))
        for folder in row.folders:
            source, target = map(matcher.load, inputs(folder))
            truth = read_truth(row, folder, Task(source, target))
            counts += [
                truth.counts(pairs)
                for pairs in variants(source, target, matcher.Settings(entities=row.entities))
            ]
        usual, *others = map(f1, counts)
        print(f"{row.name:20} {usual:.3f}", *(f"{other - usual:+7.3f}" for other in others), flush=True)


if __name__ == "__main__":
    main()

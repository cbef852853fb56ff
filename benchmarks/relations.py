"""Fit the weights of `--relations all`, and check them with each task left out.

Besides tasks whose references have `<` and `>`, it makes some of its own: from an equivalence reference, by
taking out leaves, and from one ontology's subclass links alone.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from choices import Choices, calibration, fit, save
from rows import inputs

import matcher
from matcher.core.arrays import group_best, pack
from matcher.core.pairs import Pairs
from matcher.lookup.choice import ChoiceModel
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.model import Kind, Ontology
from matcher.ontology.triples import Triples, literal
from matcher.ontology.view import build_view
from matcher.ontology.vocabulary import OWL, RDFS, TYPE
from matcher.pipeline import prepare
from matcher.relations.placing import THRESHOLD, WEIGHTS_FILE, Placer

_SMALL_CASES = 20  # of each ontology
_MOST_ASKERS = 1500


class Case(NamedTuple):
    """Two ontologies and what is known of them, as pairs of nodes."""

    source: Ontology
    target: Ontology
    broader: Pairs
    """The narrower node first."""
    judged: np.ndarray
    """The nodes for which any other broader node is wrong."""
    equal: Pairs | None = None
    """The equivalences, if the reference is a curated one with all three relations."""


class Group(NamedTuple):
    """The measured candidates of some cases."""

    choices: Choices
    plausible: np.ndarray
    counts: np.ndarray
    """Against curated references: the right equivalences, the judged ones, and the expected mappings."""


def typed(source: Ontology, target: Ontology, reference: matcher.Alignment) -> Case:
    equal, narrower, wider = (_nodes(source, target, reference, relation) for relation in "=<>")
    broader = Pairs.union(narrower, wider.swapped())
    return Case(source, target, broader, np.concatenate([broader.source, equal.source, equal.target]), equal)


def pruned(
    source: Ontology, target: Ontology, reference: matcher.Alignment, share: float, flat: bool
) -> Case:
    """Take out a share of the target's leaves and, if `flat`, the source's hierarchy."""
    equal, offset, chance = _nodes(source, target, reference, "="), len(source), random.Random(0)
    leaves = np.setdiff1d(target.parents[:, 0], target.parents[:, 1])
    gone = np.isin(np.arange(len(target)), chance.sample(leaves.tolist(), int(share * len(leaves))))
    lost = equal.where(gone[equal.target - offset])
    owner, parent = target.hierarchy.up[lost.target - offset].nonzero()
    target = replace(
        target, deprecated=target.deprecated | gone, parents=target.parents[~gone[target.parents[:, 0]]]
    )
    if flat:
        source = replace(source, parents=source.parents[:0], relations=source.relations[:0], definitions={})
    judged = np.concatenate([equal.source, equal.without(lost).target])
    return Case(source, target, Pairs.of(lost.source[owner], parent + offset), judged)


def classified(ontology: Ontology, depth: int) -> Case:
    """An ontology's top levels as a classification, and the two levels below as a flat list."""
    links = ontology.parents[ontology.having(Kind.CLASS)[ontology.parents[:, 0]]]
    links = links[np.unique(links[:, 0], return_index=True)[1]]
    level, parent = np.zeros(len(ontology), dtype=int), np.arange(len(ontology))
    parent[links[:, 0]] = links[:, 1]
    for _ in range(depth + 3):
        level[links[:, 0]] = level[links[:, 1]] + 1
    kept = Hierarchy(len(ontology), links).above(np.flatnonzero(level == depth))
    listed = np.flatnonzero((level > depth) & (level <= depth + 2))
    homes = np.where(level[listed] == depth + 1, parent[listed], parent[parent[listed]])
    bare = replace(ontology, relations=ontology.relations[:0], cross_references=[], definitions={})
    unlisted = bare.deprecated | ~np.isin(np.arange(len(bare)), listed)
    source = replace(bare, iris=[f"x{iri}" for iri in bare.iris], deprecated=unlisted, parents=links[:0])
    target = replace(bare, deprecated=bare.deprecated | ~kept, parents=links[kept[links[:, 0]]])
    judged = np.append(listed, np.flatnonzero(kept)[::4] + len(source))
    return Case(source, target, Pairs.of(listed, homes + len(source)), judged)


def small(ontology: Ontology, chance: random.Random) -> Case:
    """Two small ontologies, each a random part of a few branches of one, and of what shares their words.

    Some are flat lists, and some have only two levels.
    """
    tree = ontology.hierarchy
    inner = np.unique(ontology.parents[:, 1]).tolist()
    members: set[int] = set()
    for root in chance.sample(inner, chance.choice([1, 2, 4])):
        below = np.flatnonzero(tree.below(np.array([root]))).tolist()
        members |= {root, *chance.sample(below, min(len(below), 15))}
    labels = {
        entity: f" {ontology.label(entity).lower()} " for entity in np.unique(ontology.parents).tolist()
    }
    for member in chance.sample(sorted(members), len(members) // 3):
        longer = [entity for entity, label in labels.items() if labels[member] in label]
        members.update(chance.sample(longer, min(len(longer), 3)))
    sides = [sorted(chance.sample(sorted(members), max(1, 2 * len(members) // 3))) for _ in range(2)]

    def nearest_among(entity: int, others: list[int]) -> set[int]:
        above = tree.ancestors(entity).intersection(others) - {entity}
        return above - {higher for each in above for higher in tree.ancestors(each) - {each}}

    def part(name: str, entities: list[int]) -> Ontology:
        levels, triples = chance.choice([1, 2, None, None]), []
        tops = [entity for entity in entities if not nearest_among(entity, entities)]
        for entity in entities:
            iri = f"http://{name}/{entity:09}"
            triples += [
                (iri, TYPE, OWL + "Class"),
                (iri, RDFS + "label", literal(ontology.label(entity), "en")),
            ]
            parents = sorted(nearest_among(entity, {1: [], 2: tops, None: entities}[levels]))
            triples += [(iri, RDFS + "subClassOf", f"http://{name}/{parent:09}") for parent in parents]
        return build_view(Triples.of(triples), name)

    nodes = [(side, entity) for side in (0, 1) for entity in sides[side]]
    links = [
        (node, nodes.index((1 - side, parent)))
        for node, (side, entity) in enumerate(nodes)
        if entity not in sides[1 - side]
        for parent in nearest_among(entity, sides[1 - side])
    ]
    return Case(
        part("a", sides[0]), part("b", sides[1]), Pairs.of(*zip(*links, strict=True)), np.arange(len(nodes))
    )


def unrelated(source: Ontology, target: Ontology) -> Case:
    return Case(source, target, Pairs.of(), np.arange(len(source) + len(target)))


def _nodes(source: Ontology, target: Ontology, reference: matcher.Alignment, relation: str) -> Pairs:
    cells = [
        c
        for c in reference
        if c.relation == relation and c.source in source.index and c.target in target.index
    ]
    return Pairs.of(
        [source.index[c.source] for c in cells], [target.index[c.target] + len(source) for c in cells]
    )


def cases(data: Path) -> Iterator[tuple[str, float, list[Case]]]:
    """Each group's name, how much it counts, and its tasks."""

    def task(folder: str) -> tuple[Ontology, Ontology, matcher.Alignment]:
        (found,) = data.glob(folder)
        source, target = map(matcher.load, inputs(found))
        return source, target, matcher.Alignment.read(found / "reference.rdf")

    def turned(source: Ontology, target: Ontology, reference: matcher.Alignment) -> tuple:
        return target, source, matcher.Alignment(tuple(cell.inverted() for cell in reference))

    industries, phenotypes, anatomy = task("typed/naics-isic"), task("typed/mp-hp"), task("anatomy/*")
    environments, diseases = task("biodiv-rebuilt/*"), task("disease-mondo/doid-ordo")
    yield "naics-isic", 1, [typed(*industries)]
    yield "mp-hp", 1, [typed(*phenotypes)]
    yield "gs1-schema", 0.3, [typed(*task("typed/gs1-schema"))]
    yield "anatomy, pruned", 0.5, [pruned(*anatomy, share=0.5, flat=False)]
    yield "anatomy, flat", 0.3, [pruned(*turned(*anatomy), share=1, flat=True)]
    yield "envo-sweet, pruned", 0.5, [pruned(*environments, share=0.6, flat=False)]
    yield "ordo-doid, pruned", 0.5, [pruned(*turned(*diseases), share=0.8, flat=False)]
    yield "hp, classified", 0.2, [classified(phenotypes[1], depth=4)]
    yield "human, classified", 0.2, [classified(anatomy[1], depth=4)]
    chance = random.Random(0)
    wholes = {"envo": environments[0], "sweet": environments[1], "human": anatomy[1], "doid": diseases[0]}
    for name, whole in wholes.items():
        yield f"{name}, small", 0.3, [small(whole, chance) for _ in range(_SMALL_CASES)]
    yield "diseases-mouse", 0.3, [unrelated(classified(diseases[0], depth=2).source, anatomy[0])]
    yield "industries-mouse", 0.2, [unrelated(industries[0], anatomy[0])]
    yield "human-industries", 0.2, [unrelated(anatomy[1], industries[1])]


def measured(case: Case) -> Group:
    """Match the two, and measure the candidates of some of the judged entities that are left unmapped."""
    prepared = prepare(case.source, case.target, matcher.Settings())
    run = prepared.decide()
    unmapped = np.setdiff1d(case.judged, run.task.nodes(run.selection.equivalences))
    among = np.isin(
        np.arange(len(run.task.kinds)), np.random.default_rng(0).permutation(unmapped)[:_MOST_ASKERS]
    )
    placer = Placer(run.task, prepared.selector)
    pairs, features, plausible = placer.candidates(
        run.selection.equivalences, run.scored.pairs, run.known, among
    )
    counts = np.zeros(3, dtype=int)
    if case.equal is not None:
        found = Pairs.of(*run.task.nodes(run.selection.equivalences))
        judged = np.isin([found.source, found.target], case.judged).any(axis=0)
        counts[:] = found.within(case.equal).sum(), judged.sum(), len(case.equal) + len(case.broader)
    return Group(Choices(pairs.source, features, pairs.within(case.broader)), plausible, counts)


def pooled(group: list[Case], importance: float) -> Group:
    each = list(map(measured, group))
    parts = [one.choices for one in each if len(one.plausible)]
    askers = np.concatenate([pack(number, part.askers) for number, part in enumerate(parts)])
    features = {key: np.concatenate([part.features[key] for part in parts]) for key in parts[0].features}
    right = np.concatenate([part.right for part in parts])
    choices = Choices(np.unique(askers, return_inverse=True)[1], features, right, importance)
    return Group(choices, np.concatenate([one.plausible for one in each]), sum(one.counts for one in each))


def describe(model: ChoiceModel, group: Group) -> str:
    choices, plausible, (right, judged, expected) = group
    probability = model.probabilities(choices.askers, choices.features)
    first = group_best(choices.askers, probability)
    first = first[plausible[first]]
    given = first[probability[first] >= THRESHOLD]
    counts = f"{choices.right[given].sum():4} right of {len(given):4}"
    if expected:
        f1 = 2 * (right + choices.right[given].sum()) / (judged + len(given) + expected)
        counts += f", F1 of all relations before repair {f1:.3f}"
    return f"{counts}; confidence:right {calibration(probability[first], choices.right[first])}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the tracks")
    parser.add_argument(
        "--save", action="store_true", help="make the fit on all the cases the shipped weights"
    )
    arguments = parser.parse_args()
    groups = {name: pooled(group, importance) for name, importance, group in cases(arguments.data)}
    model = fit([group.choices for group in groups.values()])
    if arguments.save:
        save(model, WEIGHTS_FILE)
    for name, group in groups.items():
        print(f"{name:20} fitted   {describe(model, group)}")
        without = fit([other.choices for other in groups.values() if other is not group])
        print(f"{'':20} left out {describe(without, group)}", flush=True)


if __name__ == "__main__":
    main()

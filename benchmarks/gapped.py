"""Tasks with an exact reference, made from one ontology: two copies that each lack other classes.

Most classes without a partner then have a near miss on the other side, which real tasks seldom show.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence
from matcher.ontology.model import Kind, NameKind, Ontology

_HEADER = """@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
"""
_RENAMED = 0.2  # share of the classes with a synonym
_MISSING_LEAVES = 0.1
_ROOT = -1


class Copier:
    """Writes tasks from one ontology, each into a folder of its own."""

    def __init__(self, ontology: Ontology, seed: int = 0) -> None:
        self._random = random.Random(seed)
        live = ontology.having(Kind.CLASS) & ~ontology.deprecated
        self._names: dict[int, list[str]] = defaultdict(list)
        table = ontology.names
        for entity, kind, text in zip(table.entity.tolist(), table.kind.tolist(), table.text, strict=True):
            if live[entity] and kind <= NameKind.EXACT:
                self._names[entity].append(text)
        self._parents: dict[int, list[int]] = defaultdict(list)
        self._children: dict[int, list[int]] = defaultdict(list)
        for child, parent in ontology.parents.tolist():
            if child in self._names and parent in self._names:
                self._parents[child].append(parent)
                self._children[parent].append(child)

    def leaves(self, folder: Path) -> Path:
        """The whole hierarchy twice, each time without another tenth of the leaves."""
        leaves = self._shuffled(entity for entity in self._names if entity not in self._children)
        count = int(_MISSING_LEAVES * len(leaves))
        sides = [set(self._names) - set(missing) for missing in (leaves[:count], leaves[count : 2 * count])]
        return self._write(folder, *sides, flat=False)

    def flat(self, folder: Path, size: int) -> Path:
        """Two lists of labels that overlap by half."""
        chosen = self._shuffled(self._names)[: size * 3 // 2]
        third = len(chosen) // 3
        return self._write(folder, set(chosen[: 2 * third]), set(chosen[third:]), flat=True)

    def short_list(self, folder: Path, shared: int, near_misses: int) -> Path:
        """Two short lists with some labels in common. Each other class faces a relative one word away."""
        taken, source, target = set(), set(), set()
        for entity in self._shuffled(self._parents):
            parent = self._random.choice(self._parents[entity])
            relatives = self._shuffled(each for each in [parent, *self._children[parent]] if each != entity)
            relative = next((each for each in relatives if self._differ_in_one_word(entity, each)), entity)
            if len(source) < near_misses and relative != entity and not taken & {entity, relative}:
                taken |= {entity, relative}
                source.add(entity)
                target.add(relative)
        common = set(self._shuffled(self._names.keys() - taken)[:shared])
        return self._write(folder, source | common, target | common, flat=True, rooted=True)

    def _differ_in_one_word(self, *entities: int) -> bool:
        first, second = (set(self._names[entity][0].lower().split()) for entity in entities)
        return bool(first & second) and max(len(first - second), len(second - first)) == 1

    def _shuffled(self, entities: Iterable[int]) -> list[int]:
        ordered = sorted(entities)
        return self._random.sample(ordered, len(ordered))

    def _write(
        self, folder: Path, source: set[int], target: set[int], *, flat: bool, rooted: bool = False
    ) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        for side, entities in (("source", source), ("target", target)):
            lines = [_HEADER, *([f'<{_iri(side, _ROOT)}> a owl:Class ; rdfs:label "term" .'] * rooted)]
            for entity in sorted(entities):
                label, *synonyms = self._names[entity]
                if side == "target" and synonyms and self._random.random() < _RENAMED:
                    label, synonyms = self._random.choice(synonyms), []
                facts = [f"<{_iri(side, entity)}> a owl:Class", f"rdfs:label {json.dumps(label)}@en"]
                facts += [f"oio:hasExactSynonym {json.dumps(text)}@en" for text in synonyms if not flat]
                parents = [_ROOT] * rooted if flat else self._parents.get(entity, [])
                lines.append(
                    " ; ".join(facts + [f"rdfs:subClassOf <{_iri(side, each)}>" for each in parents]) + " ."
                )
            (folder / f"{side}.ttl").write_text("\n".join(lines) + "\n", encoding="utf-8")
        both = sorted(source & target) + [_ROOT] * rooted
        Alignment([Correspondence(_iri("source", e), _iri("target", e)) for e in both]).write(
            folder / "reference.rdf"
        )
        return folder


def _iri(side: str, entity: int) -> str:
    return f"http://example.org/{side}/{side[0].upper()}{entity + 1:07}"

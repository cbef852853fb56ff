"""What is particular to SSSOM: its prefix map, its predicates, and writing it."""

from __future__ import annotations

import hashlib
import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

import yaml

from matcher.alignment.columns import is_full_iri
from matcher.alignment.iris import checked_namespace, split_iri
from matcher.alignment.model import Alignment, Correspondence
from matcher.alignment.values import SKOS_MATCHES, known_relation
from matcher.core.tables import format_row
from matcher.errors import InputError
from matcher.ontology.vocabulary import OWL, RDF, RDFS, SKOS, XSD

BUILT_IN_PREFIXES = {
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": SKOS,
    "sssom": "https://w3id.org/sssom/",
    "xsd": XSD,
}
UNSPECIFIED = "UnspecifiedMatching"
PREDICATES = {relation: f"skos:{match}" for relation, match in SKOS_MATCHES.items()} | {
    "!=": "skos:exactMatch",
    "%": "owl:disjointWith",
}
_COLUMNS = (
    "subject_id subject_label predicate_id predicate_modifier object_id object_label"
    " mapping_justification confidence"
)


def read_prefixes(comments: list[str], name: str, path: Path | None) -> dict[str, str]:
    """The prefix map from the comment lines, or else from a metadata file beside the table."""
    blocks = list(_prefix_blocks(comments))
    if not blocks and path and (metadata := _metadata_file(path)):
        name = str(metadata)
        try:
            blocks = list(_prefix_blocks(metadata.read_text(encoding="utf-8-sig").splitlines()))
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"{name}: cannot read it ({error}); save it as readable UTF-8 text") from error
    prefixes: dict[str, str] = {}
    for block in blocks:
        for prefix, namespace in _parse_prefixes(block, name):
            if prefixes.setdefault(prefix, namespace) != namespace:
                raise InputError(f"{name}: curie_map gives the prefix {prefix!r} two meanings; rename one")
    return BUILT_IN_PREFIXES | prefixes


def _metadata_file(path: Path) -> Path | None:
    stem = path.stem.removesuffix(".sssom")
    beside = (path.with_name(stem + end) for end in (".sssom.yml", ".sssom.yaml", ".yml", ".yaml"))
    return next((file for file in beside if file.is_file()), None)


def _prefix_blocks(lines: list[str]) -> Iterator[str]:
    """Only the `curie_map` entries: a flaw elsewhere in the metadata changes no mapping."""
    remaining = iter(enumerate(lines))
    for place, line in remaining:
        if start := re.match(r"( *)curie_map *:", line, re.IGNORECASE):
            nested = re.compile(rf"{start[1]}\s|\s*(#|\}}|$)")
            body = list(takewhile(nested.match, (lines[row] for row in range(place + 1, len(lines)))))
            for _ in body:
                next(remaining)
            yield textwrap.dedent("\n".join([line, *body]))


def _parse_prefixes(block: str, name: str) -> list[tuple[str, str]]:
    """Composed, not loaded: a repeated prefix stays visible, and one named `NO` stays text."""
    fault = f"{name}: its curie_map is not a YAML map; write one indented `prefix: IRI` on each line"
    try:
        document: Any = yaml.compose(block, yaml.BaseLoader)
        entries = document.value[0][1].value
        pairs = [(key.value, value.value) for key, value in entries]
    except (yaml.YAMLError, RecursionError, AttributeError, TypeError, ValueError, IndexError) as error:
        raise InputError(fault) from error
    if not all(isinstance(part, str) for pair in pairs for part in pair):
        raise InputError(fault)
    return pairs


def expand(curie: str, prefixes: dict[str, str]) -> str:
    prefix, _, local = curie.partition(":")
    if prefix in prefixes:
        return checked_namespace(prefixes[prefix]) + local
    if is_full_iri(curie):
        return curie
    raise ValueError(
        f"the prefix {prefix!r} is not declared; add it to the curie_map in the # lines above the header,"
        " or in a .sssom.yml file of the same name"
    )


def maps_two_entities(record: dict[str, str]) -> bool:
    """False for a row that maps to a literal, or says that an entity has no match."""
    return record["predicate"] != "noMatch" and not any(
        record.get(side, "").endswith((":NoTermFound", "/sssom/NoTermFound"))
        or record.get(f"{side}_type", "").lower() == "rdfs literal"
        for side in ("source", "target")
    )


def relation_of(record: dict[str, str]) -> str | None:
    predicate = record["predicate"]
    relation = known_relation(predicate)
    # Any property may be a predicate, but an unknown one from SKOS or OWL is a slip of the hand.
    if not relation and (":" not in predicate or predicate.lower().startswith(("skos:", "owl:", SKOS, OWL))):
        raise ValueError(f"the predicate_id {predicate[:60]!r} is unknown; write one such as skos:exactMatch")
    return modified(relation or "~", record)


def modified(relation: str, record: dict[str, str]) -> str | None:
    """Apply `Not`. Denying, say, a broader match leaves equivalence open, and gives None."""
    modifier = record.get("modifier", "")
    if not modifier:
        return relation
    if modifier.lower() != "not":
        raise ValueError(f"the predicate_modifier {modifier[:60]!r} is unknown; write Not, or nothing")
    rules_out_equivalence = record.get("predicate", "").lower().endswith(("closematch", "subclassof"))
    return "!=" if relation == "=" or rules_out_equivalence else None


def write_sssom(alignment: Alignment) -> Iterator[str]:
    parts = {iri: _curie_parts(iri) for cell in alignment for iri in (cell.source, cell.target)}
    prefixes = _name_namespaces({namespace for namespace, _ in parts.values()})
    curies = {iri: f"{prefixes[namespace]}:{local}" for iri, (namespace, local) in parts.items()}
    table = "".join(format_row(_row(cell, curies)) for cell in alignment)
    curie_map = {prefix: space for space, prefix in prefixes.items() if prefix not in BUILT_IN_PREFIXES}
    digest = hashlib.sha256(f"{curie_map}{table}".encode()).hexdigest()
    metadata = {
        "curie_map": curie_map,
        "mapping_set_id": f"https://w3id.org/sssom/mappings/{digest[:32]}",
        "license": "https://w3id.org/sssom/license/unspecified",
    }
    header = yaml.safe_dump(metadata, allow_unicode=True, width=math.inf)
    yield "".join(f"#{line}\n" for line in header.rstrip("\n").split("\n"))
    yield format_row(_COLUMNS.split())
    yield table


def _curie_parts(iri: str) -> tuple[str, str]:
    """A CURIE holds no space, so any in a sloppy IRI go into the namespace, and the IRI stays as it is."""
    namespace, local = split_iri(iri)
    before, space, after = local.rpartition(" ")
    return namespace + before + space, after


def _row(cell: Correspondence, curies: dict[str, str]) -> tuple[str, ...]:
    return (
        curies[cell.source],
        " ".join(cell.source_label.split()),
        PREDICATES[cell.relation],
        "Not" if cell.relation == "!=" else "",
        curies[cell.target],
        " ".join(cell.target_label.split()),
        f"semapv:{cell.justification or UNSPECIFIED}",
        str(min(max(cell.confidence, 0.0), 1.0)),
    )


def _name_namespaces(namespaces: Iterable[str]) -> dict[str, str]:
    """A distinct prefix for each namespace, from the last word in it that says something."""
    built_in = {namespace: prefix for prefix, namespace in BUILT_IN_PREFIXES.items()}
    uses = Counter([*BUILT_IN_PREFIXES, "http", "https", "urn", "file"])
    prefixes = {}
    for namespace in sorted(namespaces):
        words = re.findall(
            "[A-Za-z][A-Za-z0-9]*", re.sub(r"\.(owl|rdf|ttl|obo|org|com|net)\b", "", namespace)
        )
        word = words[-1] if words else "ns"
        uses[word.lower()] += 1
        count = uses[word.lower()]
        prefixes[namespace] = built_in.get(namespace) or (word if count == 1 else f"{word}_{count}")
    return prefixes

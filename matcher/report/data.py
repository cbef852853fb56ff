"""The data behind the review page: both ontologies in full, the scores, and the decisions as SSSOM."""

import hashlib
import json
import uuid
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import NO_TERM_FOUND
from matcher.alignment.formats.sssom.prefixes import choose_curies
from matcher.alignment.formats.sssom.slots import BUILT_IN_PREFIXES, COLUMNS, REFERENCES, UNSPECIFIED_LICENSE
from matcher.alignment.formats.sssom.writing import USUAL_COLUMNS
from matcher.alignment.formats.values import RELATION_BY_SPELLING
from matcher.alignment.iris import split_iri
from matcher.ontology.model import Kind, Ontology
from matcher.report.entities import describe
from matcher.report.findings import Findings, exclusions
from matcher.report.packing import packed
from matcher.report.scores import page_scores
from matcher.report.summary import file_name
from matcher.selection.repair.theory import ROLES, Theory
from matcher.task.task import Task

DOWNLOAD_STAMP = "twinmap_download"
"""The header slot by which a report recognises its browser's own download."""
ORCID_PREFIX = {"orcid": "https://orcid.org/"}
_ID_DIGITS = 12
_FINGERPRINT_DIGITS = 6
_MOST_NAMESPACES = 100


def page_data(findings: Findings, summary: list[str]) -> dict[str, Any]:
    """Give the data of a report, whose download carries on the run's input alignment.

    :param findings: Those of the run to show.
    :param summary: The lines of its summary.
    """
    data, scores = task_data(findings.run.task), page_scores(findings, summary)
    known = findings.run.known
    given = known.inputs[0] if len(known.inputs) == 1 else known.alignment
    # Without an identifier of its own, it would get a new one with each edit.
    given = replace(given, metadata={"mapping_set_id": _set_id(data["review"]), **given.metadata})
    decisions = given.to_bytes("sssom.tsv").decode() if known.inputs else ""
    fingerprint = _digest([data["review"], scores["columns"], decisions])[:_FINGERPRINT_DIGITS]
    return data | {"scores": scores, "decisions": decisions, "fingerprint": fingerprint}


def task_data(task: Task) -> dict[str, Any]:
    """Give the part of the page's data that no answer changes.

    :param task: Its ontologies are handed over whole, so that any entity can be found.
    """
    sides = {"source": _ontology(task, 0), "target": _ontology(task, 1)}
    review = _digest([[entity[:2] for entity in side["entities"]] for side in sides.values()])
    namespaces = [_namespaces(task.source), _namespaces(task.target)]
    homes = [
        side.iri or next(iter(own), "")
        for side, own in zip((task.source, task.target), namespaces, strict=True)
    ]
    return sides | {
        "review": review,
        "firstFormatTask": uuid.uuid5(uuid.NAMESPACE_URL, json.dumps(homes)).urn,
        "theory": _theory(task),
        "sssom": _sssom(task, namespaces, _set_id(review)),
    }


def declared_prefixes(task: Task) -> dict[str, str]:
    """Give the prefixes for a file of decisions: those that the ontologies declare, and ORCID's.

    :param task: Where its ontologies disagree, the source's prefix holds.
    """
    return ORCID_PREFIX | task.target.header.prefixes | task.source.header.prefixes


def _ontology(task: Task, side: int) -> dict[str, Any]:
    ontology = (task.source, task.target)[side]
    entities = describe(ontology, np.arange(len(ontology)))
    hierarchy = np.unique(np.concatenate([ontology.parents, ontology.broader, ontology.types]), axis=0)
    is_individual = ontology.kinds == Kind.INDIVIDUAL
    ends = ontology.relations[:, [0, 2]]
    return {
        "name": file_name(ontology),
        "iri": ontology.iri,
        "version": ontology.header.version,
        "entities": [(each.iri, each.label, each.synonyms, each.definition, each.links) for each in entities],
        "kinds": packed(ontology.kinds, "int16"),
        "hierarchy": packed(hierarchy[hierarchy[:, 0] != hierarchy[:, 1]]),
        "individuals": packed(np.flatnonzero(is_individual)),
        "neighbours": packed(np.unique(np.sort(ends[is_individual[ends].all(axis=1)]), axis=0)),
        "exclusions": [[why, packed(np.flatnonzero(mask))] for why, mask in exclusions(task, side).items()],
    }


def _theory(task: Task) -> dict[str, Any] | None:
    """What the page needs to explain a conflict, if there can be any."""
    repairs = task.settings.repair and task.settings.preset.repairs
    if not repairs or not (len(task.source.disjoint) or len(task.target.disjoint)):
        return None
    theory = Theory(task.source, task.target)
    return {
        "edges": packed(theory.edges),
        "disjoint": packed(theory.disjoint),
        "roles": [int(kind) for kind, _ in ROLES],
        "targetNumbers": packed(theory.target_numbers),
    }


def _namespaces(ontology: Ontology) -> list[str]:
    """The commonest first."""
    counts = Counter(split_iri(iri)[0] for iri in ontology.iris)
    return [namespace for namespace, _ in counts.most_common(_MOST_NAMESPACES)]


def _sssom(task: Task, namespaces: list[list[str]], set_id: str) -> dict[str, Any]:
    """The vocabulary of SSSOM, so that the page's scripts need not repeat it."""
    examples = [namespace + "x" for own in namespaces for namespace in own]
    prefixes = ORCID_PREFIX | choose_curies(examples, declared_prefixes(task))[1]
    main = {namespace for own in namespaces for namespace in own[:1]}
    return {
        "blank": Alignment(metadata={"mapping_set_id": set_id}).to_bytes("sssom.tsv").decode(),
        "prefixes": list(prefixes.items()),
        "mainPrefixes": [item for item in prefixes.items() if item[1] in main],
        "builtInPrefixes": BUILT_IN_PREFIXES,
        "columns": COLUMNS,
        "usualColumns": USUAL_COLUMNS,
        "references": REFERENCES,
        "relations": RELATION_BY_SPELLING,
        "stamp": DOWNLOAD_STAMP,
        "noTermFound": NO_TERM_FOUND,
        "unspecifiedLicence": UNSPECIFIED_LICENSE,
    }


def _set_id(review: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, review).urn


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:_ID_DIGITS]

"""One test case, as every adapter hands it to the matcher."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import matcher
from melt_descriptor.parameters import Parameters

_OWL = "http://www.w3.org/2002/07/owl#"
_RDF_PROPERTY = "http://www.w3.org/1999/02/22-rdf-syntax-ns#Property"
_PROPERTIES = {"object-property": "object-properties", "data-property": "data-properties"}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    """The files and parameters of one test case."""

    source: Path
    target: Path
    input_alignment: Path | list[Path] | None = None
    parameters: Parameters = field(default_factory=Parameters)
    names: tuple[str, str] = ("source", "target")
    """What messages call the two ontologies."""
    render: Callable[[matcher.MatchResult], bytes] | None = None
    """Makes a worker's answer, if that is not Alignment RDF. It must pickle."""

    def skip(self, fault: matcher.InputError) -> None:
        """Go on without an optional input, since MELT never asks twice. A person at the form is told instead.

        :param fault: What is wrong with it.
        """
        if self.render:
            raise fault
        log.warning("skipped %s", fault)


def run_job(job: Job, settings: matcher.Settings) -> matcher.MatchResult:
    """Match one test case.

    :param job: Its files and parameters.
    :param settings: The operator's choices, which the parameters may overrule.
    """
    asked = job.parameters
    for fault in asked.faults:
        job.skip(matcher.InputError(fault))
    kinds = _kinds(asked, settings)
    entities = sorted(kinds.union(_PROPERTIES.values()) if asked.rdf_properties else kinds)
    if not entities:
        job.skip(matcher.InputError("parameters: they leave no kind of entity to match; set one to true"))
    source = _load(job.source, job.names[0], asked.source_language, settings)
    target = _load(job.target, job.names[1], asked.target_language, settings)
    result = _match(job, source, target, replace(settings, entities=entities or settings.entities))
    log.info("%s", result.summary)
    tests = _property_test(source, target, asked, kinds), _instance_test(source, target, asked)
    kept = tuple(cell for cell in result if entities and all(test(cell) for test in tests))
    if len(kept) < len(result):
        log.info("the parameters leave %d of these mappings", len(kept))
    return replace(result, correspondences=kept)


def _match(
    job: Job, source: matcher.Ontology, target: matcher.Ontology, settings: matcher.Settings
) -> matcher.MatchResult:
    if job.render:
        return matcher.match(source, target, settings, input_alignment=job.input_alignment)
    known = []
    for path in [job.input_alignment] if isinstance(job.input_alignment, Path) else job.input_alignment or ():
        try:
            known.append(_read_known(path, source, target))
        except matcher.InputError as error:
            job.skip(error)
    try:
        return matcher.match(source, target, settings, input_alignment=known)
    except matcher.InputError as error:
        if not str(error).startswith("input_alignment"):
            raise
        job.skip(error)
    return matcher.match(source, target, settings, input_alignment=None)


def _read_known(path: Path, source: matcher.Ontology, target: matcher.Ontology) -> matcher.Alignment:
    """One of other ontologies is refused here, so that it does not take the rest with it."""
    known = matcher.Alignment.read(path, skip_faulty_cells=True)
    pairs = [(cell.source, cell.target) for cell in known if cell.joins_entities]
    if pairs and not any(
        a in source.index and b in target.index for pair in pairs for a, b in (pair, pair[::-1])
    ):
        raise matcher.InputError(
            f"input_alignment: none of its mappings joins {source.name} to {target.name}"
        )
    return known


def _kinds(asked: Parameters, settings: matcher.Settings) -> set[str]:
    usual = set(settings.entities).union(_PROPERTIES.values() if "properties" in settings.entities else ())
    flags = {
        "classes": asked.classes,
        "object-properties": asked.object_properties,
        "data-properties": asked.data_properties,
        "individuals": asked.instances,
    }
    return {kind for kind, flag in flags.items() if (kind in usual if flag is None else flag)}


def _load(path: Path, name: str, language: str, settings: matcher.Settings) -> matcher.Ontology:
    labels, synonyms = settings.label_properties, settings.synonym_properties
    return matcher.load(
        path, labels=labels, synonyms=synonyms, language=language, imports=settings.imports, name=name
    )


def _property_test(
    source: matcher.Ontology, target: matcher.Ontology, asked: Parameters, kinds: set[str]
) -> Callable[[matcher.Correspondence], bool]:
    """The matcher takes a plain RDF property for an object or data property, while MELT sets it apart."""
    if asked.rdf_properties is None:
        return lambda _: True
    left, right = _plain_properties(source), _plain_properties(target)

    def wanted(cell: matcher.Correspondence) -> bool:
        if cell.kind not in _PROPERTIES:
            return True
        ends = cell.source in left, cell.target in right
        return any(asked.rdf_properties if plain else _PROPERTIES[cell.kind] in kinds for plain in ends)

    return wanted


def _plain_properties(ontology: matcher.Ontology) -> set[str]:
    triples = ontology.triples
    in_owl = set(triples.typed(_OWL + "ObjectProperty", _OWL + "DatatypeProperty").tolist())
    return {triples.terms[term] for term in triples.typed(_RDF_PROPERTY).tolist() if term not in in_owl}


def _instance_test(
    source: matcher.Ontology, target: matcher.Ontology, asked: Parameters
) -> Callable[[matcher.Correspondence], bool]:
    sides = source, target
    barred = [_instances(side, asked.barred_instance_types) for side in sides]
    allowed = [_instances(side, asked.instance_types) for side in sides]
    # A list that names the classes of one ontology alone says nothing about the other's instances.
    judged = [number for number, side in enumerate(sides) if asked.instance_types & side.index.keys()]

    def wanted(cell: matcher.Correspondence) -> bool:
        if cell.kind != "individual":
            return True
        if cell.source in barred[0] or cell.target in barred[1]:
            return False
        ends = cell.source, cell.target
        return not asked.instance_types or all(ends[side] in allowed[side] for side in judged or (0, 1))

    return wanted


def _instances(ontology: matcher.Ontology, classes: frozenset[str]) -> set[str]:
    """The instances of these classes and of their subclasses."""
    import numpy as np

    numbers = np.array([ontology.index[iri] for iri in classes if iri in ontology.index], dtype=np.int64)
    fitting = ontology.hierarchy.below(numbers)[ontology.types[:, 1]]
    return {ontology.iris[entity] for entity in ontology.types[fitting, 0].tolist()}

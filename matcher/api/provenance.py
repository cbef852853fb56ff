"""What a published mapping set says of its making: the tool, the sources, and why each row is there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import metadata
from itertools import chain
from typing import NamedTuple

import numpy as np

from matcher.alignment.alignment import Alignment
from matcher.alignment.combining import condense, stated_licence, with_defaults
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.formats.columns import is_full_iri
from matcher.alignment.iris import split_iri
from matcher.lexicon.identifiers import linked_pairs
from matcher.lexicon.words import readable, tokens
from matcher.ontology.model import NameKind, Ontology, local_name
from matcher.ontology.triples import text_of
from matcher.ontology.vocabulary import DC_TERMS, LABELS, OBO, OBO_IN_OWL
from matcher.report.data import DOWNLOAD_STAMP
from matcher.settings.match import Settings
from matcher.task.stages import Run

TOOL = "twinmap"
_WELL_KNOWN_PREFIXES = {"obo": OBO, "oboInOwl": OBO_IN_OWL, "dcterms": DC_TERMS}
_MACHINE_MADE_PREFIX = re.compile(r"|ns\d*|j\.\d+|[pn]\d+")


class _Name(NamedTuple):
    kind: int
    text: str
    field: str
    """The property that gives it; empty for a name that is read from an IRI or through another node."""


def with_provenance(found: Alignment, run: Run) -> Alignment:
    """Give a match's mappings with all that SSSOM can say of them. It holds no date, so it is repeatable.

    :param found: The result, or some of its rows. Its own metadata and prefixes come first.
    :param run: How it came about.
    """
    task, curated = run.task, run.known.alignment
    sources = _source_slots("subject", task.source) | _source_slots("object", task.target)
    tool, header = _tool_slots(), {**curated.metadata, **_chosen_slots(task.settings), **found.metadata}
    header.pop(DOWNLOAD_STAMP, None)  # An output lacks the rejections, so it must not pass for that download.
    # A licence that is given for the set does not replace that of the curator's rows.
    licence = {"license": stated_licence(curated)} if header.get("license") != stated_licence(curated) else {}
    originals, cells = _by_statement(curated), list[Correspondence]()
    for cell in _justified(found, run):
        if cell[:3] in originals:
            cells += (with_defaults(_labelled(row, cell), licence) for row in originals[cell[:3]])
        else:
            cells.append(with_defaults(cell, sources | tool))
    prefixes = _prefixes(found, curated, task.source, task.target)
    described = Alignment(
        tuple(cells), found.source_iri, found.target_iri, metadata=header, prefixes=prefixes
    )
    if not cells:
        return replace(described, metadata=sources | tool | header)
    return condense(described, [*sources, *tool])


def suggestions_provenance(
    found: Alignment, source: Ontology | None, target: Ontology, settings: Settings
) -> Alignment:
    """Give suggestions their header and the ontologies' own prefixes.

    :param found: The suggestions.
    :param source: The ontology that the terms are of, if any.
    :param target: The one that they were looked up in.
    :param settings: They may name a licence and an identifier.
    """
    sources = _source_slots("object", target) | (_source_slots("subject", source) if source else {})
    prefixes = _prefixes(found, Alignment(), *filter(None, (source, target)))
    return replace(found, metadata=sources | _tool_slots() | _chosen_slots(settings), prefixes=prefixes)


def _tool_slots() -> dict[str, str]:
    return {"mapping_tool": TOOL, "mapping_tool_version": metadata.version("twinmap")}


def _chosen_slots(settings: Settings) -> dict[str, str]:
    chosen = {"license": settings.license, "mapping_set_id": settings.mapping_set_id}
    return {slot: iri for slot, iri in chosen.items() if iri}


def _source_slots(side: str, ontology: Ontology) -> dict[str, str]:
    """A file without an IRI of its own may have got one from its path, which is private."""
    public = is_full_iri(ontology.iri) and not ontology.iri.startswith("file:")
    slots = {
        f"{side}_source": ontology.iri * public,
        f"{side}_source_version": " ".join((ontology.header.version_iri or ontology.header.version).split()),
    }
    return {slot: text for slot, text in slots.items() if text}


def _by_statement(curated: Alignment) -> dict[tuple[str, str, str], list[Correspondence]]:
    """The rows under their source, target and relation, and inverted where no row says it that way round."""
    rows, inverted = defaultdict(list), defaultdict(list)
    for cell in dict.fromkeys(curated):
        rows[cell[:3]].append(cell)
        inverted[cell.inverted()[:3]].append(cell.inverted())
    return {**inverted, **rows}


def _labelled(row: Correspondence, found: Correspondence) -> Correspondence:
    return row._replace(
        source_label=row.source_label or found.source_label,
        target_label=row.target_label or found.target_label,
    )


def _justified(found: Alignment, run: Run) -> Iterator[Correspondence]:
    """Equal names make a lexical match, and else a cross-reference one from background knowledge."""
    source, target = run.task.source, run.task.target
    links = linked_pairs(source, target, run.task.kinds)
    linked = set(zip(links.source.tolist(), links.target.tolist(), strict=True))
    pairs = [(source.index.get(cell.source, -1), target.index.get(cell.target, -1)) for cell in found]
    source_names = _names(source, {left for left, _ in pairs})
    target_names = _names(target, {right for _, right in pairs})
    for cell, (left, right) in zip(found, pairs, strict=True):
        ours, theirs = source_names[left], target_names[right]
        equal = [(ours[key], theirs[key]) for key in ours.keys() & theirs.keys()]
        if cell.relation != "=" or cell.justification != "CompositeMatching":
            yield cell
        elif equal:
            first, second = min(equal, key=lambda names: (names[0].kind + names[1].kind, names))
            yield cell._replace(justification="LexicalMatching").with_slots(
                subject_match_field=first.field,
                object_match_field=second.field,
                match_string=" ".join(first.text.split()),
            )
        elif (left, right) in linked:
            yield cell._replace(justification="BackgroundKnowledgeBasedMatching")
        else:
            yield cell


def _names(ontology: Ontology, entities: set[int]) -> defaultdict[int, dict[str, _Name]]:
    """Each entity's best name for each spelling, whatever its case and punctuation."""
    entities = entities - {-1}
    fields, table = _fields(ontology, entities), ontology.names
    names: defaultdict[int, dict[str, _Name]] = defaultdict(dict)
    for entity in entities:
        iri = ontology.iris[entity]
        own = [(int(table.kind[row]), table.text[row]) for row in table.of(entity)]
        if not own or own[0][0] != NameKind.LABEL:
            own.append((NameKind.LABEL, local_name(iri)))
        for kind, text in own:
            if key := " ".join(tokens(readable(text))):
                names[entity].setdefault(key, _Name(kind, text, fields.get((iri, text), "")))
    return names


def _fields(ontology: Ontology, entities: Iterable[int]) -> dict[tuple[str, str], str]:
    """The property by which an entity has each of its texts; of several, the one that gives most names."""
    terms, rows, table = ontology.triples.terms, ontology.triples.rows, ontology.names
    wanted = {(ontology.iris[entity], table.text[row]) for entity in entities for row in table.of(entity)}
    iris = {iri for iri, _ in wanted}
    subjects = np.fromiter((term in iris for term in terms), dtype=bool, count=len(terms))
    texts = defaultdict(set)
    for subject, predicate, value in rows[subjects[rows[:, 0]]].tolist():
        if terms[value].startswith('"') and (name := (terms[subject], text_of(terms[value]))) in wanted:
            texts[terms[predicate]].add(name)
    by_use = sorted(texts, key=lambda field: (field in LABELS, len(texts[field]), field))
    return {name: field for field in by_use for name in texts[field]}


def _prefixes(found: Alignment, curated: Alignment, *ontologies: Ontology) -> dict[str, str]:
    """The curator's prefixes, then OBO's, which its OWL files do not declare, then the files' own."""
    spaces = sorted({split_iri(iri)[0] for cell in found for iri in cell[:2] if iri.startswith(OBO)})
    obo = {space[len(OBO) : -1]: space for space in spaces if space.endswith("_")}
    declared = (
        (prefix, space)
        for ontology in ontologies
        for prefix, space in sorted(ontology.header.prefixes.items())
        if not _MACHINE_MADE_PREFIX.fullmatch(prefix)
    )
    prefixes: dict[str, str] = {}
    given = (each.items() for each in (found.prefixes, curated.prefixes, obo))
    for prefix, space in chain(*given, declared, _WELL_KNOWN_PREFIXES.items()):
        prefixes.setdefault(prefix, space)
    return prefixes

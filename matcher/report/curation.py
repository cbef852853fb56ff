"""What the summary says of the scope, of imported terms, and of mappings that a release has overtaken."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from matcher.core.arrays import Ints
from matcher.core.pairs import Pairs
from matcher.core.tables import format_row
from matcher.ontology.model import Ontology
from matcher.ontology.namespaces import imported, prefix_of
from matcher.task.releases import OutdatedMapping, outdated_mappings
from matcher.task.stages import Run

_MUCH_IMPORTED = 0.2  # of the mappings
_LEAST_IMPORTED = 3  # mappings
_PREFIXES_SHOWN = 3
_OUTDATED_SHOWN = 10


def curation_notes(run: Run, names: tuple[str, str]) -> Iterator[str]:
    """Give the summary's lines. A whole match of two self-contained ontologies gets none.

    :param run: The match.
    :param names: What to call the two files.
    """
    task, mappings = run.task, Pairs.union(run.selection.mappings, *run.selection.related.values())
    for side, name in zip(("source", "target"), names, strict=True):
        ontology, chosen = getattr(task, side), getattr(task.scope, side)
        if not chosen.all():
            live = ~ontology.deprecated
            yield f"Scope in {name}: {(chosen & live).sum():,} of {live.sum():,} entities"
        if not getattr(task.settings, f"{side}_prefix"):
            yield from _imported_terms(ontology, getattr(mappings, side), name, side)
    yield from _outdated(outdated_mappings(run.known.alignment, task.source, task.target))


def format_outdated(outdated: Sequence[OutdatedMapping]) -> bytes:
    """Give a table with one row for each term of each mapping.

    :param outdated: What `outdated_mappings` found.
    """
    fields = ("source", "source_label", "relation", "target", "target_label")
    rows: list[tuple[str, ...]] = [(*fields, "term", "status", "replacements")]
    for mapping, term, status, replacements in outdated:
        rows.append((*(getattr(mapping, field) for field in fields), term, status, "|".join(replacements)))
    return "".join(format_row(" ".join(cell.split()) for cell in row) for row in rows).encode(
        errors="replace"
    )


def _imported_terms(ontology: Ontology, mapped: Ints, name: str, side: str) -> Iterator[str]:
    if len(mapped) < _LEAST_IMPORTED:
        return
    foreign = imported(ontology)
    borrowed = mapped[foreign[mapped]]
    if len(borrowed) >= max(_LEAST_IMPORTED, _MUCH_IMPORTED * len(mapped)):
        theirs = Counter(ontology.namespaces[entity] for entity in np.sort(borrowed).tolist())
        shown = ", ".join(prefix_of(ontology, space) for space, _ in theirs.most_common(_PREFIXES_SHOWN))
        ((own, _),) = Counter(compress(ontology.namespaces, ~foreign)).most_common(1)
        yield (
            f"Note: {len(borrowed):,} of {len(mapped):,} mappings are of terms that {name} only imports"
            f" ({shown}); to map its own, add --{side}-prefix {prefix_of(ontology, own)}"
        )


def _outdated(outdated: Sequence[OutdatedMapping]) -> Iterator[str]:
    for mapping, term, status, replacements in outdated[:_OUTDATED_SHOWN]:
        partner = (mapping.target or mapping.target_label) if term == mapping.source else mapping.source
        state = "is retired" if status == "retired" else "has vanished"
        advice = f"replaced by {' and '.join(replacements)}" if replacements else "no replacement is stated"
        partner = partner or mapping.source_label
        yield " ".join(f"Outdated: {term}, mapped to {partner}, {state}; {advice}".split())
    if more := outdated[_OUTDATED_SHOWN:]:
        yield f"Outdated: {len(more):,} more; --outdated FILE.tsv lists them all"

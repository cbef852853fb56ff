"""`matcher.suggest`."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import NO_TERM_FOUND, Correspondence
from matcher.alignment.resolving import CONFIDENCE_DECIMALS
from matcher.api.provenance import suggestions_provenance
from matcher.core.arrays import Mask, rank_in_group
from matcher.core.files import check_writable, is_stream, local_path, replacing
from matcher.core.pairs import Pairs
from matcher.embedding.encoder import ENGLISH, default_encoder, named_encoder
from matcher.errors import InputError
from matcher.ontology.loading import Source
from matcher.ontology.model import Ontology
from matcher.pipeline import prepare
from matcher.settings.match import Settings
from matcher.suggestion.ranking import Suggester
from matcher.suggestion.term_lists import TermList, holds_an_ontology, listed_terms, read_terms
from matcher.task.scope import chosen_entities, wanted_kinds
from matcher.task.task import read_ontology

MOST_SUGGESTIONS = 100
_LEAST_BEST = 0.01  # A term whose best class is less likely than this has none.
_SURE = 0.9
_TERMS_SHOWN = 10
_JUSTIFICATION = "LexicalSimilarityThresholdMatching"
_FOR_ONTOLOGIES = ("input_alignment", "source_prefix", "source_branch")


@dataclass(frozen=True)
class Suggestions(Alignment):
    """Each term's best classes, best first. A term with none has one row, whose target is `NO_TERM_FOUND`."""

    note: str = field(default="", kw_only=True, compare=False)
    """How the terms were read."""

    def of(self, term: str) -> list[Correspondence]:
        """Give one term's suggestions, best first.

        :param term: Its text, or the IRI of an entity.
        """
        return [
            cell for cell in self._by_term.get(" ".join(term.split()), ()) if cell.target != NO_TERM_FOUND
        ]

    @property
    def unmatched(self) -> list[str]:
        """The terms, or the IRIs of the entities, that have no suggestion."""
        return [term for term, cells in self._by_term.items() if cells[0].target == NO_TERM_FOUND]

    @property
    def summary(self) -> str:
        """How the terms were read, how sure the suggestions are, and which terms have none."""
        firsts = [cells[0] for cells in self._by_term.values()]
        none = [cell.source_label for cell in firsts if cell.target == NO_TERM_FOUND]
        sure = sum(cell.confidence >= _SURE and cell.target != NO_TERM_FOUND for cell in firsts)
        counts = f"{sure:,} with a confidence of {_SURE} or more, {len(firsts) - sure - len(none):,} to check"
        more = f" and {len(none) - _TERMS_SHOWN:,} more" if none[_TERMS_SHOWN:] else ""
        listed = f": {', '.join(map(repr, none[:_TERMS_SHOWN]))}{more}" if none else ""
        return f"{self.note}\n{counts}, {len(none):,} without a suggestion{listed}"

    def write(self, path: str | os.PathLike[str], *, default_format: str | None = None) -> None:
        """Write SSSOM, the one format that can hold a term. A failure leaves an earlier file whole.

        :param path: A file whose name ends in `.tsv`.
        :param default_format: If it is `sssom.tsv`, the file may have any name.
        """
        if default_format != "sssom.tsv":
            check_suggestions_output(path)
        with replacing(local_path(path)) as file:
            file.write(self.to_bytes())

    def to_bytes(self, format: str = "sssom.tsv") -> bytes:
        """Give what `write` would write.

        :param format: As for any alignment. Only SSSOM holds terms that are no entities.
        """
        return super().to_bytes(format)

    @cached_property
    def _by_term(self) -> dict[str, list[Correspondence]]:
        cells = defaultdict(list)
        for cell in self:
            cells[cell.source or cell.source_label].append(cell)
        return dict(cells)


def suggest(
    terms: Source | Iterable[str], ontology: Source, *, k: int = 5, column: str | None = None, **options: Any
) -> Suggestions:
    """Give each term its best classes. Any number of terms may get the same class.

    >>> found = suggest(["violins (old)", "qwxz"], "examples/museum.ttl")
    >>> found.of("violins (old)")[0].target_label, found.unmatched
    ('violin', ['qwxz'])

    :param terms: Texts; a file with a list or a table; or an ontology, for what `match` leaves unmapped.
    :param ontology: Where to look.
    :param k: The most suggestions for a term.
    :param column: The title of the table's column that holds the terms.
    :param options: Fields of `Settings`, such as `target_branch`. `entities` is `classes` unless it is given.
    :raises TwinmapError: If a file or a setting is wrong.
    """
    settings = Settings(**{"entities": "classes", **options})
    if not isinstance(k, int) or not 1 <= k <= MOST_SUGGESTIONS:
        raise InputError(f"k: {k!r} is out of range; give a whole number from 1 to {MOST_SUGGESTIONS}")
    if isinstance(terms, str | os.PathLike) and not holds_an_ontology(local_path(terms)):
        return _for_terms(read_terms(local_path(terms), column), ontology, k, settings)
    if column is not None:
        raise InputError("column: the terms are not in a table; leave it out")
    if isinstance(terms, str | os.PathLike | Ontology) or not isinstance(terms, Iterable):
        return _for_entities(terms, ontology, k, settings)
    return _for_terms(listed_terms(map(_text, terms), "the list"), ontology, k, settings)


def check_suggestions_output(path: str | os.PathLike[str]) -> None:
    """Refuse, before the work, a path that `Suggestions.write` would refuse after it.

    :param path: Where to write.
    """
    if local_path(path).suffix.lower() != ".tsv" and not is_stream(local_path(path)):
        raise InputError(f"{path}: suggestions are written as SSSOM; end its name in .sssom.tsv")
    check_writable(local_path(path))


def _text(value: object) -> str:
    """A data frame's column has None or NaN for an empty cell."""
    return "" if value is None or value != value else str(value)


def _for_terms(listed: TermList, given: Source, k: int, settings: Settings) -> Suggestions:
    for name in _FOR_ONTOLOGIES:
        if getattr(settings, name):
            raise InputError(f"{name}: it applies only where the terms are an ontology; leave it out")
    ontology = read_ontology(given, settings)
    found = _suggester(ontology, k, settings).for_texts(listed.terms)
    subjects = {number: Correspondence("", "", source_label=term) for number, term in enumerate(listed.terms)}
    cells = Alignment(tuple(_rows(subjects, found, ontology, k, settings)), "", ontology.iri)
    return Suggestions(**vars(suggestions_provenance(cells, None, ontology, settings)), note=listed.note)


def _for_entities(source: Source, target: Source, k: int, settings: Settings) -> Suggestions:
    run = prepare(source, target, replace(settings, threshold=None)).decide()
    task, known = run.task, run.known
    asking = task.scope.source & task.source.having(wanted_kinds(settings)) & ~task.source.context_only
    asking &= np.isin(np.arange(len(asking)), [name.entity for name in task.names[0]])
    total = int(asking.sum())
    shared = [task.source.index[iri] for iri in task.source.index.keys() & task.target.index.keys()]
    asking[[*run.selection.mappings.source, *known.unmatched_sources, *shared]] = False
    names = [name for name in task.names[0] if asking[name.entity]]
    found = Pairs.of()
    if names:
        suggester = replace(_suggester(task.target, k, settings), encoder=task.encoder)
        found = suggester.for_names(names, task.kinds[: len(task.source)])
    # What repair or a constraint has refused is no suggestion, but what only lost to a rival is.
    refused = Pairs.union(*run.selection.rejected.values())
    found = found.where(~known.denies(found)).without(
        refused.where(~refused.touching(run.selection.mappings))
    )
    # A match has seen the hierarchies, and so knows better whether namesakes are one thing.
    namesakes = found.within(task.shared_names.pairs) & ~found.touching(run.selection.mappings)
    found = found.with_score(np.where(namesakes, run.scored.pairs.score_of(found), found.score))
    subjects = {
        entity: Correspondence(task.source.iris[entity], "", source_label=task.source.label(entity))
        for entity in np.flatnonzero(asking).tolist()
    }
    cells = Alignment(
        tuple(_rows(subjects, found, task.target, k, settings)), task.source.iri, task.target.iri
    )
    note = f"{len(subjects):,} of {total:,} entities of {task.source.name} are left unmapped by a match"
    return Suggestions(**vars(suggestions_provenance(cells, task.source, task.target, settings)), note=note)


def _suggester(ontology: Ontology, k: int, settings: Settings) -> Suggester:
    wanted: Mask = chosen_entities(ontology, settings.target_prefix, settings.target_branch, "target")
    wanted &= ontology.having(wanted_kinds(settings)) & ~ontology.deprecated & ~ontology.context_only
    if not wanted.any():
        raise InputError(
            f"{ontology.name}: it has no {' or '.join(settings.entities)} to suggest; see --entities"
        )
    encoder = named_encoder(settings.encoder) if settings.encoder else default_encoder(ENGLISH)
    return Suggester(ontology, wanted, encoder, k)


def _rows(
    subjects: dict[int, Correspondence], found: Pairs, ontology: Ontology, k: int, settings: Settings
) -> Iterator[Correspondence]:
    found = found.where(
        (rank_in_group(found.source, found.score) < k) & (found.score >= (settings.threshold or 0))
    )
    ranked = defaultdict(list)
    for place in np.argsort(-found.score, kind="stable").tolist():
        ranked[int(found.source[place])].append((int(found.target[place]), float(found.score[place])))
    for number, subject in subjects.items():
        subject = subject._replace(justification=_JUSTIFICATION)
        if not ranked[number] or ranked[number][0][1] < _LEAST_BEST:
            yield subject._replace(target=NO_TERM_FOUND, slots=(("confidence", ""),))
            continue
        for entity, confidence in ranked[number]:
            yield subject._replace(
                target=ontology.iris[entity],
                target_label=ontology.label(entity),
                confidence=round(confidence, CONFIDENCE_DECIMALS),
            )

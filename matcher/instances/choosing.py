"""Which individuals are records, matched by their values, and which are terms, matched by their names."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.instances.facts import Side
from matcher.instances.literals import Sort, read_value
from matcher.lexicon.contenders import Contenders
from matcher.lexicon.languages import task_language
from matcher.lexicon.names import Name
from matcher.lexicon.words import tokens
from matcher.ontology.model import Kind, NameKind, Ontology
from matcher.ontology.triples import text_of
from matcher.ontology.values import read_statements
from matcher.ontology.vocabulary import BUILT_IN, DEFINITIONS

_TOO_MANY_FOR_TERMS = 30_000  # named individuals on the two sides
_FEW_TO_TRANSLATE = 5_000  # the same
_MOST = 0.5
_BUILT_OF_OTHERS = 0.4  # The share of names that hold another's, from which they are a terminology.
_WITH_OWN_WORD = 0.4  # The share that have a word of their own, from which they are not.
_LINK = 0.3  # what a link is worth beside a value
_SAMPLE = 1_000  # values


def choose_records(
    ontologies: Sequence[Ontology], contenders: Sequence[Contenders], kinds: Ints
) -> tuple[Side, Side] | None:
    """Give the two sides with their records, if both have any.

    An individual without a name is a record. Those with names are records or terms all together.

    :param ontologies: The source and the target.
    :param contenders: Their names, and the entities that are left out.
    :param kinds: The kinds as which each node is compared.
    """
    individuals = [
        (own == Kind.INDIVIDUAL) & ~each.retired & ~each.stubs
        for own, each in zip(np.split(kinds, [len(ontologies[0])]), contenders, strict=True)
    ]
    if not all(map(np.any, individuals)):
        return None
    sides = [
        Side(ontology, read_statements(ontology), each.names, chosen)
        for ontology, each, chosen in zip(ontologies, contenders, individuals, strict=True)
    ]
    if not _are_records(sides):
        sides = [
            side._replace(records=side.records & each.nameless)
            for side, each in zip(sides, contenders, strict=True)
        ]
    source, target = (
        side._replace(records=side.records & (_named(side) | _mentioned(side))) for side in sides
    )
    return (source, target) if source.records.any() and target.records.any() else None


def _are_records(sides: list[Side]) -> bool:
    labels = [
        [n for n in side.names if n.kind == NameKind.LABEL and side.records[n.entity]] for side in sides
    ]
    named = [_named(side)[side.records] for side in sides]
    count = sum(map(np.sum, named))
    described = [_described(side)[side.records] for side in sides]
    if count >= _TOO_MANY_FOR_TERMS or any(
        (d & ~n).mean() > _MOST for d, n in zip(described, named, strict=True)
    ):
        return True
    if min(map(np.mean, described)) < _MOST or _are_a_terminology(labels):
        return False
    # A few names in two languages are better translated, unless there are values that need no translation.
    return (
        count > _FEW_TO_TRANSLATE
        or all(map(_has_plain_values, sides))
        or not task_language(*labels).multilingual
    )


def _marked(side: Side, entities: Ints) -> Mask:
    return np.bincount(entities[entities >= 0], minlength=len(side.ontology)) > 0


def _named(side: Side) -> Mask:
    return _marked(side, np.fromiter((name.entity for name in side.names), np.int64))


def _mentioned(side: Side) -> Mask:
    said = side.statements
    return _marked(side, said.entity[np.concatenate([said.subject, said.value])])


def _data(side: Side) -> Mask:
    """The statements that say more than what a thing is called, and what that means."""
    ontology, said = side.ontology, side.statements
    annotating = [
        iri.startswith(BUILT_IN) or iri in DEFINITIONS or iri in ontology.name_properties
        for iri in said.predicates
    ]
    return ~np.array(annotating, dtype=bool)[said.predicate]


def _described(side: Side) -> Mask:
    said, data = side.statements, _data(side)
    return _marked(side, said.entity[np.concatenate([said.subject[data], said.value[data]])])


def _has_plain_values(side: Side) -> bool:
    """Whether most records have, on average, a literal that is no mere number, or several links."""
    said = side.statements
    values = said.value[_data(side) & side.is_record[said.subject]]
    sample = sorted(said.terms[term] for term in values.tolist())[:: 1 + len(values) // _SAMPLE]
    worth = [read_value(text_of(term)).sort != Sort.NUMBER if term[0] == '"' else _LINK for term in sample]
    return bool(len(values) and np.mean(worth) * len(values) >= _MOST * side.records.sum())


def _are_a_terminology(labels: list[list[Name]]) -> bool:
    """Whether names are put together from each other, as `kilogram per metre` is."""
    built = with_own_word = count = 0
    for names in labels:
        in_english_last = sorted(names, key=lambda name: name.language in ("en", ""))
        phrases = list({name.entity: tokens(name.text) for name in in_english_last}.values())
        uses = Counter(word for phrase in phrases for word in set(phrase))
        alone = {phrase[0] for phrase in phrases if len(phrase) == 1}
        built += sum(len(phrase) > 1 and not alone.isdisjoint(phrase) for phrase in phrases)
        with_own_word += sum(any(uses[word] == 1 for word in phrase) for phrase in phrases)
        count += len(phrases)
    return built >= _BUILT_OF_OTHERS * count and with_own_word < _WITH_OWN_WORD * count

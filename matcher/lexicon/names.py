"""Choosing the names by which an ontology's entities are matched."""

import re
from collections import Counter
from itertools import compress
from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Mask
from matcher.errors import InputError
from matcher.lexicon.captions import without_own_codes
from matcher.lexicon.english.relations import family_words
from matcher.lexicon.guessing import ENGLISH, guess_language
from matcher.lexicon.prefixes import without_shared_prefixes
from matcher.lexicon.words import is_code, readable
from matcher.ontology.model import Kind, NameKind, Ontology, local_name
from matcher.ontology.serials import serial_labels, serial_local_names

_LONGEST_GLOSS = 6  # words; a definition this short spells out the code that labels its entity
_LONGEST_LOCAL_NAME = 6  # words
_REMARK = re.compile(r"(?<=\S) \((?![IVX]+\))([^\W\d][^()]+)\)(?= |$)")


class Name(NamedTuple):
    """One readable name of one entity. `kind` is a `NameKind`, and `language` is empty if unknown."""

    entity: int
    kind: int
    language: str
    text: str


def usable_names(ontology: Ontology) -> list[Name]:
    """List the labels and synonyms of each live entity, and the end of its IRI where that is a name too.

    A code or a serial number is no name, so an entity may have none.

    :param ontology: Any that has a live entity.
    """
    if ontology.deprecated.all():
        raise InputError(f"{ontology.name}: every entity is deprecated; give a version that has live ones")
    rows, serial = _stated_names(ontology)
    starts = np.searchsorted(ontology.names.entity, np.arange(len(ontology) + 1)).tolist()
    labelled = np.zeros(len(ontology), dtype=bool)
    labelled[ontology.names.entity[(ontology.names.kind == NameKind.LABEL) & ~serial]] = True
    local_names = _local_names(ontology, labelled)
    in_english = _are_english_beside_foreign_labels(local_names, rows, labelled)
    has_label, is_name = labelled.tolist(), (~serial).tolist()
    names: list[Name] = []
    bare: list[Name] = []
    for entity in np.flatnonzero(~ontology.deprecated).tolist():
        span = slice(starts[entity], starts[entity + 1])
        stated, local = rows[span], local_names.get(entity, "")
        own = list(compress(stated, is_name[span]))
        if local and not has_label[entity]:
            names.append(Name(entity, NameKind.LABEL, "", local))
        elif local and in_english and all(name.language != ENGLISH for name in own):
            own.append(Name(entity, NameKind.LABEL, ENGLISH, local))
        elif local and all(name.text.lower() != local.lower() for name in own):
            own.append(Name(entity, NameKind.RELATED, "", local))
        names += own
        if stated:
            names += _gloss_of_code(stated[0], ontology.definitions.get(entity, ""))
            bare += _without_bracket(stated[0])
    return names + _broader_where_shared(bare, names)


def _stated_names(ontology: Ontology) -> tuple[list[Name], Mask]:
    """Each row of the ontology's names, made readable; and which of them only identify."""
    table = ontology.names
    is_label = table.kind == NameKind.LABEL
    texts = without_own_codes(ontology)
    texts = without_shared_prefixes(texts, list(compress(texts, is_label.tolist())))
    serial = np.zeros(len(texts), dtype=bool)
    for rows in (is_label, ~is_label):
        serial[rows] = serial_labels(list(compress(texts, rows.tolist())))
    columns = table.entity.tolist(), table.kind.tolist(), table.language, map(readable, texts)
    return list(map(Name, *columns)), serial


def _local_names(ontology: Ontology, labelled: Mask) -> dict[int, str]:
    """The ends of IRIs that are names. Beside a label, only a few plain words are."""
    found = {}
    for entity in np.flatnonzero(labelled).tolist():
        if not (iri := ontology.iris[entity])[-1].isdigit():
            words = (local := readable(local_name(iri))).split()
            if 0 < len(words) <= _LONGEST_LOCAL_NAME and all(w.isalpha() and w[1:].islower() for w in words):
                found[entity] = local
    if not (labelled | ontology.deprecated).all():
        ends = list(map(local_name, ontology.iris))
        serial = serial_local_names(ends, ontology.kinds == Kind.INDIVIDUAL)
        found |= {entity: readable(ends[entity]) for entity in np.flatnonzero(~labelled & ~serial).tolist()}
    return found


def _are_english_beside_foreign_labels(local_names: dict[int, str], rows: list[Name], labelled: Mask) -> bool:
    """Whether the IRIs are the English names, and the labels their translations."""
    if 2 * len(local_names) < len(labelled):
        return False
    labels = [name for name in rows if name.kind == NameKind.LABEL]
    foreign = {name.entity for name in labels} - {n.entity for n in labels if n.language in (ENGLISH, "")}
    translated = foreign & local_names.keys()
    translated -= {n.entity for n in labels if n.text.lower() == local_names.get(n.entity, "").lower()}
    return 2 * len(translated) > len(labelled) and guess_language(list(local_names.values())) == ENGLISH


def _gloss_of_code(label: Name, definition: str) -> list[Name]:
    """A short definition, as the name of an entity that is labelled with a code."""
    if 0 < definition.count(" ") + bool(definition) <= _LONGEST_GLOSS and is_code(label.text):
        return [Name(label.entity, NameKind.EXACT, label.language, definition)]
    return []


def _without_bracket(label: Name) -> list[Name]:
    """A label without its remark in brackets, as a related name. A last `(left)` or `(II)` is no remark."""
    remark = _REMARK.search(label.text) if " (" in label.text else None
    if not remark or (remark.end() == len(label.text) and remark[1].lower() in family_words()):
        return []
    bare = label.text[: remark.start()] + label.text[remark.end() :]
    return [Name(label.entity, NameKind.RELATED, label.language, bare)]


def _broader_where_shared(bare: list[Name], names: list[Name]) -> list[Name]:
    """Where an ontology has `beef (raw)` and `beef (frozen)`, the bracket is what tells them apart."""
    if not bare:
        return []
    uses = Counter(
        name.text.lower() for name in (*bare, *(name for name in names if name.kind == NameKind.LABEL))
    )
    return [name._replace(kind=NameKind.BROAD) if uses[name.text.lower()] > 1 else name for name in bare]

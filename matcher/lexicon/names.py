"""Choosing the names by which an ontology's entities are matched."""

from typing import NamedTuple

import numpy as np

from matcher.errors import InputError
from matcher.lexicon.words import is_code, readable
from matcher.ontology.model import NameKind, Ontology, local_name

_LONGEST_GLOSS = 6  # words; a definition this short spells out the code that labels its entity


class Name(NamedTuple):
    entity: int
    kind: int
    language: str
    text: str


def usable_names(ontology: Ontology) -> list[Name]:
    """The labels and synonyms of each live entity, and the end of its IRI where that is a name too."""
    if ontology.deprecated.all():
        raise InputError(f"{ontology.name}: every entity is deprecated; give a version that has live ones")
    table = ontology.names
    rows = list(
        map(Name, table.entity.tolist(), table.kind.tolist(), table.language, map(readable, table.text))
    )
    starts = np.searchsorted(table.entity, np.arange(len(ontology) + 1)).tolist()
    names: list[Name] = []
    for entity in np.flatnonzero(~ontology.deprecated).tolist():
        own, iri = rows[starts[entity] : starts[entity + 1]], ontology.iris[entity]
        if not own or own[0].kind != NameKind.LABEL:
            names.append(Name(entity, NameKind.LABEL, "", readable(local_name(iri))))
        elif not iri[-1].isdigit():
            own = _with_local_name(own, readable(local_name(iri)))
        definition = ontology.definitions.get(entity, "")
        if own and 0 < definition.count(" ") + bool(definition) <= _LONGEST_GLOSS and is_code(own[0].text):
            own = [*own, Name(entity, NameKind.EXACT, own[0].language, definition)]
        if own and own[0].text.endswith(")") and (bare := own[0].text.partition(" (")[0]) != own[0].text:
            own = [*own, Name(entity, NameKind.BROAD, own[0].language, bare)]
        names += own
    return names


def _with_local_name(own: list[Name], local: str) -> list[Name]:
    words = local.split()
    new = all(name.text.lower() != local.lower() for name in own)
    if new and words and all(word.isalpha() and word[1:].islower() for word in words) and len(words) <= 6:
        return [*own, Name(own[0].entity, NameKind.RELATED, "", local)]
    return own

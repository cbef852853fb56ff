"""The labels of classifications, which often repeat the entry's own code: `A00 Cholera`."""

import re
from collections import defaultdict

import numpy as np

from matcher.ontology.model import NameKind, Ontology, local_name
from matcher.ontology.triples import text_of
from matcher.ontology.vocabulary import SKOS

_CODE = r"[A-Z]{0,3}\d[\w.-]{0,20}?"
_CODE_FIRST = re.compile(rf"[\[(]?(?P<code>{_CODE})[\]).:]?\s++(?:[-–—:|]\s++)?(?P<caption>(?=.*[^\W\d_]).+)")
_CODE_LAST = re.compile(rf"(?P<caption>[^\W\d_].*) [\[(](?P<code>{_CODE})[\])]")
_PUNCTUATION = re.compile(r"[\W_]")
_LEAST_CODED, _LEAST_DISTINCT = 0.5, 0.5  # shares of the labels, and of their captions
_SAMPLE = 200  # labels


def without_own_codes(ontology: Ontology) -> list[str]:
    """Give the texts of an ontology's names, without the codes of entries if most labels have theirs.

    A code is an entry's own if it is its `skos:notation` or ends its IRI. So `1906 earthquake` keeps its
    year, and `CD4 antigen` stays whole among others like it, which only their codes tell apart.

    :param ontology: Any.
    """
    names = ontology.names
    labels = np.flatnonzero(names.kind == NameKind.LABEL).tolist()
    sample = labels[:: 1 + len(labels) // _SAMPLE]
    if sum(bool(_split(names.text[row])) for row in sample) <= _LEAST_CODED * len(sample):
        return names.text
    notations, captions = _notations(ontology), {}
    for row, (entity, text) in enumerate(zip(names.entity.tolist(), names.text, strict=True)):
        if parts := _split(text):
            code, iri = _plain(parts["code"]), ontology.iris[entity]
            end = _plain(local_name(iri))
            if code in notations[iri] or (end.endswith(code) and not end.removesuffix(code)[-1:].isdigit()):
                captions[row] = parts["caption"]
    coded = [captions[row] for row in labels if row in captions]
    if len(coded) <= _LEAST_CODED * len(labels) or len(set(coded)) <= _LEAST_DISTINCT * len(coded):
        return names.text
    return [captions.get(row, text) for row, text in enumerate(names.text)]


def _split(text: str) -> re.Match[str] | None:
    return _CODE_FIRST.fullmatch(text) or (_CODE_LAST.fullmatch(text) if text[-1:] in ")]" else None)


def _notations(ontology: Ontology) -> defaultdict[str, set[str]]:
    terms, found = ontology.triples.terms, defaultdict[str, set[str]](set)
    for subject, value in ontology.triples.edges(SKOS + "notation").tolist():
        found[terms[subject]].add(_plain(text_of(terms[value])))
    return found


def _plain(code: str) -> str:
    return _PUNCTUATION.sub("", code).upper()

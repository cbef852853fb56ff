"""Relations, confidences and kinds, as the many tools that write alignments spell them."""

import math
import re
from functools import lru_cache

from matcher.alignment.iris import split_iri
from matcher.core.tables import restore_text

# By the last part of a name, in lower case: `skos:exactMatch` and its full IRI are both `exactmatch`.
_SPELLINGS = {
    "=": "= == ≡ equiv equivalent equivalence equivrelation exact exactmatch sameas equivalentclass"
    " equivalentproperty crossspeciesexactmatch",
    "<": "< <= ⊑ subsumedrelation broadmatch broader broadertransitive subclassof subpropertyof"
    " crossspeciesbroadmatch",
    ">": "> >= ⊒ subsumerelation narrowmatch narrower narrowertransitive superclassof"
    " crossspeciesnarrowmatch",
    "~": "~ ~> ^ close closematch related relatedmatch mappingrelation crossspeciesclosematch instanceof"
    " hasinstance partof hasa instanceofrelation hasinstancerelation nontransitiveimplicationrelation"
    " inverseof seealso semanticrelation",
    "%": "% incompatrelation disjointwith propertydisjointwith complementof",
    "!=": "!= ≠ differentfrom",
    "?": "?",
}
RELATION_BY_SPELLING = {word: relation for relation, words in _SPELLINGS.items() for word in words.split()}
_KINDS = {
    "class": ("cls", "owl class", "rdfs class"),
    "concept": ("skos concept",),
    "object-property": ("oprop", "owl object property"),
    "data-property": ("dprop", "owl data property"),
    "individual": ("inst", "owl named individual"),
}
KIND_BY_SPELLING = {word: kind for kind, words in _KINDS.items() for word in (kind, *words)}
"""LogMap's codes, SSSOM's entity types and our own names, in lower case."""

SKOS_MATCHES = {"=": "exactMatch", "<": "broadMatch", ">": "narrowMatch", "~": "mappingRelation"}


@lru_cache(maxsize=256)
def known_relation(text: str) -> str | None:
    """Give the relation that a text spells, or None.

    :param text: A symbol, a word, a CURIE or an IRI.
    """
    word = split_iri(text.strip().removeprefix("'"))[1].rpartition(".")[2]
    return RELATION_BY_SPELLING.get(re.sub(r"[\s_]", "", word).lower())


def parse_relation(text: str) -> str:
    """Give the relation that a cell states, or raise a ValueError.

    :param text: An empty one means equivalence.
    """
    relation = known_relation(text) if text.strip() else "="
    if relation is None:
        raise ValueError(f"the relation {text.strip()[:60]!r} is unknown; write =, <, >, % or ?")
    return relation


def parse_confidence(text: str) -> float:
    """Give the confidence that a cell states, or raise a ValueError.

    :param text: An empty one means 1. It may have a spreadsheet's decimal comma or percent sign.
    """
    number = text.strip().removeprefix("'").replace(",", ".") or "1"
    try:
        value = float(number[:-1]) / 100 if number.endswith("%") else float(number)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"the confidence {text.strip()[:60]!r} is not a number; write one from 0 to 1")
    return value


def plain_label(cell: str) -> str:
    """Give a label on one line, without the apostrophe that guards a would-be formula.

    :param cell: As it stands in the table.
    """
    return " ".join(restore_text(cell).split())

"""An ontology's namespaces as users call them, and which of them are its own."""

import re
from collections import Counter

import numpy as np

from matcher.core.arrays import Mask, numbered
from matcher.ontology.model import Ontology
from matcher.ontology.vocabulary import OBO

_OBO_NAME = re.compile(rf"{re.escape(OBO)}([A-Za-z][A-Za-z0-9]*)")
_HOST = re.compile(r"\w+://(?:www\.)?([^/#]*)")
_WORD = re.compile(r"[a-z][a-z0-9]*")
_IS_NAMESPACE = re.compile(r"[^:]+:.")


def having_prefix(ontology: Ontology, prefix: str) -> Mask:
    """Mark the entities that a user means by a prefix, in any letter case.

    :param ontology: Any.
    :param prefix: The start of IRIs; a prefix that the file declares, or an OBO one; or else a word of the
        namespace, as in the prefixes that SSSOM output makes up.
    """
    prefix = prefix.strip().removeprefix("<").removesuffix(">")
    if _IS_NAMESPACE.match(prefix):
        return _starting_with(ontology, [prefix])
    key = prefix.rstrip(":_").lower()
    declared = [space for name, space in ontology.header.prefixes.items() if name.lower() == key]
    number, spaces = numbered(ontology.namespaces)
    in_obo = np.array([space.lower() == f"{OBO}{key}_" for space in spaces])[number]
    if (found := in_obo | _starting_with(ontology, declared)).any():
        return np.asarray(found)
    return np.array([key in _WORD.findall(space.lower().partition(":")[2]) for space in spaces])[number]


def prefix_of(ontology: Ontology, namespace: str) -> str:
    """Give what a user would write for a namespace: its prefix or, if it has none, the namespace.

    :param ontology: The one that uses it.
    :param namespace: One of its `namespaces`.
    """
    if (in_obo := _OBO_NAME.match(namespace)) and namespace == f"{in_obo[0]}_":
        return in_obo[1]
    declared = (name for name, space in ontology.header.prefixes.items() if name and space == namespace)
    return min(declared, key=len, default=namespace)


def imported(ontology: Ontology) -> Mask:
    """Mark the entities of other makers: those of another OBO ontology, or of another host.

    :param ontology: Its own IRI tells its maker, or else most of its entities do.
    """
    number, spaces = numbered(ontology.namespaces)
    makers = np.array(list(map(_maker, spaces)), dtype=object)[number]
    counts = Counter(makers.tolist())
    own = _maker(ontology.iri)
    if own not in counts:
        own, most = counts.most_common(1)[0]
        if 2 * most < len(ontology):
            return np.zeros(len(ontology), dtype=bool)
    return np.asarray(makers != own, dtype=bool)


def _maker(iri: str) -> str:
    if in_obo := _OBO_NAME.match(iri):
        return in_obo[0].lower()
    host = _HOST.match(iri)
    return host[1].lower() if host else ""


def _starting_with(ontology: Ontology, starts: list[str]) -> Mask:
    wanted = tuple(filter(None, starts))
    return np.fromiter((iri.startswith(wanted) for iri in ontology.iris), dtype=bool, count=len(ontology))

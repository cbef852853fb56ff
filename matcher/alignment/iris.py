"""Cutting an IRI into a namespace and a local part."""

import re

from matcher.ontology.syntaxes.problems import MAX_NAMESPACE
from matcher.ontology.vocabulary import OBO

_PARTS = re.compile(rf"({re.escape(OBO)}[A-Za-z][A-Za-z0-9]*_(?=\w+$)|.*[#/:]|)(.+)", re.DOTALL)


def split_iri(iri: str) -> tuple[str, str]:
    """Give an IRI's namespace and its local part.

    OBO ontologies share one folder, so there the namespace runs up to the underscore.

    :param iri: Any IRI.
    """
    parts = _PARTS.fullmatch(iri)
    return (parts[1], parts[2]) if parts else ("", "")


def checked_namespace(namespace: str) -> str:
    """Give a namespace back, or raise a ValueError if it is too long.

    A prefix or a base is copied into every IRI, so a huge one would let a small file fill the memory.

    :param namespace: That of a prefix or a base.
    """
    if len(namespace) > MAX_NAMESPACE:
        raise ValueError(f"a namespace has over {MAX_NAMESPACE} characters; shorten it")
    return namespace

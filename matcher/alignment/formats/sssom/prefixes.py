"""Choosing the CURIEs of an SSSOM file."""

import re
from collections.abc import Collection, Mapping

from matcher.alignment.formats.sssom.slots import BUILT_IN_PREFIXES
from matcher.alignment.iris import split_iri

_PREFIX = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_SCHEMES = ("http", "https", "urn", "file", "ftp")
# Validators want a CURIE to be a URI reference, with no second colon or fragment.
_LOCAL_CHARACTER = r"(?:[A-Za-z0-9_.~!$&'()*+,;=@/-]|%[0-9A-Fa-f]{2})"
_LOCAL = re.compile(rf"(?!/){_LOCAL_CHARACTER}*")
_SAFE_ENDING = re.compile(r"[A-Za-z0-9_.~-]*")
_NOISE = re.compile(r"\.(owl|rdf|ttl|obo|org|com|net)\b")
_VAGUE_WORDS = {"ontology", "ontologies", "onto", "owl", "resource", "id", "core", "ns", "vocab", "www"}


def choose_curies(
    iris: Collection[str], preferred: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """Give a valid CURIE for each IRI, and the namespace of each prefix that they use.

    :param iris: The IRIs, which all expand to themselves again, however odd they are.
    :param preferred: Prefixes to use where they fit. Of two for one namespace, the first is used.

    >>> choose_curies(["http://dbpedia.org/ontology/Cat", "http://b/x"], {"B": "http://b/"})[0]
    {'http://b/x': 'B:x', 'http://dbpedia.org/ontology/Cat': 'dbpedia:Cat'}
    """
    from curies import Converter

    prefixes = {namespace: prefix for prefix, namespace in BUILT_IN_PREFIXES.items()}
    for prefix, namespace in preferred.items():
        if namespace and _PREFIX.fullmatch(prefix) and prefix not in (*BUILT_IN_PREFIXES, *_SCHEMES):
            prefixes.setdefault(namespace, prefix)
    converter = Converter.from_reverse_prefix_map(prefixes)
    taken = {prefix.lower(): 1 for prefix in (*prefixes.values(), *_SCHEMES)}
    curies, used = {}, {}
    # Odd IRIs come last, so that the plain prefixes go to whole namespaces.
    for iri in sorted(iris, key=lambda iri: (not _LOCAL.fullmatch(split_iri(iri)[1]), iri)):
        reference = converter.parse_uri(iri)
        fits = reference and reference.identifier and _LOCAL.fullmatch(reference.identifier)
        namespace = iri.removesuffix(reference.identifier) if reference and fits else _namespace(iri)
        if namespace not in prefixes:
            prefixes[namespace] = _new_prefix(namespace, taken)
        used[prefixes[namespace]] = namespace
        curies[iri] = f"{prefixes[namespace]}:{iri.removeprefix(namespace)}"
    return curies, used


def _namespace(iri: str) -> str:
    """What a CURIE cannot hold goes into the namespace, so that the IRI stays as it is."""
    namespace, local = split_iri(iri)
    if _LOCAL.fullmatch(local):
        return namespace
    ending = _SAFE_ENDING.match(local[::-1])
    return iri[: len(iri) - (ending.end() if ending else 0)]


def _new_prefix(namespace: str, taken: dict[str, int]) -> str:
    """The last word of the namespace that says something, with a number if it is taken."""
    home = namespace if namespace.endswith("_") else split_iri(namespace + "x")[0]
    words = re.findall("[A-Za-z][A-Za-z0-9]*", _NOISE.sub("", home))
    telling = [word for word in words if word.lower() not in (*_VAGUE_WORDS, *_SCHEMES)]
    prefix = word = str((telling or words or ["ns"])[-1])
    while prefix.lower() in taken:
        taken[word.lower()] += 1
        prefix = f"{word}_{taken[word.lower()]}"
    taken[prefix.lower()] = 1
    return prefix

"""Triples out as RDF/XML without imports, in the plain form that every OWL tool reads."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from matcher.core.files import replacing
from matcher.ontology.triples import Triples, split_literal
from matcher.ontology.vocabulary import OWL, RDF, TYPE

_BATCH = 50_000
_NOT_XML = "\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
_IN_TEXT = re.compile(f"[&<>\r{_NOT_XML}]")
_REFERENCES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_PLAIN_IRI = re.compile(r"[A-Za-z][A-Za-z0-9]*+:[\w/:.,;=?@&+~()!*'$-]++(?:#[\w/:.,;=?@&+~()!*'$-]*+)?", re.A)
_NOT_IN_IRI = re.compile(rf'[\s"<>\\^`{{|}}\[\]\x7f-\x9f{_NOT_XML}]|%(?![0-9A-Fa-f]{{2}})')
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+:(?!#|$|//$)")
_REVERSED_NAME = re.compile(r"[\w.-]*[A-Za-z_]", re.A)
_LANGUAGE = re.compile(r"[A-Za-z0-9_-]+")
_SYNTAX_NAMES = ("RDF", "ID", "about", "parseType", "resource", "nodeID", "datatype", "Description", "li")


def write_ontology(triples: Triples, path: Path, *, iri: str = "") -> None:
    """Write triples as RDF/XML that the OWL API reads.

    :param triples: An ontology's, or a module's.
    :param path: The file to write.
    :param iri: The ontology IRI, by default derived from the content: OWL tools refuse two that share one.
    """
    rows = _content(triples)
    predicates = np.unique(rows[:, 1]).tolist()
    names = [_split_name(triples.terms[predicate]) for predicate in predicates]
    namespaces = dict.fromkeys([RDF, OWL, *(namespace for namespace, _ in names)])
    prefixes = {space: f"n{number}" for number, space in enumerate(namespaces)} | {RDF: "rdf", OWL: "owl"}
    tags = {p: f"{prefixes[space]}:{name}" for p, (space, name) in zip(predicates, names, strict=True)}
    declarations = "".join(f'\n xmlns:{prefix}="{_escape(space)}"' for space, prefix in prefixes.items())
    header = f"<owl:Ontology rdf:about={_attribute(iri or _derived_iri(triples, rows))}/>"
    with replacing(path) as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{declarations}>\n{header}\n'.encode())
        for start in range(0, len(rows), _BATCH):
            file.write("".join(_elements(triples.terms, rows[start : start + _BATCH], tags)).encode())
        file.write(b"</rdf:RDF>\n")


def written_iri(iri: str) -> str:
    """Give the file's spelling of an IRI: as it is, unless the OWL API would refuse the file for it.

    :param iri: The original.
    """
    if _PLAIN_IRI.fullmatch(iri):
        return iri
    body, mark, fragment = _NOT_IN_IRI.sub(lambda bad: quote(bad[0], errors="replace"), iri).partition("#")
    return ("" if _SCHEME.match(body) else "urn:twinmap:") + body + mark + fragment.replace("#", "%23")


def _content(triples: Triples) -> NDArray[np.int32]:
    """The rows to write, grouped by subject, without the old headers and their imports."""
    subjects, predicates, _ = triples.rows.T
    typing = predicates == triples.predicates.get(TYPE, -1)
    heading = typing.copy()
    heading[typing] = [triples.terms[term] == OWL + "Ontology" for term in triples.rows[typing, 2].tolist()]
    headers = np.setdiff1d(
        subjects[heading], subjects[typing & ~heading]
    )  # A header may double as an entity.
    linking = np.isin(predicates, [triples.predicates.get(OWL + p, -1) for p in ("imports", "versionIRI")])
    rows: NDArray[np.int32] = triples.rows[~(heading | linking | np.isin(subjects, headers))]
    return rows[np.argsort(rows[:, 0], kind="stable")]


def _derived_iri(triples: Triples, rows: NDArray[np.int32]) -> str:
    digest = hashlib.sha256()
    for start in range(0, len(rows), _BATCH):
        batch = map(triples.terms.__getitem__, rows[start : start + _BATCH, ::2].ravel().tolist())
        digest.update("".join(batch).encode(errors="replace"))
    return "urn:twinmap:ontology:" + digest.hexdigest()[:16]


def _elements(terms: list[str], rows: NDArray[np.int32], tags: dict[int, str]) -> Iterator[str]:
    nodes = _Nodes(terms)
    current = -1
    for subject, predicate, value in zip(*rows.T.tolist(), strict=True):
        if subject != current:
            closing = "</rdf:Description>\n" if current >= 0 else ""
            yield f"{closing}<rdf:Description {nodes[subject].replace('rdf:resource', 'rdf:about', 1)}>\n"
            current = subject
        tag, term = tags[predicate], terms[value]
        yield f" <{tag}{_literal(term)}</{tag}>\n" if term[:1] == '"' else f" <{tag} {nodes[value]}/>\n"
    yield "</rdf:Description>\n"


class _Nodes(dict[int, str]):
    """The attribute that refers to each term, worked out on first use."""

    def __init__(self, terms: list[str]) -> None:
        self._terms = terms

    def __missing__(self, number: int) -> str:
        term = self._terms[number]
        blank = term.startswith("_:")
        self[number] = found = f'rdf:nodeID="genid{number}"' if blank else f"rdf:resource={_attribute(term)}"
        return found


def _literal(term: str) -> str:
    text, language, datatype = split_literal(term)
    if language and _LANGUAGE.fullmatch(language):
        return f' xml:lang="{language}">{_escape(text)}'
    return f" rdf:datatype={_attribute(datatype)}>{_escape(text)}" if datatype else f">{_escape(text)}"


def _attribute(iri: str) -> str:
    return f'"{written_iri(iri).replace("&", "&amp;")}"'


def _escape(text: str) -> str:
    """XML has no way to spell most control characters, so they become spaces."""
    return _IN_TEXT.sub(_reference, text)


def _reference(match: re.Match[str]) -> str:
    return _REFERENCES.get(match[0], " ")


def _split_name(predicate: str) -> tuple[str, str]:
    """A namespace and an XML name. A predicate that RDF/XML cannot spell gets a trailing underscore."""
    iri = written_iri(predicate)
    match = _REVERSED_NAME.match(iri[::-1])
    if not match or (iri.startswith(RDF) and iri[len(RDF) :] in _SYNTAX_NAMES):
        return iri, "_"
    return iri[: -match.end()], iri[-match.end() :]

"""From what the user names to an `Ontology`."""

import os
import re
from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import Protocol

from matcher.core.files import local_path
from matcher.errors import InputError
from matcher.ontology.header import read_header
from matcher.ontology.imports import Closure
from matcher.ontology.model import Ontology, Reading
from matcher.ontology.reading import merged, read_file, read_owlready, reading_errors
from matcher.ontology.syntaxes.problems import Unreadable
from matcher.ontology.syntaxes.recognition import alignment_given
from matcher.ontology.view import build_view

_ALIGNMENT = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment"


class OwlreadyOntology(Protocol):
    """What is needed to recognise an ontology of owlready2 without importing it."""

    base_iri: str


Source = str | os.PathLike[str] | OwlreadyOntology | Ontology


def load(
    source: Source,
    *,
    labels: Sequence[str] = (),
    synonyms: Sequence[str] = (),
    language: str = "",
    imports: str = "local",
    name: str | None = None,
) -> Ontology:
    """Read an ontology in any syntax.

    :param source: A path, a `file:` URL or an owlready2 ontology; or a loaded one, to read more of its names.
    :param labels: Properties to read as labels, besides those that are found: IRIs, CURIEs or bare names.
    :param synonyms: Properties to read as exact synonyms, likewise.
    :param language: The code of the language of untagged names. By default, their words tell it.
    :param imports: "none" (only the one file is read), "local" (its catalog and neighbours too) or "remote"
        (the web too).
    :param name: What messages call the source.
    :raises InputError: If it cannot be read, or has no entities.
    """
    if imports not in ("none", "local", "remote"):
        raise InputError(f"imports: {imports!r} is unknown; choose none, local or remote")
    if isinstance(source, Ontology):
        return _read_again(source, name or source.name, Reading(tuple(labels), tuple(synonyms), language))
    name, closure = _read(source, name, imports)
    with reading_errors(name):
        triples = merged(closure.documents)
        ontology = build_view(triples, name, labels=labels, synonyms=synonyms, language=language)
        own = closure.documents[0]
        ontology = replace(
            ontology, iri=own.ontology_iri, header=read_header(own), missing_imports=closure.missing
        )
        if not len(ontology):
            raise _emptiness(ontology, imports)
    return ontology


def _read_again(ontology: Ontology, name: str, more: Reading) -> Ontology:
    before = ontology.reading
    labels = tuple(dict.fromkeys(before.labels + more.labels))
    synonyms = tuple(dict.fromkeys(before.synonyms + more.synonyms))
    language = more.language or before.language
    if (labels, synonyms, language) == astuple(before):
        return ontology if name == ontology.name else replace(ontology, name=name)
    view = build_view(ontology.triples, name, labels=labels, synonyms=synonyms, language=language)
    return replace(view, iri=ontology.iri, header=ontology.header, missing_imports=ontology.missing_imports)


def _read(
    source: str | os.PathLike[str] | OwlreadyOntology, name: str | None, imports: str
) -> tuple[str, Closure]:
    if isinstance(source, str | os.PathLike):
        given = os.fspath(source)
        name = name or given
        closure = Closure(read_file(path := _path(given, name), name))
        if imports != "none":
            closure.follow_files(path, name, remote=imports == "remote")
        return name, closure
    if not hasattr(source, "base_iri"):
        raise InputError(
            f"{name or type(source).__name__}: not an ontology; give a path or an owlready2 ontology"
        )
    closure = Closure(read_owlready(source))
    if imports != "none":
        closure.follow_owlready(source)
    return name or source.base_iri, closure


def _path(given: str, name: str) -> Path:
    if "\0" in given or re.match(r"(?:https?|ftp):/", given, re.I):
        raise InputError(f"{name}: not a file on this machine; download it and give its path")
    return local_path(given)


def _emptiness(ontology: Ontology, imports: str) -> Unreadable:
    if any(predicate.startswith(_ALIGNMENT) for predicate in ontology.triples.predicates):
        return alignment_given()
    if not (missing := ontology.missing_imports):
        return Unreadable(
            "it has no classes, properties, individuals or concepts; check that it is the right file"
        )
    way_out = {
        "none": "merge them into the file",
        "local": "put them beside it, list them in catalog-v001.xml, or pass --imports remote",
        "remote": "put them beside it, or list them in catalog-v001.xml",
    }
    shown = " ".join(missing[0][:200].split()) + (f" and {len(missing) - 1} more" if missing[1:] else "")
    return Unreadable(f"it is empty without its imports ({shown}); {way_out[imports]}")

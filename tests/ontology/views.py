"""An ontology's view as plain sets, and small documents to load."""

import numpy as np
import pytest

from matcher.errors import InputError
from matcher.ontology.loading import load
from matcher.ontology.model import Kind, NameKind, local_name
from matcher.ontology.vocabulary import OWL, RDF, RDFS

LINKS = ("parents", "broader", "relations", "types", "domains", "ranges", "inverses")


def view(ontology):
    names = ontology.names
    return {
        "entities": list(zip(ontology.iris, ontology.kinds.tolist(), strict=True)),
        "names": list(
            zip(names.entity.tolist(), names.kind.tolist(), names.language, names.text, strict=True)
        ),
        "definitions": ontology.definitions,
        "cross_references": ontology.cross_references,
        **{field: getattr(ontology, field).tolist() for field in (*LINKS, "disjoint", "deprecated")},
    }


def links(ontology, field):
    return {" ".join(local_name(ontology.iris[e]) for e in row) for row in getattr(ontology, field).tolist()}


def kinds(ontology):
    return {local_name(iri): Kind(int(kind)) for iri, kind in zip(ontology.iris, ontology.kinds, strict=True)}


def names(ontology):
    return {(NameKind(kind).name, language, text) for _, kind, language, text in view(ontology)["names"]}


def flagged(ontology, field):
    return {local_name(ontology.iris[entity]) for entity in np.flatnonzero(getattr(ontology, field))}


def rdf_xml(body, prologue="", root='xml:base="http://example.org/o"'):
    spaces = f'xmlns:rdf="{RDF}" xmlns:rdfs="{RDFS}" xmlns:owl="{OWL}" xmlns:e="http://example.org/e#"'
    return f"{prologue}<rdf:RDF {spaces} {root}>\n{body}\n</rdf:RDF>\n"


def saved(folder, content, name="onto.owl"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def refusal(path, **options):
    """The message, which must be one line that starts with the file."""
    with pytest.raises(InputError) as caught:
        load(path, **options)
    message = str(caught.value)
    assert message.startswith(f"{options.get('name', path)}: ")
    assert len(message.splitlines()) == 1
    return message.partition(": ")[2]

"""From one file, or one owlready2 ontology, to its triples."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import Any
from urllib.parse import quote

from matcher.errors import InputError
from matcher.ontology.syntaxes import problems, recognition
from matcher.ontology.syntaxes.document import Document, unpack
from matcher.ontology.syntaxes.iris import resolve
from matcher.ontology.triples import Triple, Triples
from matcher.ontology.vocabulary import OWL


def read_file(path: Path, name: str, *, deep: bool = False) -> Triples:
    """Read one file, without its imports.

    :param path: Where it is.
    :param name: What messages call it.
    :param deep: Whether it is known to be XML that is too deep to stream.
    """
    with opened(path, name) as document:
        try:
            triples = _rebased(Triples.of(recognition.read(document, deep=deep)), document.base)
        except problems.TooDeepForLibxml:
            if deep or not path.is_file():  # A pipe cannot be read again.
                raise
            return read_file(path, name, deep=True)
    # A prefix for a relative namespace would name the stand-in base.
    prefixes = {key: iri for key, iri in document.prefixes.items() if not iri.startswith(document.base)}
    return replace(triples, prefixes=prefixes)


def read_owlready(ontology: Any) -> Triples:
    """Read an ontology that owlready2 holds, without its imports.

    :param ontology: The owlready2 object.
    """
    saved = io.BytesIO()
    ontology.save(saved, format="ntriples")
    data = saved.getvalue().replace(b"\r", rb"\r")
    with reading_errors(ontology.base_iri):
        return Triples.of(recognition.read(Document(iter([data]), stand_in_base(ontology.name))))


@contextmanager
def opened(path: Path, name: str) -> Iterator[Document]:
    """Open and unpack a file. Whatever stops its reading becomes an `InputError`.

    :param path: Where it is.
    :param name: What messages call it.
    """
    with reading_errors(name), path.open("rb") as file:
        if path.stat().st_size > problems.MAX_BYTES:
            raise problems.too_large()
        yield Document(unpack(file), stand_in_base(name))


@contextmanager
def reading_errors(name: str) -> Iterator[None]:
    """Turn whatever stops the reading into one line that names the file.

    :param name: What messages call it.
    """
    try:
        yield
    except problems.Unreadable as error:
        raise InputError(f"{name}: {error}") from error
    except IsADirectoryError as error:
        raise InputError(f"{name}: this is a folder; name the ontology's file in it") from error
    except FileNotFoundError as error:
        raise InputError(f"{name}: no such file; check the path") from error
    except OSError as error:
        raise InputError(f"{name}: cannot read it ({error.strerror}); check the path") from error
    except MemoryError as error:
        raise InputError(f"{name}: there is not enough memory to read it; use a larger machine") from error


def stand_in_base(name: str) -> str:
    """Give the base of a document that has none. It tells the two sides apart, but not where the file lies.

    :param name: What messages call it.
    """
    stem = re.split(r"[/\\]", name)[-1].lstrip(".").partition(".")[0]
    return f"file:///{quote(stem or 'ontology', errors='replace')}/"


def merged(documents: list[Triples]) -> Triples:
    """Join documents, keeping their blank nodes apart.

    :param documents: An ontology and its imports.
    """

    def apart(number: int, triples: Triples) -> Iterable[Triple]:
        return Triples([f"{t}.{number}" if t.startswith("_:") else t for t in triples.terms], triples.rows)

    if len(documents) == 1:
        return documents[0]
    return Triples.of(triple for pair in enumerate(documents) for triple in apart(*pair))


def _rebased(triples: Triples, base: str) -> Triples:
    """An ontology's own IRI is a better base than the stand-in."""
    iri = triples.ontology_iri
    usable = 0 < len(iri) < problems.MAX_NAMESPACE and not iri.startswith(base)
    if not usable or not any(map(str.startswith, triples.terms, repeat(base))):
        return triples
    files = set(triples.objects(OWL + "imports"))  # These do mean the folder.
    terms = [
        resolve(iri, t[len(base) :]) if t.startswith(base) and t not in files else t for t in triples.terms
    ]
    return Triples.of(Triples(terms, triples.rows))

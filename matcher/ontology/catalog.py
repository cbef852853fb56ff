"""Finding an imported ontology on this machine: through Protégé's catalog, or among a file's neighbours."""

import os
import re
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from matcher.errors import InputError
from matcher.ontology.reading import opened, reading_errors
from matcher.ontology.syntaxes import recognition
from matcher.ontology.syntaxes.document import SUFFIXES
from matcher.ontology.syntaxes.iris import resolve
from matcher.ontology.syntaxes.xml_stream import XML, pieces
from matcher.ontology.triples import Triples
from matcher.ontology.vocabulary import OWL

_ENDING = re.compile(rf"(?:{'|'.join(map(re.escape, SUFFIXES))})?(?:\.(?:gz|zip|bz2|xz))?$", re.I)
_HEADER_BYTES, _HEADER_TRIPLES = 1 << 14, 1000


class Folder:
    """A folder in which imports are looked for."""

    def __init__(self, path: Path) -> None:
        """Prepare to look; nothing is read yet.

        :param path: The folder.
        """
        self._path = path
        self._identities: dict[Path, set[str]] = {}

    def listed(self, iri: str) -> str | None:
        """Give the URL that the catalog lists for an import, if any.

        :param iri: The import.
        """
        exact, rewrites = self._catalog
        if location := exact.get(iri.rstrip("#/")):
            return location
        relative = re.match(r"file:///[^/]+/(.+)", iri)  # As resolved against a stand-in base.
        if relative and (path := self.holding(self._path / unquote(relative[1]))):
            return path.as_uri()
        start = max(filter(iri.startswith, rewrites), key=len, default=None)
        if start is None or ".." in re.split(r"[/\\]", unquote(iri[len(start) :])):
            return None
        return rewrites[start] + iri[len(start) :]

    def holding(self, path: Path) -> Path | None:
        """Give a file if it is in this folder or below. Someone else's ontology must reach no further.

        :param path: What the ontology names.
        """
        path = Path(os.path.abspath(path))
        return path if path.is_relative_to(os.path.abspath(self._path)) and os.path.isfile(path) else None

    def neighbour(self, iri: str, read: set[Path]) -> Path | None:
        """Find the file here that declares an IRI. A like name is enough if nothing speaks against it.

        :param iri: The import.
        :param read: The files that are read already.
        """
        wanted = _comparable(iri)
        for path in self._by_stem.get(re.split(r"[/\\]", unquote(wanted))[-1].lower(), []):
            if iri.startswith("file:") or not self._identity(path) or wanted in self._identity(path):
                return path
        mentioning = (
            path for path, head in self._heads.items() if wanted in head and path.resolve() not in read
        )
        return next((path for path in mentioning if wanted in self._identity(path)), None)

    @cached_property
    def _catalog(self) -> tuple[dict[str, str], dict[str, str]]:
        path = self._path / "catalog-v001.xml"
        exact: dict[str, str] = {}
        rewrites: dict[str, str] = {}
        if not path.is_file():
            return exact, rewrites
        with reading_errors(str(path)):
            [(root, _)] = pieces([path.read_bytes()], "whole")
        for entry in root.iter("{*}uri", "{*}rewriteURI"):
            base = path.absolute().as_uri()
            for holder in reversed([entry, *entry.iterancestors()]):
                base = resolve(base, holder.get(XML + "base", ""))
            if (name := entry.get("name")) is not None:
                exact.setdefault(name.rstrip("#/"), resolve(base, entry.get("uri", "")))
            elif start := entry.get("uriStartString"):
                rewrites[start] = resolve(base, entry.get("rewritePrefix", ""))
        return exact, rewrites

    @cached_property
    def _by_stem(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        with suppress(OSError):
            for path in sorted(self._path.iterdir()):
                if (stem := _ENDING.sub("", path.name)) != path.name and path.is_file():
                    found.setdefault(stem.lower(), []).append(path)
        return found

    @cached_property
    def _heads(self) -> dict[Path, str]:
        heads = {}
        for path in (path for paths in self._by_stem.values() for path in paths):
            with suppress(InputError), opened(path, path.name) as document:
                heads[path] = document.preview()[:_HEADER_BYTES]
        return heads

    def _identity(self, path: Path) -> set[str]:
        """The IRI and version IRI near the start of a file. One that cannot be read is nothing we want."""
        if path not in self._identities:
            try:
                with opened(path, path.name) as document:
                    start = Triples.of(islice(recognition.read(document), _HEADER_TRIPLES))
                iris = [start.ontology_iri, *start.objects(OWL + "versionIRI")]
                found = {_comparable(iri) for iri in iris if iri and not iri.startswith(document.base)}
            except InputError:
                found = {""}
            self._identities[path] = found
        return self._identities[path]


def _comparable(iri: str) -> str:
    return _ENDING.sub("", iri.rstrip("#/").split("://", 1)[-1])

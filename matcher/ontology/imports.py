"""An ontology's imports closure, as far as the caller lets it reach."""

import logging
import os
from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from matcher.core.files import local_path
from matcher.core.http import HttpClient
from matcher.errors import InputError
from matcher.ontology.catalog import Folder
from matcher.ontology.reading import read_file, read_owlready
from matcher.ontology.syntaxes import problems
from matcher.ontology.triples import Triples, is_iri
from matcher.ontology.vocabulary import BUILT_IN, OWL

MAX_IMPORTS = 1000
SILENCE_SECONDS, DOWNLOAD_SECONDS = 20, 600
_ACCEPT = "application/rdf+xml, text/turtle;q=0.9, application/owl+xml;q=0.8, */*;q=0.1"

log = logging.getLogger(__name__)


class Closure:
    """The documents of an ontology, its own first, and the imports that were left out."""

    def __init__(self, root: Triples) -> None:
        """Start with the ontology alone.

        :param root: Its own triples.
        """
        self.documents: list[Triples] = []
        self._present: set[str] = set()
        self._files: set[Path] = set()
        self._folders: dict[Path, Folder] = {}
        self._add(root, None)

    @property
    def missing(self) -> tuple[str, ...]:
        """The imports that no document provides, sorted."""
        wanted = {iri for document in self.documents for iri in _imports(document)}
        return tuple(sorted(iri for iri in wanted if _key(iri) not in self._present))

    def follow_files(self, path: Path, name: str, *, remote: bool) -> None:
        """Read what the root imports.

        :param path: Where the root lies.
        :param name: What messages call it.
        :param remote: Whether to download what is not on this machine.
        """
        home = path.parent
        waiting: deque[tuple[str, Path | None]] = deque((iri, home) for iri in _imports(self.documents[0]))
        self._files.add(path.resolve())
        tried: set[str] = set()
        while waiting:
            iri, folder = waiting.popleft()
            if _key(iri) in self._present or iri in tried:
                continue
            if len(self.documents) > MAX_IMPORTS:
                raise InputError(f"{name}: it imports over {MAX_IMPORTS} ontologies; merge them into one")
            tried.add(iri)
            found = self._find(iri, [home, folder or home], trusted=folder is not None)
            triples = None
            if isinstance(found, str):
                triples = _download(found) if remote else None
            elif found.resolve() in self._files:
                self._present.add(_key(iri))
            else:
                self._files.add(found.resolve())
                triples = read_file(found, str(found))
            if triples is not None:
                self._add(triples, iri)
                folder = found.parent if isinstance(found, Path) else None
                waiting += ((other, folder) for other in _imports(triples))

    def follow_owlready(self, ontology: Any) -> None:
        """Add the imports that owlready2 holds already.

        :param ontology: The root, as owlready2's object.
        """
        for other in sorted(set(ontology.indirectly_imported_ontologies()), key=lambda o: str(o.base_iri)):
            if other is not ontology and len(triples := read_owlready(other)) > 1:
                self._add(triples, other.base_iri)

    def _add(self, triples: Triples, iri: str | None) -> None:
        self.documents.append(triples)
        names = [iri, triples.ontology_iri, *triples.objects(OWL + "versionIRI")]
        self._present.update(_key(name) for name in names if name)

    def _find(self, iri: str, paths: list[Path], *, trusted: bool) -> Path | str:
        """The file that holds an import, or else its URL. A downloaded ontology may name no file."""
        if iri.lower().startswith("file:") and not trusted:
            return iri
        folders = [self._folders.setdefault(path, Folder(path)) for path in dict.fromkeys(paths)]
        urls = [url for folder in folders if (url := folder.listed(iri))]
        for url in urls:
            if url.lower().startswith("file:") and os.path.isfile(local_path(url)):
                return local_path(url)
        if iri.lower().startswith("file:"):
            for folder in folders:
                if path := folder.holding(local_path(iri)):
                    return path
        neighbours = (folder.neighbour(iri, self._files) for folder in reversed(folders))
        return next(filter(None, neighbours), None) or next(filter(_on_the_web, urls), iri)


def _imports(triples: Triples) -> list[str]:
    """The standard vocabularies are known without being read."""
    iris = filter(is_iri, triples.objects(OWL + "imports"))
    return [iri for iri in iris if _key(iri) + "#" not in BUILT_IN]


def _key(iri: str) -> str:
    return iri.rstrip("#/")


def _on_the_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def _download(url: str) -> Triples | None:
    if not _on_the_web(url):
        return None
    log.info("Fetching %s", url)
    with TemporaryDirectory() as folder:
        try:
            _fetch(url, path := Path(folder, "import"))
            return read_file(path, url)
        except (OSError, ValueError, InputError) as error:
            log.warning("Left out the import %s (%s)", url, error)
            return None


def _fetch(url: str, path: Path) -> None:
    client = HttpClient(
        silence_seconds=SILENCE_SECONDS,
        deadline_seconds=DOWNLOAD_SECONDS,
        max_bytes=problems.MAX_BYTES,
        roaming=True,
    )
    with path.open("wb") as file:
        client.send(url, file.write, headers={"Accept": _ACCEPT})

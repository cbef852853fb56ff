"""Finding the class that a user means by an IRI, a CURIE or a label."""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property

import numpy as np

from matcher.alignment.iris import split_iri
from matcher.ontology.model import Kind, NameKind, Ontology, local_name

_CURIE = re.compile(r"([\w.-]*):([^\s/]+)")
_SHOWN = 3
_LEAST_LIKENESS = 60  # of 100


class ClassFinder:
    """Finds the classes that a user names by IRI, identifier, label or synonym."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._is_class = ontology.having(Kind.CLASS)

    def find(self, name: str) -> int:
        """The one class with this name, or a ValueError that says what to write instead.

        :param name: As the user wrote it.
        """
        found = self.matches(name)
        if len(found) == 1:
            return found[0]
        home = self._ontology.name
        if found:
            raise ValueError(f"{name!r} names {len(found)} classes of {home}; write {self._listed(found)}")
        near = self._near(name)
        advice = f"did you mean {self._listed(near)}?" if near else "give a class's IRI, CURIE or label"
        raise ValueError(f"{name!r} is no class of {home}; {advice}")

    def matches(self, name: str) -> list[int]:
        """List the classes with a name.

        An IRI comes before a label or an identifier, and those before a synonym.

        :param name: As the user wrote it.
        """
        entity = self._ontology.index.get(name.removeprefix("<").removesuffix(">"))
        if entity is not None and self._is_class[entity]:
            return [entity]
        preferred, synonyms = self._by_name
        found = preferred.get(_key(name)) or self._by_curie(name) or synonyms.get(_key(name), set())
        return sorted({each for each in found if not self._ontology.deprecated[each]} or found)

    def _by_curie(self, name: str) -> set[int]:
        """Files do not all declare prefixes, so a prefix only chooses among classes with that local name."""
        if not (curie := _CURIE.fullmatch(name)):
            return set()
        iris, prefix, local = self._ontology.iris, curie[1].casefold(), _key(curie[2])
        found = {each for each in self._by_name[0].get(local, ()) if _key(local_name(iris[each])) == local}
        return {each for each in found if prefix in split_iri(iris[each])[0].casefold()} or found

    @cached_property
    def _by_name(self) -> tuple[dict[str, set[int]], dict[str, set[int]]]:
        preferred: defaultdict[str, set[int]] = defaultdict(set)
        synonyms: defaultdict[str, set[int]] = defaultdict(set)
        for entity in np.flatnonzero(self._is_class).tolist():
            preferred[_key(local_name(self._ontology.iris[entity]))].add(entity)
        names = self._ontology.names
        for entity, kind, text in zip(names.entity.tolist(), names.kind.tolist(), names.text, strict=True):
            if kind <= NameKind.EXACT and self._is_class[entity]:
                (preferred if kind == NameKind.LABEL else synonyms)[_key(text)].add(entity)
        return dict(preferred), dict(synonyms)

    def _near(self, name: str) -> list[int]:
        from rapidfuzz import fuzz, process

        preferred = self._by_name[0]
        wanted = _key(local_name(name) if "://" in name else name)[:200]
        hits = process.extract(wanted, list(preferred), scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
        return list(dict.fromkeys(entity for key, _, _ in hits for entity in sorted(preferred[key])))

    def _listed(self, entities: list[int]) -> str:
        ontology = self._ontology
        return " or ".join(f"{ontology.iris[each]} ({ontology.label(each)!r})" for each in entities[:_SHOWN])


def _key(name: str) -> str:
    """Equal for `Basic food` and `BasicFood`, and for `CHEBI:24431` and `CHEBI_24431`."""
    return re.sub(r"[\s_:]", "", unicodedata.normalize("NFKC", name)).casefold()

"""OWL/XML, through Horned-OWL, once lxml has dealt with encodings and entities."""

from collections.abc import Iterator
from copy import copy

from lxml import etree

from matcher.ontology.syntaxes.document import Document
from matcher.ontology.syntaxes.iris import resolve
from matcher.ontology.syntaxes.isolation import convert
from matcher.ontology.syntaxes.owl import STANDARD, Aliases
from matcher.ontology.syntaxes.problems import MAX_NESTING, malformed, too_deep
from matcher.ontology.syntaxes.xml_stream import XML, Element, pieces
from matcher.ontology.triples import Triple
from matcher.ontology.vocabulary import OWL

ROOT, _PREFIX, _IRI, _IMPORT, _ABBREVIATED = (
    f"{{{OWL}}}{name}" for name in ("Ontology", "Prefix", "IRI", "Import", "AbbreviatedIRI")
)
_TOO_DEEP = "/".join("*" * MAX_NESTING)


def read_owl_xml(document: Document) -> Iterator[Triple]:
    """Give the triples of OWL/XML.

    :param document: The file.
    """
    aliasing = _Aliasing(document)
    parts = []
    for root, axioms in pieces(document.chunks(), ROOT):
        aliasing.base = resolve(document.base, root.get(XML + "base", root.get("ontologyIRI", "")))
        batch = etree.Element(ROOT, nsmap={None: OWL})  # type: ignore[dict-item]
        batch.extend(copy(axiom) for axiom in axioms if aliasing.rewrite(axiom))
        if batch.xpath(_TOO_DEEP):
            raise too_deep()
        etree.cleanup_namespaces(batch)
        parts.append(etree.tostring(batch, encoding="utf-8").partition(b">")[2].removesuffix(b"</Ontology>"))
    names = {key: aliasing.full(iri) for key in ("ontologyIRI", "versionIRI") if (iri := root.get(key))}
    header = "".join(f' {key}="{alias}"' for key, alias in names.items())
    data = b"".join([f'<Ontology xmlns="{OWL}"{header}>'.encode(), *parts, b"</Ontology>"])
    return aliasing.aliases.restore(convert(data, "owx", "OWL/XML", document.base))


class _Aliasing:
    def __init__(self, document: Document) -> None:
        self.aliases = Aliases(document)
        self.base = document.base
        self._prefixes = document.prefixes = dict(STANDARD)

    def rewrite(self, axiom: Element) -> bool:
        """Replace its IRIs by aliases, and say whether it is still needed."""
        if axiom.tag == _PREFIX:
            self._prefixes[axiom.get("name", "").rstrip(":")] = resolve(self.base, axiom.get("IRI", ""))
            return False
        for element in axiom.iter():
            for key, value in element.items():
                if key in ("IRI", "datatypeIRI"):
                    element.set(key, self.full(value))
                elif key == "abbreviatedIRI":
                    del element.attrib[key]
                    element.set("IRI", self._abbreviated(value))
        for element in axiom.iter(_IRI, _IMPORT):
            element.text = self.full((element.text or "").strip())
        for element in axiom.iter(_ABBREVIATED):
            element.tag, element.text = _IRI, self._abbreviated((element.text or "").strip())
        return True

    def full(self, iri: str) -> str:
        prefix, colon, local = iri.partition(":")
        if colon and prefix in self._prefixes and not local.startswith("//"):  # As Horned-OWL writes them.
            return self._abbreviated(iri)
        # The OWL API appends a bare name to a base that ends in `#`, and files rely on it.
        bare = self.base.endswith("#") and not colon and "#" not in iri
        return self.aliases[self.base + iri if bare else resolve(self.base, iri)]

    def _abbreviated(self, name: str) -> str:
        prefix, _, local = (name if ":" in name else ":" + name).partition(":")
        if prefix not in self._prefixes:
            raise malformed("OWL/XML", f"the prefix of {name} is not declared")
        return self.aliases[self._prefixes[prefix] + local]

"""The standard namespaces, and the standard properties that carry names and definitions."""

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
SCHEMA = ("http://schema.org/", "https://schema.org/")
DC, DC_TERMS = "http://purl.org/dc/elements/1.1/", "http://purl.org/dc/terms/"
FOAF = "http://xmlns.com/foaf/0.1/"
MESH = "http://id.nlm.nih.gov/mesh/vocab#"
NCIT = ("http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#", OBO + "NCIT_")
MADS, ONTOLEX = "http://www.loc.gov/mads/rdf/v1#", "http://www.w3.org/ns/lemon/ontolex#"
CIDOC = "http://www.cidoc-crm.org/cidoc-crm/"
SHACL = "http://www.w3.org/ns/shacl#"
WIKIBASE = "http://wikiba.se/ontology#"

TRUE, FALSE = ("true", "1", "yes"), ("false", "0", "no")
TYPE = RDF + "type"
TYPINGS = (TYPE, "http://www.wikidata.org/prop/direct/P31")
WIKIDATA_SUBCLASS = "http://www.wikidata.org/prop/direct/P279"
BUILT_IN = (RDF, RDFS, OWL, XSD, SKOS, SKOS_XL, OBO_IN_OWL, "http://www.w3.org/2003/11/swrl")

LABELS = (RDFS + "label", SKOS + "prefLabel", SKOS_XL + "prefLabel")
SECOND_LABELS = (  # Synonyms, for an entity that has one of the above.
    *(schema + "name" for schema in SCHEMA),
    *(FOAF + "name", DC_TERMS + "title", DC + "title", "http://www.w3.org/2006/vcard/ns#fn"),
    *(ncit + "P108" for ncit in NCIT),  # preferred name
    ONTOLEX + "canonicalForm",
)
EXACT_SYNONYMS = (
    OBO_IN_OWL + "hasExactSynonym",
    OBO_IN_OWL + "hasSynonym",
    OBO + "IAO_0000111",  # editor preferred term
    OBO + "IAO_0000118",  # alternative label
    SKOS + "altLabel",
    SKOS_XL + "altLabel",
    *(schema + "alternateName" for schema in SCHEMA),
    "http://www.ebi.ac.uk/efo/alternative_term",
    DC_TERMS + "alternative",
    *(ncit + code for ncit in NCIT for code in ("P90", "P107")),  # full synonym, display name
    *(MESH + "preferredConcept", MADS + "hasVariant", ONTOLEX + "otherForm"),
)
RELATED_SYNONYMS = (
    *(OBO_IN_OWL + "hasRelatedSynonym", SKOS + "hiddenLabel", SKOS_XL + "hiddenLabel"),
    MESH + "concept",
)
BROAD_SYNONYMS = (OBO_IN_OWL + "hasBroadSynonym",)
NARROW_SYNONYMS = (OBO_IN_OWL + "hasNarrowSynonym",)
STANDARD_NAMES = frozenset((*LABELS, *EXACT_SYNONYMS, *RELATED_SYNONYMS, *BROAD_SYNONYMS, *NARROW_SYNONYMS))
TEXT_CARRIERS = (
    *(RDFS + "label", SKOS_XL + "literalForm", RDF + "value"),
    *(ONTOLEX + "writtenRep", CIDOC + "P190_has_symbolic_content"),
)
"""By these a node that stands for a name or a definition holds its text."""
STATED_DEFINITIONS = (
    OBO + "IAO_0000115",
    *(ncit + "P97" for ncit in NCIT),
    SKOS + "definition",
    OBO_IN_OWL + "hasDefinition",
)
DEFINITIONS = (  # best first
    *STATED_DEFINITIONS,
    SKOS + "scopeNote",
    DC_TERMS + "description",
    RDFS + "comment",
    *(schema + "description" for schema in SCHEMA),
)
NOT_NAMES = frozenset((*DEFINITIONS, FOAF + "title", SHACL + "name", *(each + "title" for each in SCHEMA)))
EQUIVALENCES = (
    *(SKOS + "exactMatch", OWL + "sameAs", OWL + "equivalentClass", OWL + "equivalentProperty"),
    *(schema + "sameAs" for schema in SCHEMA),
)
CROSS_REFERENCES = (OBO_IN_OWL + "hasDbXref", *EQUIVALENCES)
REPLACED_BY = (OBO + "IAO_0100001", DC_TERMS + "isReplacedBy", *(each + "supersededBy" for each in SCHEMA))
STATUSES = (
    "http://www.w3.org/2003/06/sw-vocab-status/ns#term_status",
    "http://publications.europa.eu/ontology/euvoc#status",
    *("http://www.w3.org/ns/adms#status", "http://purl.org/linked-data/registry#status"),
    *(ncit + "P310" for ncit in NCIT),
)
USE_IN_ALIGNMENT = "http://oaei.ontologymatching.org/bio-ml/ann/use_in_alignment"

VERSIONS = (OWL + "versionInfo", "http://purl.org/pav/version", *(schema + "version" for schema in SCHEMA))
LICENCES = (
    *(DC_TERMS + "license", DC + "license", "http://creativecommons.org/ns#license"),
    *(schema + "license" for schema in SCHEMA),
)

DOMAINS = (RDFS + "domain", *(schema + "domainIncludes" for schema in SCHEMA))
RANGES = (RDFS + "range", *(schema + "rangeIncludes" for schema in SCHEMA))
_SCHEMA_DATATYPES = ("Text", "URL", "Number", "Integer", "Float", "Boolean", "Date", "DateTime", "Time")
DATATYPES = frozenset(  # besides XSD's
    (
        *(RDFS + "Literal", OWL + "real", OWL + "rational"),
        *(RDF + name for name in ("langString", "PlainLiteral", "XMLLiteral", "HTML", "JSON")),
        *(schema + name for schema in SCHEMA for name in _SCHEMA_DATATYPES),
    )
)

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

TYPE = RDF + "type"
BUILT_IN = (RDF, RDFS, OWL, XSD, SKOS, SKOS_XL, OBO_IN_OWL, "http://www.w3.org/2003/11/swrl")

LABELS = (RDFS + "label", SKOS + "prefLabel", SKOS_XL + "prefLabel")
EXACT_SYNONYMS = (
    OBO_IN_OWL + "hasExactSynonym",
    OBO_IN_OWL + "hasSynonym",
    OBO + "IAO_0000111",  # editor preferred term
    OBO + "IAO_0000118",  # alternative label
    SKOS + "altLabel",
    SKOS_XL + "altLabel",
    *(schema + "alternateName" for schema in SCHEMA),
    "http://www.ebi.ac.uk/efo/alternative_term",
)
RELATED_SYNONYMS = (OBO_IN_OWL + "hasRelatedSynonym", SKOS + "hiddenLabel", SKOS_XL + "hiddenLabel")
BROAD_SYNONYMS = (OBO_IN_OWL + "hasBroadSynonym",)
NARROW_SYNONYMS = (OBO_IN_OWL + "hasNarrowSynonym",)
DEFINITIONS = (  # best first
    OBO + "IAO_0000115",
    SKOS + "definition",
    OBO_IN_OWL + "hasDefinition",
    SKOS + "scopeNote",
    "http://purl.org/dc/terms/description",
    RDFS + "comment",
)
CROSS_REFERENCES = (OBO_IN_OWL + "hasDbXref", SKOS + "exactMatch", OWL + "sameAs", OWL + "equivalentClass")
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

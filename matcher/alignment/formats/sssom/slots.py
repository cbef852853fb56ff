"""SSSOM's vocabulary: its slots, the values that they take, and its built-in prefixes."""

from matcher.ontology.vocabulary import OWL, RDF, RDFS, SKOS, XSD

SEMAPV = "https://w3id.org/semapv/vocab/"
BUILT_IN_PREFIXES = {
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "semapv": SEMAPV,
    "skos": SKOS,
    "sssom": "https://w3id.org/sssom/",
    "xsd": XSD,
}


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


COLUMNS = _words(
    "record_id subject_id subject_label subject_category predicate_id predicate_label predicate_modifier"
    " object_id object_label object_category mapping_justification author_id author_label reviewer_id"
    " reviewer_label creator_id creator_label license subject_type subject_source subject_source_version"
    " object_type object_source object_source_version predicate_type mapping_provider mapping_source"
    " mapping_cardinality cardinality_scope mapping_tool mapping_tool_id mapping_tool_version mapping_date"
    " publication_date review_date confidence reviewer_agreement curation_rule curation_rule_text"
    " subject_match_field object_match_field match_string subject_preprocessing object_preprocessing"
    " similarity_score similarity_measure see_also issue_tracker_item other comment"
)
"""The slots of a mapping, in the standard's order."""

REFERENCES = _words(
    "record_id subject_id predicate_id object_id creator_id author_id reviewer_id subject_source"
    " object_source mapping_source mapping_tool_id subject_match_field object_match_field"
    " subject_preprocessing object_preprocessing curation_rule issue_tracker_item"
)
"""The slots whose values are CURIEs."""

PROPAGATED = _words(
    "subject_type subject_source subject_source_version object_type object_source object_source_version"
    " predicate_type mapping_provider cardinality_scope mapping_tool mapping_tool_id mapping_tool_version"
    " mapping_date subject_match_field object_match_field subject_preprocessing object_preprocessing"
    " curation_rule curation_rule_text similarity_measure"
)
"""The slots that, in the header, speak for every row."""

UNSPECIFIED_LICENSE = "https://w3id.org/sssom/license/unspecified"
UNSPECIFIED = "UnspecifiedMatching"
JUSTIFICATIONS = _words(
    f"{UNSPECIFIED} BackgroundKnowledgeBasedMatching CompositeMatching InstanceBasedMatching LexicalMatching"
    " LexicalSimilarityThresholdMatching LogicalReasoning ManualMappingCuration MappingChaining"
    " MappingInversion MappingReview SemanticSimilarityThresholdMatching StructuralMatching"
)

LITERAL = "rdfs literal"
ENTITY_TYPES = (
    *("owl class", "owl object property", "owl data property", "owl annotation property"),
    *("owl named individual", "skos concept", "rdfs resource", "rdfs class", LITERAL, "rdfs datatype"),
    *("rdf property", "composed entity expression"),
)

PREDICATES = {
    "=": "skos:exactMatch",
    "<": "skos:broadMatch",
    ">": "skos:narrowMatch",
    "~": "skos:mappingRelation",
    "!=": "skos:exactMatch",
    "%": "owl:disjointWith",
}
"""The predicate for a correspondence that names none of its own."""

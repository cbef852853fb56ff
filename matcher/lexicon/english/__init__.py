"""General knowledge of English. No table here is drawn from an ontology."""

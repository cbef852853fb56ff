"""Cross-ontology disjointness constraints: branches that must not be mapped to each other."""

"""The published method: Chen et al., Augmenting Ontology Alignment by Semantic Embedding (ESWC 2021)."""

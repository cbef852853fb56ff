"""Syntactic bottom-locality modules: the part of an ontology that says all about some of its entities."""

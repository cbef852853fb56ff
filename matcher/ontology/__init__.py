"""Any syntax in, one `Ontology` out."""

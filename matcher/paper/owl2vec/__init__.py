"""OWL2Vec*: word vectors trained on walks through an ontology."""

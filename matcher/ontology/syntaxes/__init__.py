"""One reader per syntax. Each turns a document into triples, or raises `Unreadable`."""

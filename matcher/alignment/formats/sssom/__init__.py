"""SSSOM: a table of mappings under a YAML header."""

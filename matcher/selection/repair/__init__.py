"""Removing the mappings that would make a class unsatisfiable."""

"""Suggesting classes for terms, as for the values in a column of a sample sheet."""

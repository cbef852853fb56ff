"""Vectors for words and names."""

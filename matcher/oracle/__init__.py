"""Asking an oracle about the pairs whose answers gain most."""

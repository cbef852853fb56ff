"""Comparing two names word by word."""

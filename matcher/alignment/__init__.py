"""Alignments in and out, and their evaluation."""

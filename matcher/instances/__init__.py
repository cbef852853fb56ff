"""Matching records: individuals that are told apart by their values and their neighbours."""

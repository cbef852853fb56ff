"""Broader and narrower: the nearest broader entity on the other side, for each one without an equivalent."""

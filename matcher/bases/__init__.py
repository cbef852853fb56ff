"""The base matchers, behind one protocol."""

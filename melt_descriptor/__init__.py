"""twinmap for the OAEI: thin adapters from MELT, SEALS and HOBBIT to the public API of `matcher`."""

"""The file formats of alignments. Each takes and gives a `MappingSet`."""

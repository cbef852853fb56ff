"""From scored candidates to the final mappings."""

"""The sources of evidence on a pair. `table.py` lists them."""

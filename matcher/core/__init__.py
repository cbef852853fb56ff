"""Arrays, pairs, files and tables: what every stage uses, and what knows no stage."""

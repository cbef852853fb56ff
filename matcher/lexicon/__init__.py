"""Names: their normal forms, their index, and the search for candidates."""

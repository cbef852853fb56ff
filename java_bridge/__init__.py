"""LogMap and AML in a JVM that never outlives us. Paths go in, and plain tuples come out."""

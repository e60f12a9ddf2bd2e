"""General statements: about arbitrary sets, functions, families and sequences."""

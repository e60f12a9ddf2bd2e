"""Tables of examples: reading them, drawing tests from their columns, and fitting optimal trees."""

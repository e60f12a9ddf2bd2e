"""The exact search for a decision tree of least error on finitely many weighted rows."""

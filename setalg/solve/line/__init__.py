"""Sets of numbers on one axis, in a normal form that needs no solver."""

"""Formulas, their limits along rays, and the only door to the solver."""

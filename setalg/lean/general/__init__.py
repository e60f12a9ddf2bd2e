"""Statements about arbitrary sets, functions and families, with their proofs and counterexamples."""

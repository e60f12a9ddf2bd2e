"""Statements about arbitrary sets, functions and families. Proofs: `docs/rules/general.md`."""

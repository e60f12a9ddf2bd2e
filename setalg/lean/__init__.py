"""Certificates as Lean 4 theorems. Nothing here is trusted: Lean checks the proofs, and people read the statements."""

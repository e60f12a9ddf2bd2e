"""Text to formulas, and back."""

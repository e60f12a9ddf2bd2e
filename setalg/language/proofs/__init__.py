"""The text of a person's proof, from its lines to its moves."""

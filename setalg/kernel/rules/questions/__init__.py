"""Rules that tie a question, as it was read, to its answer."""

"""Words for questions and their answers."""

"""Words for the rules about general statements."""

"""Words for the rules of `kernel/rules/words/`."""

"""Words and digits: the searches for problems that automata decide. The rules are in `kernel/rules/words/`."""

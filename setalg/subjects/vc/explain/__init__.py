"""Explanations of the statements and rules in `kernel/rules/vc/`, file by file."""

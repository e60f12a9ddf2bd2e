"""Explanations of the statements and rules in `kernel/rules/families/`, file by file."""

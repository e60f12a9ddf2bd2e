"""Explanations of the statements and rules in `kernel/rules/sets/`, file by file."""

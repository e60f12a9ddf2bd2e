"""Explanations of the statements and rules in `kernel/rules/membership/`, file by file."""

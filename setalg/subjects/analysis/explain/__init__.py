"""Explanations of the statements and rules in `kernel/rules/analysis/`, file by file."""

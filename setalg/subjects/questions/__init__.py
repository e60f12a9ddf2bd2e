"""Whole questions: their connectives, and their quantifiers over numbers, sets and classes."""

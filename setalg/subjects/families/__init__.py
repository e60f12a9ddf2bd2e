"""Whole families: their atoms, their members, their sizes, and how two of them compare."""

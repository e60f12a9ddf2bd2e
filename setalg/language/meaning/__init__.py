"""From a syntax tree to the formulas, sets and classes that it means."""

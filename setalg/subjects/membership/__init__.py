"""Whether a concept lies in a family, its least depth, and its case of the trichotomy."""

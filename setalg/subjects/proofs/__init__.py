"""A person's proof, checked step by step. The size of a step is judged here, and its truth in the kernel."""

"""The checks of *A Theory of Interpretable Approximations*, called IA."""

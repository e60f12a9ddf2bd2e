"""VC theory: dimension, growth, ε-nets and sample sizes."""

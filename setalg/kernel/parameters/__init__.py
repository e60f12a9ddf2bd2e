"""Questions about sets and classes that depend on variables, as exact conditions on those variables."""

"""The line and the plane: suprema and Lebesgue measure."""

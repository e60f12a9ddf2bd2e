"""Rules about the line and the plane: suprema and Lebesgue measure."""

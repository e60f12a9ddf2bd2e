"""Pictures of sets, on a line or in the plane."""

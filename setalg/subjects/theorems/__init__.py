"""Each statement of the two source texts, as a check that can fail."""

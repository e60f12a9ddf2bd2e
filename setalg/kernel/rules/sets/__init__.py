"""Rules about sets and closed sentences."""

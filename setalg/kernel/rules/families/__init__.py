"""Rules about whole families: inclusion, atoms and size."""

"""Tools that all subjects search with. Nothing here is trusted."""

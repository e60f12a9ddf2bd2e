"""Trees for tables and for fitted models."""

from setalg.api.tables.pickles import register_released_names

register_released_names()

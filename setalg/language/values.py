"""The lowered values that a text can mean."""

from setalg.kernel.values.questions import Call, as_class

__all__ = ["Call", "as_class"]

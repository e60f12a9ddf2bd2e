"""The lowered values that a text can mean."""

from setalg.kernel.values.questions import Call, Connective, Element, Infinity, Relation, Sentence, Value

__all__ = ["Call", "Connective", "Element", "Infinity", "Relation", "Sentence", "Value"]
